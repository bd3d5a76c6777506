"""A question, with what it can be answered with, and what an utterance means to it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from host.games.seats import Colour
from host.language.en.numbers import VALUES
from host.referee.vocabulary import asides
from host.speech import Expectation, Urgency, Utterance
from host.spelling import key
from host.talk import phrasebook
from host.talk.grammar import Combine, Grammar, Meaning, Sense
from host.talk.names import Seats
from host.talk.phrasebook import SLOTS, Phrase

_SURE, _DOUBTFUL = 0.6, 0.4
"""The share of belief at which the host acts, and at which it asks again."""
_PLAIN, _PLAIN_IF_GLIB = 0.5, 0.7
"""The probability, with no help from what is expected, at which an answer is plain."""
_RARE, _ANSWER, _COMMAND, _GLIB, _GLIB_AND_WEAK = 8.0, 3.7, 2.5, 1.4, -0.3
"""How much likelier a phrase is here than the recogniser takes it to be, in nats. Whisper makes
"yes", "no" and "okay" of almost anything, so those need little help."""


@dataclass(frozen=True)
class Question:
    name: str
    line: str
    groups: tuple[str, ...]
    """Its answers, in prompts/phrases.toml."""
    options: tuple[str, ...] = ()
    player: str | None = None
    hint: str = ""
    """How to answer, where there are no options to read out."""
    recap: tuple[str, ...] = ()
    """What "repeat" must include."""
    replies: tuple[str, ...] = ()
    """Lines that may well come next."""
    in_full: str = ""
    """The line, where it is too short to stand alone after an interruption."""
    phrases: tuple[Phrase, ...] = ()
    """Answers that only this moment knows."""
    combine: Combine | None = None
    trim: Callable[[str], str] = str
    """Cuts an utterance down to the part that is for the host."""
    plainly: tuple[str, ...] = ()
    """Parts of an answer that count only if the reading that sounds best has them too."""
    settles: Callable[[Meaning], bool] = lambda _: True
    """Whether an answer can be taken without waiting to hear if more follows."""
    longest: float = 4.0
    read_open: Callable[[str, bool], Meaning | None] | None = None
    """Reads an answer that no phrase covers, given the text and whether it was typed."""
    remind: bool = True
    """Whether to ask again, once, after a silence."""
    patience: float | None = None
    """Seconds after which no answer is an answer too."""
    is_move: bool = False
    """Whether "undo" would take its answer back."""
    secret: bool = False
    """Whether a typed answer must be hidden."""
    asks_back: bool = True
    """Whether to ask again when in doubt. Not while the table argues."""
    already_asked: bool = False
    digits: int = 0
    """How many number keys make an answer as they stand. With 0, one picks from the options."""
    buttons: Mapping[Colour, tuple[str, ...]] | None = None
    """For each pad, where that is not just the options for whoever is asked."""

    def pads(self, seats: Seats) -> Mapping[Colour, tuple[str, ...]]:
        if self.buttons is not None:
            return self.buttons
        return {colour: self.options for colour in seats if self.player in (None, seats[colour])}


class Reading(NamedTuple):
    text: str
    """The likeliest words, for this question."""
    meaning: Meaning | None = None
    doubts: tuple[Meaning, ...] = ()
    """What it may have meant, where the host will not act."""
    woken: bool = False


@cache
def _glib() -> dict[tuple[str, ...], float]:
    return {p.words: _GLIB_AND_WEAK if p.weak else _GLIB for p in phrasebook.answers("yes-no")}


def _lean(phrase: Phrase) -> float:
    if phrase.words in _glib():
        return _glib()[phrase.words]
    if all(word in asides() and word not in VALUES for word in phrase.words):
        return _GLIB if phrase.meaning else 0.0
    if phrase.rare:
        return _RARE
    return _ANSWER if phrase.role == "answer" else _COMMAND if phrase.role != "filler" else 0.0


def _favour(sense: Sense) -> float:
    if not sense.is_for_us:
        return 0.0
    # Whisper would sooner leave the wake phrase out than write it.
    return max(map(_lean, sense.phrases)) + _COMMAND * bool(sense.woken and sense.meanings)


class Listener:
    def __init__(
        self, question: Question, seats: Seats, commands: Iterable[Phrase], wake: str | None = None
    ) -> None:
        self._question = question
        self._last: tuple[Utterance, Reading] | None = None
        answers = [phrase for group in question.groups for phrase in phrasebook.answers(group)]
        self._grammar = Grammar(
            [*question.phrases, *answers, *commands, *phrasebook.padding(wake)],
            seats,
            question.combine,
        )

    def read(self, utterance: Utterance) -> Reading:
        """The ear asks whether an answer is complete, and then the talk what it means."""
        if (last := self._last) is None or last[0] != utterance:
            last = self._last = (utterance, self._read(utterance))
        return last[1]

    def _read(self, utterance: Utterance) -> Reading:
        """Weigh what the question allows against "something else", which takes all the rest."""
        senses = self._senses(utterance)
        heard = [math.exp(guess.fit) for guess in utterance.guesses]
        weights = [share * math.exp(_favour(s)) for share, s in zip(heard, senses, strict=True)]
        total = sum(weights) + max(0.0, 1 - sum(heard))
        belief: Counter[Meaning] = Counter()
        for weight, sense in zip(weights, senses, strict=True):
            belief.update({each: weight / total / len(sense.meanings) for each in sense.meanings})
        best = weights.index(max(weights)) if weights else None
        text = "" if best is None else utterance.guesses[best].text
        woken = best is not None and senses[best].woken
        doubts = tuple(meaning for meaning, share in belief.most_common() if share >= _DOUBTFUL)
        if doubts and belief[doubts[0]] >= _SURE:
            return Reading(text, doubts[0], (), woken)
        if self._question.read_open and not doubts:
            return Reading(text, self._question.read_open(text, utterance.typed), (), woken)
        return Reading(text, None, doubts, woken)

    def _senses(self, utterance: Utterance) -> list[Sense]:
        texts = [self._question.trim(guess.text) for guess in utterance.guesses]
        senses = [self._grammar.sense(text, typed=utterance.typed) for text in texts]
        if not (senses and self._question.plainly):
            return senses
        plainest = key(texts[max(range(len(texts)), key=lambda at: utterance.guesses[at].fit)])

        def stands(text: str, sense: Sense) -> bool:
            """Expecting a rare word must not conjure a marker, nor lose the "not" before it."""
            marks = ("".join(p.words) for p in sense.phrases if p.meaning in self._question.plainly)
            return len(key(text)) >= 0.7 * len(plainest) and all(m in plainest for m in marks)

        return [s if stands(text, s) else Sense() for text, s in zip(texts, senses, strict=True)]

    @property
    def expectation(self) -> Expectation:
        """Not kept: it refers to us, and collecting a grammar in a cycle holds the sound up."""
        answer = Expectation(complete=self._is_phrase, urgency=Urgency.ANSWER)
        if self._question.read_open:
            # People pause between names, and a name can be anything.
            return replace(answer, question="Who is playing?", longest=12.0, pause=1.0)
        seats = self._grammar.seats
        lean = max([_ANSWER, *map(_lean, self._question.phrases)])
        phrases = dict.fromkeys([*seats, *map(key, seats.values())], lean - _ANSWER)
        for phrase in sorted(self._grammar.phrases, key=lambda phrase: phrase.rare):
            pieces = "".join(" " if word in SLOTS else word for word in phrase.words).split()
            phrases |= dict.fromkeys(pieces, 0.0 if phrase.rare else lean - _ANSWER)
        context = phrasebook.phrasebook().contexts.get(self._question.name, "")
        return replace(
            answer,
            question=context,
            phrases=phrases,
            stranger=lean,
            otherwise=lean,
            means=lambda utterance: self.read(utterance).meaning is not None,
            plain=self._is_plain if self._question.groups or self._question.phrases else None,
            longest=self._question.longest,
        )

    def _is_plain(self, utterance: Utterance) -> bool:
        meaning = self.read(utterance).meaning
        if meaning is None or meaning.command:
            return False
        readings = zip(utterance.guesses, self._senses(utterance), strict=True)
        backing = [(guess.fit, sense) for guess, sense in readings if meaning in sense.meanings]
        glib = any(max(map(_lean, sense.phrases)) <= _GLIB for _, sense in backing[:1])
        return sum(math.exp(fit) for fit, _ in backing) >= (_PLAIN_IF_GLIB if glib else _PLAIN)

    def _is_phrase(self, utterance: Utterance) -> bool:
        meaning = self.read(utterance).meaning
        if meaning is None or meaning.command:
            return meaning is not None
        return self._question.read_open is None and self._question.settles(meaning)
