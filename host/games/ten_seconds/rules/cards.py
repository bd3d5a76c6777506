"""The forms of the cards, the puzzle pools and the board."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from host.base.errors import Invalid, Message, fault_list
from host.base.record import Record
from host.engine.chance import lot
from host.engine.pawns import Pawn
from host.engine.seats import COLOURS, Colour
from host.games.ten_seconds.rules.ways import WAYS, ChallengeKind, Judging, Need, Way

Text = Annotated[str, Field(min_length=1)]
ANSWER = r"^[^,/]+([,/][^,/]+)*$"
"""Items between commas; other ways to say an item between slashes."""
TERMS = 8
"""How many a theme card asks for."""


class Variant(Record):
    """A card as it is played without sight."""

    text: Text
    needs: tuple[Need, ...]
    prepare: str = ""
    tell: str = ""
    dice: Literal[0, 1, 2] = 0


class Challenge(Record):
    id: Text
    kind: ChallengeKind
    value: int = Field(ge=1, le=4)
    text: Text
    judging: Judging
    needs: tuple[Need, ...]
    table: Literal["quiet", "counts"] = "quiet"
    players: Literal[1, 2] = 1
    prepare: str = ""
    count: int = Field(default=0, ge=0)
    """How many terms, repetitions, claps or seconds it takes."""
    themes: tuple[str, ...] = ()
    pool: str = ""
    answer: str = Field(default="", pattern=f"^$|{ANSWER}")
    """In place of a pool, for a card that is always the same."""
    dice: Literal[0, 1, 2] = 0
    tell: str = ""
    """Told just before the countdown. {first} and {second} stand for the colour dice."""
    phrase: str = ""
    endures: bool = False
    """Whether it is kept up until the horn, so that more time would be no help."""
    unsighted: Variant | None = None
    sums: bool = False
    """Whether it takes arithmetic."""

    @property
    def deck(self) -> str:
        """The name of the family's deck that it is from. Empty for one of ours."""
        return self.id.partition(":")[0] if ":" in self.id else ""

    @property
    def way(self) -> Way:
        return WAYS[self.judging]

    @property
    def forms(self) -> tuple["Challenge", ...]:
        if self.unsighted is None:
            return (self,)
        return self, self.model_copy(update=dict(self.unsighted) | {"unsighted": None})

    @property
    def suits_one(self) -> bool:
        """Whether it can be played with no one else in the room."""
        return self.players == 1 and self.way.suits_practice

    def suits(self, player: Pawn) -> bool:
        return set(self.needs).intersection(player.without) <= (
            {"speech"} if self.way.can_be_typed else set()
        )

    def can_be_checked_by(self, player: Pawn) -> bool:
        watched = self.kind == "physical" and "hearing" not in self.needs
        return ("sight" if watched else "hearing") not in player.without

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        dice = sum(f"{{{die}}}" in self.tell for die in ("first", "second"))
        musts = {
            "challenge-must-themes": (
                len(self.themes) == len(set(self.themes)) <= len(COLOURS)
                and bool(self.themes) == (self.judging == "theme")
            ),
            "challenge-must-answer": bool(self.pool) + bool(self.answer) == self.way.has_answer,
            "challenge-must-phrase": bool(self.phrase) == (self.judging == "repeat"),
            "challenge-must-count": bool(self.count) == self.way.has_count,
            "challenge-must-table": (self.table == "counts") == (self.judging == "count"),
            "challenge-must-dice": dice >= self.dice,
        }
        if broken := [Message(must) for must, kept in musts.items() if not kept]:
            raise Invalid("challenge-invalid", card=self.id, musts=fault_list(broken))
        return self


class Printed(Challenge):
    """As much as the table has said of a card from the printed game."""

    value: int = Field(ge=1, le=6)


class Special(Record):
    id: Text
    kind: Literal["bonus", "move-up", "move-back"]


Card = Annotated[Challenge | Special, Field(discriminator="kind")]


class Deck(Record):
    cards: tuple[Card, ...]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if twice := [id_ for id_, n in Counter(card.id for card in self.cards).items() if n > 1]:
            raise Invalid("challenge-id-twice", card=twice[0])
        if not any(isinstance(card, Challenge) for card in self.cards):
            raise Invalid("challenges-none")
        return self


class Puzzle(Record):
    tell: Text
    answer: str = Field(pattern=ANSWER)


def puzzle_id(puzzle: "Puzzle | Task") -> str:
    """Short, since a save lists all that had been seen."""
    return f"{lot(0, puzzle.tell, puzzle.answer):016x}"[:8]


class Pool(Record):
    easy: tuple[Puzzle, ...] = Field(min_length=1)
    hard: tuple[Puzzle, ...] = Field(min_length=1)


class Task(Record):
    """What the dice and the pool made of a challenge, for one attempt."""

    tell: str = ""
    theme: str | None = None
    answer: str = ""
    colours: tuple[Colour, ...] = ()
    count: int = Field(default=0, ge=0)
    """Where it takes fewer than the card says, or more."""


class Heard(Record):
    """What the host made of an attempt that it could not judge."""

    count: int = Field(default=0, ge=0)
    doubts: tuple[str, ...] = ()


class Board(Record):
    die: tuple[PositiveInt, ...] = Field(min_length=1)
    showdown: int = Field(ge=0)
    short: PositiveInt
    full: PositiveInt
    long: PositiveInt


@dataclass(frozen=True)
class Box:
    """Everything that comes with the game."""

    board: Board
    cards: tuple[Card, ...]
    pools: Mapping[str, Pool]
    colour_names: Mapping[Colour, str]
    """What stands in a task's text for each face of a colour die."""
    sizes: Mapping[tuple[str, str], int]
    """How many terms each theme of a family's deck has, by deck and id."""
    spares: tuple[Card, ...] = ()
    """For a player who can do none of the cards."""
    seen: Mapping[str, int] | None = None
    """How lately each card and puzzle came up in other games, from 1. With None, lots decide."""
