"""Everything that can be done in a game, by a player or by chance. A save is a list of these."""

from typing import Annotated, Literal

from pydantic import Field

from host.base.record import Record
from host.engine.moves import OwnRoll as OwnRoll
from host.engine.moves import Roll as Roll
from host.engine.moves import SeatMove
from host.engine.moves import Shift as Shift
from host.engine.moves import Skip as Skip
from host.engine.seats import Colour
from host.games.ten_seconds.rules.cards import Card, Challenge, Heard, Printed, Special, Task


class Draw(Record):
    move: Literal["draw"] = "draw"
    card: Card
    reshuffled: bool = False


class Swap(Record):
    """A card that cannot be played here gives way to one of the same value."""

    move: Literal["swap"] = "swap"
    card: Challenge


class Reveal(Record):
    move: Literal["reveal"] = "reveal"
    task: Task


class Accept(Record):
    move: Literal["accept"] = "accept"


class Pass(Record):
    move: Literal["pass"] = "pass"


class Pick(Record):
    move: Literal["pick"] = "pick"
    partner: Colour


class Bonus(Record):
    move: Literal["bonus"] = "bonus"
    played: bool


class Ready(Record):
    move: Literal["ready"] = "ready"


class Refer(Record):
    """The attempt is over, and it is for the referee to judge."""

    move: Literal["refer"] = "refer"
    heard: Heard


class Retake(Record):
    move: Literal["retake"] = "retake"


class Judge(Record):
    move: Literal["judge"] = "judge"
    success: bool


class RivalMove(Record):
    """The host makes it, so undo passes over it as it does a roll."""

    move: Literal["rival"] = "rival"
    does: Annotated[Accept | Pass | Pick | Bonus | Judge, Field(discriminator="move")]


class Describe(Record):
    """What the table has said so far of the printed card that it drew."""

    move: Literal["describe"] = "describe"
    card: Annotated[Printed | Special, Field(discriminator="kind")]
    is_valued: bool = True


TurnMove = (
    Roll
    | OwnRoll
    | Shift
    | RivalMove
    | Describe
    | Draw
    | Swap
    | Reveal
    | Accept
    | Pass
    | Pick
    | Bonus
    | Ready
    | Refer
    | Retake
    | Judge
    | Skip
)
Move = Annotated[TurnMove | SeatMove, Field(discriminator="move")]
