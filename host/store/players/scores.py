"""The games that have been finished on this machine."""

from collections.abc import Callable, Iterable
from typing import Literal

from pydantic import Field

from host.base.record import Record
from host.base.spelling import key
from host.store import places
from host.store.json_file import JsonFile
from host.store.players import people


class Result(Record):
    """Its names are those of pawns, and so may be a team's or a rival's."""

    id: str
    """That of its save, so that an overruled win is replaced."""
    game: str
    day: str
    """As 2030-01-31."""
    positions: dict[str, int]
    """In the order of the seats."""
    winners: tuple[str, ...]
    finish: int
    rounds: int
    """How often the turn went round the table."""
    streaks: dict[str, int] = Field(default_factory=dict)
    """The most successes in a row."""
    teams: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    rivals: tuple[str, ...] = ()

    def people_of(self, pawn: str) -> tuple[str, ...]:
        return () if pawn in self.rivals else self.teams.get(pawn, (pawn,))

    @property
    def people(self) -> list[str]:
        return [name for pawn in self.positions for name in self.people_of(pawn)]

    def pawn_of(self, name: str) -> str | None:
        """That person's, or the one of that name."""
        own = (p for p in self.positions if key(name) in map(key, (p, *self.people_of(p))))
        return next(own, None)

    def without(self, name: str) -> "Result":
        def kept(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(each for each in names if key(each) != key(name))

        changes = {
            "positions": {pawn: self.positions[pawn] for pawn in kept(self.positions)},
            "winners": kept(self.winners),
            "streaks": {pawn: self.streaks[pawn] for pawn in kept(self.streaks)},
            "teams": {pawn: kept(self.teams[pawn]) for pawn in kept(self.teams)},
            "rivals": kept(self.rivals),
        }
        return self.model_copy(update=changes)


class Scores(Record):
    version: Literal[1] = 1
    games: tuple[Result, ...] = ()
    """The oldest first."""


def _file() -> JsonFile[Scores]:
    return JsonFile(places.home() / "scores.json", Scores)


def _change(changed: Callable[[tuple[Result, ...]], Iterable[Result]]) -> bool:
    """Returns whether it was stored."""
    return _file().change(lambda old: Scores(games=tuple(changed(old.games))))


def results() -> tuple[Result, ...]:
    return _file().read().games


def put(result: Result) -> bool:
    return _change(lambda games: (*(each for each in games if each.id != result.id), result))


def retract(id_: str) -> bool:
    return _change(lambda games: (each for each in games if each.id != id_))


def forget(name: str) -> bool:
    """With that person's best count. The others keep their part in those games."""
    is_stored = _change(lambda games: (g for each in games if (g := each.without(name)).people))
    return people.forget_bests(name) and is_stored


def forget_all() -> bool:
    is_stored = _change(lambda _: ())
    return people.forget_bests(*people.bests()) and is_stored
