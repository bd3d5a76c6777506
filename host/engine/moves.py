"""The moves that all games share."""

from typing import Literal

from pydantic import PositiveInt

from host.base.record import Record
from host.engine.pawns import Level, Needs, Person
from host.engine.seats import Colour


class HouseRules(Record):
    """What a table may choose before a game, and change during it."""

    decks: tuple[str, ...] = ()
    """The family's own, by name. Without any, the game is played with ours."""
    mixed: bool = False
    level: Level = "medium"
    """For a grown-up. A child's is one lower."""
    sums: bool = True
    standing: bool = True
    own_die: bool = False


class Roll(Record):
    move: Literal["roll"] = "roll"
    face: PositiveInt


class OwnRoll(Record):
    """Of the table's own die. It may have been misheard, so undo takes it back."""

    move: Literal["own-roll"] = "own-roll"
    face: PositiveInt


class Shift(Record):
    """A pawn is put where the printed board has it."""

    move: Literal["shift"] = "shift"
    player: Colour
    spaces: int


class Skip(Record):
    move: Literal["skip"] = "skip"


class Join(Needs):
    move: Literal["join"] = "join"
    name: str
    rival: Level | None = None


class Leave(Record):
    move: Literal["leave"] = "leave"
    player: Colour


class JoinTeam(Record):
    move: Literal["join-team"] = "join-team"
    player: Colour
    person: Person
    team: str
    """What the pawn is called from now on."""


class LeaveTeam(Record):
    """The pawn stays, with the rest of its team."""

    move: Literal["leave-team"] = "leave-team"
    player: Colour
    member: str


class Adjust(Needs):
    """Change what is given of a player's name and needs, or of a rival's level."""

    move: Literal["adjust"] = "adjust"
    player: Colour
    name: str | None = None
    member: str | None = None
    """Of a team, which is otherwise renamed itself."""
    rival: Level | None = None


class SetRules(Record):
    move: Literal["rules"] = "rules"
    rules: HouseRules


SeatMove = Join | Leave | JoinTeam | LeaveTeam | Adjust | SetRules
"""A change to who plays, or how. It belongs to no turn."""
