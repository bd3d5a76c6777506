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
from host.games.four_pictures.rules.cards import Card


class Draw(Record):
    move: Literal["draw"] = "draw"
    card: Card | None
    """None for a printed one, which the table reads."""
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


class Guess(Record):
    """A rival's part in a round, fixed before anyone else has wagered or picked."""

    coin: int = 0
    knows: bool = False
    lot: int = 0
    """Picks among the wrong answers, or among all in a Spotlight."""


class Guesses(Record):
    move: Literal["guesses"] = "guesses"
    guesses: dict[Colour, Guess]


class Predict(Record):
    """The captain's call: whether most of the crew will be right. It moves no pawn."""

    move: Literal["predict"] = "predict"
    right: bool


class Result(Record):
    """Of a printed question."""

    move: Literal["result"] = "result"
    right: tuple[Colour, ...]


TurnMove = (
    Roll
    | OwnRoll
    | Shift
    | Draw
    | Guesses
    | Wager
    | Agree
    | Pick
    | Predict
    | Result
    | Overrule
    | Skip
)
Move = Annotated[TurnMove | SeatMove, Field(discriminator="move")]
