"""What hearing is told to expect. It is plain data, and says nothing about any recogniser."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from host.hearing.speakers.prints import Speakers


class Urgency(IntEnum):
    """Where tables share a recogniser, the lowest goes first."""

    ANSWER = auto()
    ATTEMPT = auto()
    IDLE = auto()


class RecognitionTask(Enum):
    """What the speaker has been asked for. Each recogniser sets its bias by this."""

    DICTATION = auto()
    """Anything at all, such as the players' names."""
    CHOICE = auto()
    """One of a question's answers, or a command."""
    TERMS = auto()
    """Any of a theme's many terms."""
    NUMBERS = auto()
    LETTERS = auto()
    WORDS = auto()
    """A few given words, such as the months."""
    REPETITION = auto()
    """One phrase, over and over."""


class PhraseKind(Enum):
    """The kinds of phrase that a recogniser may need to treat differently."""

    ANSWER = auto()
    VARIANT = auto()
    """A less usual form of an answer: a plural, a synonym, or the name of a letter spelt out."""
    RARE_NAME = auto()
    """One of a few names that are unlikely anywhere but here, such as a picture's."""
    COMMAND = auto()
    """A command, a correction or the wake phrase."""
    YES_NO = auto()
    ASSENT = auto()
    """A weak yes, such as "okay"."""
    COMMON_WORDS = auto()
    """An answer or command made only of words that people also say while they think."""
    FILLER = auto()


class Role(Enum):
    """What a phrase adds to an utterance."""

    PADDING = auto()
    WAKE = auto()
    PART = auto()
    """Part of a compound answer, and no answer alone."""
    WEAK_ANSWER = auto()
    """Gives way to any other answer in the same utterance."""
    ANSWER = auto()
    COMMAND = auto()


ANSWER_ROLES = (Role.ANSWER, Role.WEAK_ANSWER)


class Label(NamedTuple):
    """What a phrase means, as far as hearing needs to know."""

    kind: PhraseKind
    role: Role
    meaning: str = ""
    """Any id. Phrases that mean the same share one."""
    is_whole: bool = True
    """Whether it would be acted on alone, with no wait for more."""


@dataclass(frozen=True, eq=False)
class Expectation:
    """What the next words are likely to be. Anything else can still be heard, at a cost."""

    context: str = ""
    """The recogniser's prompt. Never the answers being judged: it would repeat them."""
    phrases: Mapping[str, PhraseKind] = field(default_factory=dict)
    """What decoding is biased towards, as `spelling.key`s."""
    task: RecognitionTask = RecognitionTask.DICTATION
    numerals: bool = False
    """Whether any numeral is expected too."""
    labels: Mapping[tuple[str, ...], Label] = field(default_factory=dict)
    """By `spelling.words`. With these, hearing can tell that it has heard an answer."""
    compound: bool = False
    """Whether two answers in one utterance add up, as two pictures do. If not, they conflict."""
    min_confidence: float = 1.0
    """The posterior probability from which an answer is acted on."""
    longest: float = 4.0
    """Seconds. Longer talk is no answer, and a longer attempt is recognised in segments."""
    pause: float = 0.55
    """Seconds of quiet that end an utterance."""
    syllables: int = 0
    """Of a phrase that is to be said over and over."""
    urgency: Urgency = Urgency.ATTEMPT
    names: frozenset[str] = frozenset()
    """Those that may come anywhere in a sentence, as `spelling.key`s."""
    speakers: Speakers = field(default_factory=Speakers)

    @property
    def is_question(self) -> bool:
        return self.urgency is Urgency.ANSWER

    @cached_property
    def beginnings(self) -> Mapping[PhraseKind, set[str]]:
        """Every prefix of the phrases of each kind."""
        found: dict[PhraseKind, set[str]] = defaultdict(set)
        for phrase, kind in self.phrases.items():
            found[kind].update(phrase[:end] for end in range(1, len(phrase) + 1))
        return dict(found)

    @cached_property
    def name_beginnings(self) -> frozenset[str]:
        return frozenset(name[:end] for name in self.names for end in range(1, len(name) + 1))
