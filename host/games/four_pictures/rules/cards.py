"""The forms of the cards and the board."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from host.base.errors import Invalid
from host.base.record import Record
from host.engine.pawns import Level

Kind = Literal["one", "two", "three", "solo", "spotlight"]
PICKS: dict[Kind, int] = {"one": 1, "two": 2, "three": 3, "solo": 1}
"""How many pictures are right, for each kind of question that has a right answer."""


class Fact(Record):
    ask: str = Field(min_length=1)
    answer: tuple[str, ...]
    why: str = ""
    level: Level | None = None


class Card(Record):
    """One of ours has four pictures and every kind of question. A quiz card needs only one."""

    id: str = Field(min_length=1)
    pictures: dict[str, str] = Field(min_length=2, max_length=4)
    """The emoji for each name, from A to D. It may be empty."""
    one: Fact | None = None
    two: Fact | None = None
    three: Fact | None = None
    solo: Fact | None = None
    spotlight: str = ""
    spotlight_player: str = ""
    """Asked in its place where three or more play. {captain} stands for the captain's name."""
    easy: dict[Kind, Fact] = Field(default_factory=dict)
    """For a child, in place of each question that is not easy itself."""
    grown_up: bool = False
    """Whether a child is unlikely to know its pictures."""

    @property
    def facts(self) -> dict[Kind, Fact]:
        """Those that it has."""
        return {kind: fact for kind in PICKS if (fact := getattr(self, kind))}

    @property
    def is_quiz(self) -> bool:
        """Whether it is a question with its choices, and has no pictures to speak of."""
        return len(self.facts) == 1 and not self.spotlight

    def fact(self, kind: Kind, *, easy: bool = False) -> Fact:
        """A Pick One and a Solo stand in for each other."""
        own = (easy and self.easy.get(kind)) or self.facts.get(kind)
        return own or next(fact for fact in self.facts.values() if len(fact.answer) == PICKS[kind])

    def kind_on(self, space: Kind) -> Kind:
        """How it is asked on that kind of space: the nearest way that it can be."""
        if space == "spotlight" and self.spotlight:
            return space
        counts = {PICKS[kind] for kind in self.facts}
        wanted: tuple[Kind, ...] = ("solo" if space == "spotlight" else space, *PICKS)
        return next(kind for kind in wanted if PICKS[kind] in counts)

    @model_validator(mode="after")
    def _has_its_answers(self) -> Self:
        if not self.facts:
            raise Invalid("picture-card-without-question", card=self.id)
        for kind, fact in (*self.facts.items(), *self.easy.items()):
            count, named = PICKS.get(kind, 0), self.pictures.keys() & fact.answer
            if not len(fact.answer) == len(named) == count < len(self.pictures):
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
    spares: tuple[Card, ...] = ()
    """For a Final Challenge, where none of the cards has a question with one answer."""
