"""`tablehost serve` behind stand-in ESPHome devices, each in a simulated room of its own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from host.audio.samples import RATE
from scripts.bench import speed, timing
from scripts.bench.players import Sitting, sitting
from scripts.bench.satellites import at_play, wake
from scripts.bench.simulated_room import SimulatedRoom, simulated_room
from scripts.bench.speed import ANSWERS, PLAYERS, answered, spread
from scripts.bench.stand_in.device import stand_in


@contextmanager
def served(count: int, *arguments: str) -> Iterator[tuple[Sitting, dict[str, SimulatedRoom]]]:
    with ExitStack() as stack:
        rooms = [stack.enter_context(simulated_room()) for _ in range(count)]
        places = {stack.enter_context(stand_in(place)).uri: place for place in rooms}
        links = (f"--satellite={uri}" for uri in places)
        with sitting(rooms[0], "serve", *links, *PLAYERS, *arguments) as game:
            yield game, places


def replies(recordings: Path) -> dict[str, object]:
    with served(1, "--seconds", "2", "--seed", "1") as (game, places):
        (place,) = places.values()
        wake(place, game)
        waits, missed = answered(place, game, recordings, ANSWERS)
        errors = [abs(each - 2) for each in timing.hourglass_lengths(place, game, rate=RATE)]
    return {
        "end of answer to first sound (human)": spread(waits),
        "answers not taken": missed,
        f"worst error of {len(errors)} hourglasses, ms": round(1000 * max(errors)),
    }


def stopping(recordings: Path) -> dict[str, object]:
    with served(1, "--seed", "119") as (game, places):
        (place,) = places.values()
        wake(place, game)
        return speed.interrupted(place, game, recordings)


def tables(recordings: Path, count: int) -> dict[str, object]:
    with served(count, "--seconds", "10", "--seed", "1") as (game, places):
        return at_play(game, places, recordings, ANSWERS // 2)
