"""What a player meant. Speech, a typed line, a key and a tap all become one of these."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from host.engine.seats import Colour
from host.hearing.speakers.prints import VoicePrint
from host.language.grammar import Meaning
from host.language.interpreter import Interpretation

SILENCE = Meaning("silence")
"""The answer to a question whose timeout has run out."""


class Source(Enum):
    SPEECH = auto()
    TEXT = auto()
    KEY = auto()
    PAD = auto()
    HOST = auto()
    """No player gave it: a timeout, or the repeat after a fault."""


@dataclass(frozen=True)
class Intent:
    meaning: Meaning
    source: Source
    question_id: int
    """Of the question that was open when it was given."""
    speaker: Colour | None = None
    """By their pad or their voice. None where the host cannot tell."""
    confidence: float = 1.0
    text: str = ""
    """The words that were heard, or the label of the key or button."""
    end: float = 0.0
    """Seconds, on the table's clock."""
    is_inferred: bool = False
    """Whether it was read from a sentence that the grammar does not cover."""
    also: Interpretation | None = None
    """A command that came in the same breath."""
    start: float = 0.0
    """Seconds, of speech."""
    owner: Colour | None = None
    """The speaker, if the answer is their own to give. If not, it is for the player asked."""
    is_other: bool = False
    """Whether it is clearly in the voice of none of those who were asked."""
    voice: VoicePrint | None = field(default=None, compare=False, repr=False)

    def read_as(self, read: Interpretation) -> Self:
        assert read.meaning is not None
        return replace(
            self,
            meaning=read.meaning,
            confidence=read.confidence,
            text=read.text,
            is_inferred=read.is_inferred,
            also=read.also,
        )

    @property
    def name(self) -> str:
        return self.meaning.name

    @property
    def details(self) -> tuple[str, ...]:
        return self.meaning.details

    @property
    def is_spoken(self) -> bool:
        return self.source is Source.SPEECH
