"""What is remembered of each player, by name."""

from pathlib import Path
from typing import Literal

from host.base.record import Record
from host.base.spelling import key
from host.engine.pawns import Needs, Person
from host.store import places
from host.store.json_file import JsonFile


class People(Record):
    version: Literal[1] = 1
    needs: dict[str, Needs] = {}  # noqa: RUF012
    bests: dict[str, int] = {}  # noqa: RUF012
    """Scores in practice."""


_unstored: dict[tuple[Path, str], Needs] = {}


def _file() -> JsonFile[People]:
    return JsonFile(places.home() / "players.json", People)


def needs(name: str) -> Needs:
    unstored = _unstored.get((places.home(), key(name)))
    return unstored or _file().read().needs.get(key(name), Needs())


def remember(name: str, given: Needs) -> bool:
    """Returns whether they were stored. If not, they hold until the program ends."""
    _unstored[place := (places.home(), key(name))] = given
    if stored := _file().change(
        lambda old: People(needs=old.needs | {key(name): given}, bests=old.bests)
    ):
        _unstored.pop(place, None)
    return stored


def best(name: str) -> int:
    return _file().read().bests.get(key(name), 0)


def set_best(name: str, points: int) -> bool:
    return _file().change(
        lambda old: People(needs=old.needs, bests=old.bests | {key(name): points})
    )


def bests() -> dict[str, int]:
    """By the key of each name."""
    return _file().read().bests


def forget_bests(*names: str) -> bool:
    gone = set(map(key, names))
    return _file().change(
        lambda old: People(
            needs=old.needs, bests={k: v for k, v in old.bests.items() if k not in gone}
        )
    )


def person(name: str) -> Person:
    """With the needs that are remembered."""
    return Person(name=name, **needs(name).given)
