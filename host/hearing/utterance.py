"""What hearing hands back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from host.hearing.expectation import PhraseKind
from host.hearing.speakers.prints import VoicePrint

_WORD_COST = 0.6  # Nats a word that a clear transcript loses at most,
_SENTENCE_COST = 1.0  # and so many more for the whole.
_UNCLEAR = -0.5  # The log-probability under which a word may well have been another.
_SCRAP_LACKS = 3  # Words.
_SCRAP_SHARE = 0.5  # Of the whole sentence's posterior.


class Word(NamedTuple):
    text: str
    start: float = 0.0
    """Seconds into the utterance."""
    span: float = 0.0
    """Seconds from then to the start of its last piece, which is long in "C-A-T" or "1984"."""
    log_probability: float = 0.0
    """Unbiased, given the words before it."""
    is_other: bool = False
    """Whether it is clearly in the voice of none of those who were asked."""

    @property
    def is_unclear(self) -> bool:
        return self.log_probability < _UNCLEAR


@dataclass(frozen=True, eq=False)
class Priors:
    """How much likelier an expected phrase is than a recogniser takes it to be, in nats."""

    by_kind: Mapping[PhraseKind, float] = field(default_factory=dict)
    wake_bonus: float = 0.0
    """Added where the wake phrase comes with an answer or a command."""
    if_asked: "Priors | None" = None
    """Those that hold instead, where the voice is known to be that of the one who was asked."""

    def of(self, kinds: Iterable[PhraseKind], *, woken: bool) -> float:
        """For an utterance made of phrases of these kinds."""
        return max(self.by_kind.get(kind, 0.0) for kind in kinds) + self.wake_bonus * woken


FLAT_PRIORS = Priors()


@dataclass(frozen=True)
class Hypothesis:
    words: tuple[Word, ...]
    posterior: float = 1.0
    """Its probability among the hypotheses, given the sound and the bias."""
    log_probability: float = 0.0
    """Unbiased: given the sound alone."""
    priors: Priors = field(default=FLAT_PRIORS, repr=False)
    """Those of the recogniser that gave it."""
    boost: float = 0.0
    """Nats that it gains as a sentence, for the expected names in it."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def boosted(self) -> float:
        """Its log-probability as a sentence, with no bias towards the grammar."""
        return self.log_probability + self.boost

    @property
    def is_clear(self) -> bool:
        """Whether the sound bears it out, for a transcript of its length."""
        return -self.boosted <= _SENTENCE_COST + _WORD_COST * len(self.words)

    def is_scrap_of(self, whole: "Hypothesis") -> bool:
        """Whether it is a word or two of a clear sentence, and lost to that despite the bias."""
        is_shorter = len(whole.words) >= len(self.words) + _SCRAP_LACKS
        return is_shorter and whole.is_clear and self.posterior < _SCRAP_SHARE * whole.posterior


@dataclass(frozen=True)
class Utterance:
    """A stretch of speech or a typed line, with its hypotheses, the likeliest first."""

    hypotheses: tuple[Hypothesis, ...]
    start: float = 0.0
    end: float = 0.0
    typed: bool = False
    final: bool = True
    """False for an interim result, given while its speaker may yet go on."""
    revises: bool = False
    """Whether an interim result was given for the start of the same speech."""
    unchanged: bool = False
    """Whether it is a final result that only confirms the last interim one."""
    unheard: int = 0
    """In an attempt, about how many more words were spoken than could be made out."""
    speaker: str | None = field(default=None, compare=False)
    """The name of the known voice that it clearly is."""
    is_other: bool = field(default=False, compare=False)
    """Whether it is clearly the voice of none of those who were asked."""
    voice: VoicePrint | None = field(default=None, compare=False, repr=False)
    """Of this speech alone, to learn its speaker's from."""

    @classmethod
    def of_text(cls, line: str, at: float = 0.0) -> "Utterance":
        return cls((Hypothesis(tuple(map(Word, line.split()))),), at, at, typed=True)

    @property
    def text(self) -> str:
        return self.hypotheses[0].text if self.hypotheses else ""

    def without_others(self) -> "Utterance":
        """With a pause in place of each word that someone else said."""
        own = (
            replace(each, words=tuple(Word(",") if w.is_other else w for w in each.words))
            for each in self.hypotheses
        )
        return replace(self, hypotheses=tuple(own))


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
    repeats: int = 0
    """How often the same sounds came round. 0 where they did not clearly do so."""
    provisional: bool = False
    """Whether its last words were recognised out of context. They may tick, but not yet win."""
    deaf: bool = False
    """Whether the microphone seems dead, so that a silence proves nothing."""

    @property
    def by_ear(self) -> bool:
        return self.knocks is not None
