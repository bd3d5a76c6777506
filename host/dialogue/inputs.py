"""What a table hands to the dialogue."""

from dataclasses import dataclass
from enum import Enum, auto

from host.engine.seats import Colour
from host.hearing.utterance import Attempt, Utterance


@dataclass(frozen=True)
class Key:
    name: str
    """A character, or one of: enter, escape, left, right."""


@dataclass(frozen=True)
class Tap:
    seat: Colour
    question_id: int
    option: int
    """Its place among the options of the pad's prompt, from 0."""


@dataclass(frozen=True)
class PadText:
    seat: Colour
    question_id: int
    text: str


@dataclass(frozen=True)
class PadCommand:
    seat: Colour
    item: str
    """The id of an item in its menu."""
    revision: int = 0
    """Of that menu."""
    text: str = ""


@dataclass(frozen=True)
class SitDown:
    """A pad's owner takes a seat by name, as a player old or new."""

    name: str
    takes_over: bool = False
    """Whether another phone had the seat, and has gone."""


class Notice(Enum):
    DEAF = auto()
    """The microphone gives nothing but zeros."""
    BACK = auto()
    """The sound was lost, and has come back."""
    MENDED = auto()
    """The recogniser failed or the microphone closed, and what was said meanwhile is lost."""


@dataclass(frozen=True)
class Closed:
    """No more input will come."""


PadInput = Tap | PadText | PadCommand | SitDown
Input = Utterance | Attempt | Key | PadInput | Notice | Closed
"""A typed line is an `Utterance` too."""
