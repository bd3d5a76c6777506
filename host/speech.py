"""What hearing is told to expect, and what it hands back."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple


class Urgency(IntEnum):
    """Where tables share a recogniser, the lowest goes first."""

    ANSWER = auto()
    ATTEMPT = auto()
    IDLE = auto()


class Word(NamedTuple):
    text: str
    start: float = 0.0
    """Seconds into the utterance."""


@dataclass(frozen=True)
class Guess:
    words: tuple[Word, ...]
    chance: float = 1.0
    """Its share of belief, given the sound and the expectation."""
    fit: float = 0.0
    """The log-probability by sound alone."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


@dataclass(frozen=True)
class Utterance:
    """A stretch of speech or a typed line, with its readings, the likeliest first."""

    guesses: tuple[Guess, ...]
    start: float = 0.0
    end: float = 0.0
    typed: bool = False
    amends: bool = False
    """Whether this is the whole of an utterance whose start was already taken for an answer."""
    seat: str | None = None
    """The colour of the pad that it came from."""

    @classmethod
    def of_text(cls, line: str, at: float = 0.0) -> "Utterance":
        return cls((Guess(tuple(map(Word, line.split()))),), at, at, typed=True)

    @property
    def text(self) -> str:
        return self.guesses[0].text if self.guesses else ""


@dataclass(frozen=True)
class Attempt:
    """All that has been heard since the hourglass was turned."""

    utterances: tuple[Utterance, ...] = ()
    knocks: int | None = None
    """Claps and knocks. None where there is no microphone."""
    note: float = 0.0
    """The longest unbroken note, in seconds."""
    speech: float = 0.0
    """Seconds in which someone spoke."""
    over: bool = False
    laps: int = 0
    """How often the same sounds came round. 0 where they did not clearly do so."""
    hasty: bool = False
    """Whether its last words were read out of context. They may tick, but not yet win."""
    deaf: bool = False
    """Whether the microphone seems dead, so that a silence proves nothing."""

    @property
    def by_ear(self) -> bool:
        return self.knocks is not None


@dataclass(frozen=True, eq=False)
class Expectation:
    """What the next words are likely to be. Anything else can still be heard, at a price."""

    question: str = ""
    """Context for the recogniser. Never the answers being judged: it would repeat them."""
    phrases: Mapping[str, float] = field(default_factory=dict)
    """Likely phrases, as `spelling.key`s, each with its handicap in nats."""
    stranger: float = 0.0
    """The handicap in nats of each word outside those phrases."""
    otherwise: float = math.inf
    """The handicap of saying something else altogether, however long."""
    numerals: bool = False
    """Whether any numeral is expected too."""
    means: Callable[[Utterance], bool] = lambda _: False
    """Whether an utterance is an answer, or a part of one."""
    complete: Callable[[Utterance], bool] = lambda _: False
    """Whether an utterance is a whole answer, so that there is no need to wait for more."""
    plain: Callable[[Utterance], bool] | None = None
    """Whether it is an answer by its sound alone, so that a quick hearing will do."""
    longest: float = 4.0
    """Seconds. Longer talk is no answer, and a longer attempt is recognised in pieces."""
    pause: float = 0.55
    """Seconds of quiet that end an utterance."""
    syllables: int = 0
    """Of a phrase that is to be said over and over."""
    urgency: Urgency = Urgency.ATTEMPT

    @cached_property
    def beginnings(self) -> dict[str, float]:
        """Each start of a phrase, with the lowest handicap that it can lead to."""
        found: dict[str, float] = {}
        for phrase, handicap in sorted(self.phrases.items(), key=lambda item: -item[1]):
            found.update((phrase[:end], handicap) for end in range(1, len(phrase) + 1))
        return found
