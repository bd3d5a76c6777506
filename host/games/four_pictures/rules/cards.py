"""The forms of the cards and the board."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from host.base.errors import Invalid
from host.base.record import Record

Kind = Literal["one", "two", "three", "solo", "spotlight"]
PICKS: dict[Kind, int] = {"one": 1, "two": 2, "three": 3, "solo": 1}
"""How many pictures are right, for each kind of question that has a right answer."""


class Fact(Record):
    ask: str = Field(min_length=1)
    answer: tuple[str, ...]
    why: str = ""


class Card(Record):
    id: str = Field(min_length=1)
    pictures: dict[str, str] = Field(min_length=4, max_length=4)
    """The emoji for each name, from A to D."""
    one: Fact
    two: Fact
    three: Fact
    solo: Fact
    spotlight: str = Field(min_length=1)
    spotlight_player: str = ""
    """Asked in its place where three or more play. {captain} stands for the captain's name."""

    def fact(self, kind: Kind) -> Fact:
        return {"one": self.one, "two": self.two, "three": self.three, "solo": self.solo}[kind]

    @model_validator(mode="after")
    def _has_its_answers(self) -> Self:
        for kind, count in PICKS.items():
            answer = self.fact(kind).answer
            if not len(answer) == len(self.pictures.keys() & answer) == count:
                raise Invalid("picture-card-invalid", kind=kind, card=self.id, count=count)
        return self


class Deck(Record):
    cards: tuple[Card, ...] = Field(min_length=1)


class Board(Record):
    die: tuple[PositiveInt, ...] = Field(min_length=1)
    kinds: tuple[Kind, ...] = Field(min_length=1)
    arrow: PositiveInt
    short: PositiveInt
    full: PositiveInt
    long: PositiveInt


@dataclass(frozen=True)
class Box:
    board: Board
    cards: tuple[Card, ...]
