"""`tablehost serve` behind stand-in ESPHome devices, each in a simulated room of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from host.audio.samples import RATE
from scripts.bench import speed, timing
from scripts.bench.serving import at_play, reply_times, served, wake
from scripts.bench.simulated_room import SimulatedRoom, simulated_room
from scripts.bench.speed import ANSWERS
from scripts.bench.stand_in.device import stand_in


@contextmanager
def _device() -> Iterator[tuple[str, SimulatedRoom]]:
    with simulated_room() as place, stand_in(place) as device:
        yield device.uri, place


def replies(recordings: Path) -> dict[str, object]:
    with served(_device, 1, "--seconds", "2", "--seed", "1") as (game, places):
        (place,) = places.values()
        figures = reply_times(place, game, recordings)
        lengths = timing.hourglass_lengths(place, game, rate=RATE)
    return figures | speed.hourglass_figure(lengths, 2)


def stopping(recordings: Path) -> dict[str, object]:
    with served(_device, 1, "--seed", "119") as (game, places):
        (place,) = places.values()
        wake(place, game)
        return speed.interrupted(place, game, recordings)


def tables(recordings: Path, count: int) -> dict[str, object]:
    with served(_device, count, "--seconds", "10", "--seed", "1") as (game, places):
        return at_play(game, places, recordings, ANSWERS // 2)
