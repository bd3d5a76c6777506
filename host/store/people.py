"""What is remembered of each player, by name."""

from pathlib import Path
from typing import Literal

from host.data import Record
from host.games.pawns import Needs
from host.spelling import key
from host.store import places
from host.store.shelf import Shelf


class People(Record):
    version: Literal[1] = 1
    needs: dict[str, Needs] = {}  # noqa: RUF012
    bests: dict[str, int] = {}  # noqa: RUF012
    """Scores in practice."""


_unstored: dict[tuple[Path, str], Needs] = {}


def _shelf() -> Shelf[People]:
    return Shelf(places.home() / "players.json", People)


def needs(name: str) -> Needs:
    return _unstored.get((places.home(), key(name))) or _shelf().read().needs.get(
        key(name), Needs()
    )


def remember(name: str, given: Needs) -> bool:
    """Returns whether they were stored. If not, they hold until the program ends."""
    _unstored[place := (places.home(), key(name))] = given
    if stored := _shelf().change(
        lambda old: People(needs=old.needs | {key(name): given}, bests=old.bests)
    ):
        _unstored.pop(place, None)
    return stored


def best(name: str) -> int:
    return _shelf().read().bests.get(key(name), 0)


def set_best(name: str, points: int) -> bool:
    return _shelf().change(
        lambda old: People(needs=old.needs, bests=old.bests | {key(name): points})
    )
