"""A question, with what it can be answered with, and what an utterance means to it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from host.speech import Expectation, Utterance
from host.spelling import key
from host.talk import phrasebook
from host.talk.grammar import Grammar, Meaning
from host.talk.names import Seats
from host.talk.phrasebook import SLOTS, Phrase

_SURE, _DOUBTFUL = 0.7, 0.35
"""The share of belief at which the host acts, and at which it asks again."""
_HANDICAPS = {"answer": 0.0, "filler": 1.5, "correction": 1.5, "wake": 1.0, "command": 2.0}
_OTHERWISE = 3.0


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
    read_open: Callable[[str, bool], Meaning | None] | None = None
    """Reads an answer that no phrase covers, given the text and whether it was typed."""
    remind: bool = True
    """Whether to ask again, once, after a silence."""
    patience: float | None = None
    """Seconds of silence after which the first option is taken. Never for a player's choice."""


class Reading(NamedTuple):
    meaning: Meaning | None = None
    doubts: tuple[Meaning, ...] = ()
    """What it may have meant, where the host will not act."""
    woken: bool = False


class Listener:
    def __init__(self, question: Question, seats: Seats, commands: Iterable[Phrase] = ()) -> None:
        self._question = question
        answers = [phrase for group in question.groups for phrase in phrasebook.answers(group)]
        self._grammar = Grammar([*answers, *commands, *phrasebook.padding()], seats)

    def read(self, utterance: Utterance) -> Reading:
        belief: Counter[Meaning] = Counter()
        woken = 0.0
        for guess in utterance.guesses:
            sense = self._grammar.sense(guess.text, typed=utterance.typed)
            belief.update({each: guess.chance / len(sense.meanings) for each in sense.meanings})
            woken += guess.chance * sense.woken
        if sure := [meaning for meaning, share in belief.items() if share >= _SURE]:
            return Reading(sure[0], (), woken >= 0.5)
        doubts = tuple(meaning for meaning, share in belief.most_common() if share >= _DOUBTFUL)
        if self._question.read_open and not doubts:
            return Reading(
                self._question.read_open(utterance.text, utterance.typed), (), woken >= 0.5
            )
        return Reading(None, doubts, woken >= 0.5)

    @cached_property
    def expectation(self) -> Expectation:
        if self._question.read_open:
            # People pause between names, and a name can be anything.
            return Expectation("Who is playing?", longest=12.0, pause=1.0, complete=self._is_phrase)
        seats = self._grammar.seats
        phrases: dict[str, float] = {}
        for phrase in self._grammar.phrases:
            handicap = _HANDICAPS[phrase.role] + phrase.weak / 2
            for piece in "".join(" " if w in SLOTS else w for w in phrase.words).split():
                phrases[piece] = min(handicap, phrases.get(piece, handicap))
            if phrase.words == ("{player}",):
                phrases |= dict.fromkeys([*seats, *map(key, seats.values())], 0.0)
        players = dict.fromkeys([*seats, *map(key, seats.values())], _HANDICAPS["filler"])
        context = phrasebook.phrasebook().contexts.get(self._question.name, "")
        return Expectation(
            context, players | phrases, _OTHERWISE, _OTHERWISE, complete=self._is_phrase
        )

    def _is_phrase(self, utterance: Utterance) -> bool:
        meaning = self.read(utterance).meaning
        return meaning is not None and (self._question.read_open is None or meaning.command)
