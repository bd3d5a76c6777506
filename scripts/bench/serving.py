"""`tablehost serve` behind network devices of either kind, and the players at its tables."""

import itertools
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from scripts.bench.players import Sitting, sitting
from scripts.bench.room import Place
from scripts.bench.speed import (
    ANSWERS,
    PLAYERS,
    answered,
    cpu_seconds,
    megabytes,
    reply_figures,
    spread,
)
from scripts.bench.voices import synthetic

CALL = "Hey host, let's play."

SomePlace = TypeVar("SomePlace", bound=Place)


@contextmanager
def served(
    device: Callable[[], AbstractContextManager[tuple[str, SomePlace]]], count: int, *arguments: str
) -> Iterator[tuple[Sitting, dict[str, SomePlace]]]:
    """`device` starts one in a room of its own, and gives its address and that room."""
    with ExitStack() as stack:
        places = dict(stack.enter_context(device()) for _ in range(count))
        links = (f"--satellite={uri}" for uri in places)
        with sitting(next(iter(places.values())), "serve", *links, *PLAYERS, *arguments) as game:
            yield game, places


def wake(place: Place, game: Sitting, call: str = CALL) -> None:
    game.until("waiting")
    time.sleep(2)
    place.play(synthetic(call))
    game.until("woken")


def reply_times(place: Place, game: Sitting, recordings: Path) -> dict[str, object]:
    wake(place, game)
    return reply_figures(*answered(place, game, recordings, ANSWERS))


def at_play(
    game: Sitting, places: Mapping[str, Place], recordings: Path, answers: int
) -> dict[str, object]:
    """Every table talks through each of its attempts."""
    terms = synthetic("Dog, cat, lion, tiger, horse, cow, monkey, zebra.", pace=0.9)

    def play(uri: str) -> tuple[list[float], int]:
        time.sleep(7 * list(places).index(uri))
        wake(places[uri], game.at(uri))
        return answered(places[uri], game.at(uri), recordings, answers, terms)

    with ThreadPoolExecutor(len(places)) as pool:
        waits, missed = zip(*pool.map(play, places), strict=True)
    share = 100 * cpu_seconds(game) / (time.monotonic() - game.started)
    return {
        **reply_figures(list(itertools.chain(*waits)), sum(missed)),
        "horn to the next line": spread([w for uri in places for w in _after_horns(game.at(uri))]),
        "% of a core": round(share),
        "peak memory, MB": megabytes(game.process.pid),
    }


def _after_horns(table: Sitting) -> Iterator[float]:
    for go in table.of("go"):
        horn = go["at"] + go["seconds"]
        said = next((line["at"] for line in table.of("say") if line["at"] > go["at"]), 0.0)
        if said > horn:
            yield said - horn
