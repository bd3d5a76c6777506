"""Everything that can be done in a game, by a player or by chance. A save is a list of these."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from host.data import Record
from host.games.pawns import SeatMove
from host.games.seats import Colour
from host.games.ten_seconds.cards import Card, Task


class Roll(Record):
    move: Literal["roll"] = "roll"
    face: PositiveInt


class Draw(Record):
    move: Literal["draw"] = "draw"
    card: Card
    reshuffled: bool = False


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


class Judge(Record):
    move: Literal["judge"] = "judge"
    success: bool


class Skip(Record):
    move: Literal["skip"] = "skip"


TurnMove = Roll | Draw | Reveal | Accept | Pass | Pick | Bonus | Ready | Judge | Skip
Move = Annotated[TurnMove | SeatMove, Field(discriminator="move")]
