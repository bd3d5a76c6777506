"""A pawn, and whose it is: one player's, a team's, or a rival's that the host plays."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

from pydantic import NonNegativeInt

from host.base.record import Record
from host.engine.seats import Colour

Ability = Literal["sight", "hearing", "speech", "standing", "hands"]
Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
GROWN_UP = 12
"""The age from which a player is no child."""


def shifted(level: Level, steps: int) -> Level:
    """So many steps harder, as far as it goes."""
    return LEVELS[min(max(0, LEVELS.index(level) + steps), len(LEVELS) - 1)]


class Needs(Record):
    """What is None is left as it was."""

    seconds: NonNegativeInt | None = None
    """0 for the same as everyone."""
    child: bool | None = None
    without: tuple[Ability, ...] | None = None

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(include=set(Needs.model_fields), exclude_none=True)


class Person(Record):
    name: str
    seconds: NonNegativeInt = 0
    child: bool = False
    without: tuple[Ability, ...] = ()

    @property
    def needs(self) -> Needs:
        return Needs(seconds=self.seconds, child=self.child, without=self.without)


@dataclass(frozen=True)
class Pawn:
    """A team's needs are those of the member who is up."""

    name: str
    colour: Colour
    space: int = 0
    seconds: int = 0
    child: bool = False
    without: tuple[Ability, ...] = ()
    members: tuple[Person, ...] = ()
    """Of a team, in the order in which they play. The first is up."""
    rival: Level | None = None
    streak: int = 0
    """Successes since the last failure."""

    @property
    def needs(self) -> Needs:
        return Needs(seconds=self.seconds, child=self.child, without=self.without)

    @property
    def person(self) -> str:
        """Whom to speak to."""
        return self.members[0].name if self.members else self.name

    @property
    def people(self) -> tuple[Person, ...]:
        """None for a rival."""
        if self.members or self.rival:
            return self.members
        return (Person(name=self.name, **self.needs.given),)

    def judged(self, *, success: bool) -> Self:
        return replace(self, streak=self.streak + 1 if success else 0)

    def with_members(self, members: Iterable[Person]) -> Self:
        members = tuple(members)
        return replace(self, members=members, **members[0].needs.given) if members else self

    def next_up(self) -> Self:
        return self.with_members((*self.members[1:], *self.members[:1]))

    def line_up(self) -> tuple[Self, ...]:
        """As it is with each of its people up in turn."""
        if not self.members:
            return () if self.rival else (self,)
        members = self.members
        return tuple(self.with_members(members[n:] + members[:n]) for n in range(len(members)))

    def with_up(self, person: str | None) -> Self:
        """As it is, if that is none of its people."""
        return next((each for each in self.line_up() if each.person == person), self)
