"""What the host reports as a game goes. Tables write the public events out as JSON lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from host.engine.seats import Colour


@dataclass(frozen=True)
class Event:
    """Only those in `scene` that say so hold a secret, and each for one seat."""


@dataclass(frozen=True)
class PublicEvent(Event):
    """Its type and its fields are part of the public surface: see docs/command-line.md."""

    TYPE: ClassVar[str]

    def as_record(self) -> dict[str, Any]:
        return {"type": self.TYPE, **vars(self)}


@dataclass(frozen=True)
class Said(PublicEvent):
    TYPE = "say"
    text: str


@dataclass(frozen=True)
class Heard(PublicEvent):
    TYPE = "heard"
    text: str | None
    """None for a secret."""
    typed: bool
    speaker: str | None = None


@dataclass(frozen=True)
class Asked(PublicEvent):
    TYPE = "ask"
    player: str | None
    question: str
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class SandStarted(PublicEvent):
    TYPE = "go"
    player: str
    seconds: int
    theme: str | None


@dataclass(frozen=True)
class CardRead(PublicEvent):
    TYPE = "card"
    id: str


@dataclass(frozen=True)
class PicturesShown(PublicEvent):
    TYPE = "pictures"
    pictures: Mapping[str, str]
    """The emoji for each name."""


@dataclass(frozen=True)
class Verdict(PublicEvent):
    TYPE = "verdict"
    player: str
    success: bool


@dataclass(frozen=True)
class Positions(PublicEvent):
    TYPE = "positions"
    positions: Mapping[str, int]
    colours: Mapping[str, Colour]
    finish: int


@dataclass(frozen=True)
class GameWon(PublicEvent):
    TYPE = "end"
    winners: tuple[str, ...]


@dataclass(frozen=True)
class SoundChanged(PublicEvent):
    TYPE = "sound"
    working: bool
    cause: str | None = None


@dataclass(frozen=True)
class Waiting(PublicEvent):
    TYPE = "waiting"


@dataclass(frozen=True)
class Woken(PublicEvent):
    TYPE = "woken"
