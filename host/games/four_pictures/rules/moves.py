"""Everything that can be done in a game, by a player or by chance. A save is a list of these."""

from typing import Annotated, Literal

from pydantic import Field

from host.base.record import Record
from host.engine.race import Roll as Roll
from host.engine.race import SeatMove
from host.engine.race import Skip as Skip
from host.engine.seats import Colour
from host.games.four_pictures.rules.cards import Card


class Draw(Record):
    move: Literal["draw"] = "draw"
    card: Card
    reshuffled: bool = False


class Wager(Record):
    move: Literal["wager"] = "wager"
    player: Colour
    coin: int


class Agree(Record):
    move: Literal["agree"] = "agree"
    pictures: tuple[str, ...]


class Pick(Record):
    move: Literal["pick"] = "pick"
    player: Colour
    choice: str


class Overrule(Record):
    move: Literal["overrule"] = "overrule"
    players: tuple[Colour, ...]
    right: bool


TurnMove = Roll | Draw | Wager | Agree | Pick | Overrule | Skip
Move = Annotated[TurnMove | SeatMove, Field(discriminator="move")]
