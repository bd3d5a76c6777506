"""What Whisper is apt to miss or to invent, and how far we correct for it. All are in nats."""

from host.hearing.expectation import Expectation, PhraseKind, RecognitionTask
from host.hearing.matching import Match
from host.hearing.recognisers.bias import Costs
from host.hearing.utterance import Priors

_RARE_NAME = 8.0  # Whisper has no reason to expect "owl".
_ANSWER = 3.7
_COMMAND = 2.5
_OFTEN_HALLUCINATED = 1.4  # It makes "yes" and "no" of almost anything, so those need little help.
_ASSENT = -0.3  # And it makes "okay" of more still.
_YES_NO_IF_ASKED = 3.0  # A word from the very player who was asked is seldom anything else.
_WAKE_BONUS = _COMMAND  # Whisper would sooner leave the wake phrase out than write it.

_BY_KIND = {
    PhraseKind.RARE_NAME: _RARE_NAME,
    PhraseKind.ANSWER: _ANSWER,
    PhraseKind.COMMAND: _COMMAND,
    PhraseKind.YES_NO: _OFTEN_HALLUCINATED,
    PhraseKind.COMMON_WORDS: _OFTEN_HALLUCINATED,
    PhraseKind.ASSENT: _ASSENT,
}
PRIORS = Priors(
    _BY_KIND, _WAKE_BONUS, Priors(_BY_KIND | {PhraseKind.YES_NO: _YES_NO_IF_ASKED}, _WAKE_BONUS)
)

_CLEAR = 0.5  # The unbiased probability from which the fast model's answer is accepted.
_CLEAR_IF_OFTEN_HALLUCINATED = 0.7

_COSTS = {
    RecognitionTask.DICTATION: Costs(),
    RecognitionTask.CHOICE: Costs(_ANSWER, out_of_grammar_cost=_ANSWER),
    # In an echoing room Whisper is sure of "land" and "head" for "lamb" and "hen".
    RecognitionTask.TERMS: Costs(4.5, {PhraseKind.VARIANT: 0.5, PhraseKind.FILLER: 2.0}),
    RecognitionTask.NUMBERS: Costs(3.0, {PhraseKind.FILLER: 2.5}),
    # Unknown words are cheap, because Whisper runs letters together as often as it parts them.
    RecognitionTask.LETTERS: Costs(1.5, {PhraseKind.VARIANT: 1.0, PhraseKind.FILLER: 2.5}),
    RecognitionTask.WORDS: Costs(2.0, {PhraseKind.FILLER: 1.5}),
    RecognitionTask.REPETITION: Costs(2.5),
}
_CHOICE_AMONG_RARE_NAMES = Costs(
    _RARE_NAME,
    dict.fromkeys(PhraseKind, _RARE_NAME - _ANSWER) | {PhraseKind.RARE_NAME: 0.0},
    out_of_grammar_cost=_RARE_NAME,
)
"""Rare names lead unknown words by their prior, and other phrases lead them by as much as ever."""


def costs_for(expected: Expectation) -> Costs:
    if expected.task is RecognitionTask.CHOICE and PhraseKind.RARE_NAME in expected.beginnings:
        return _CHOICE_AMONG_RARE_NAMES
    return _COSTS[expected.task]


def is_clear_answer(match: Match | None) -> bool:
    """Whether the fast model's result stands. A command always goes to the larger model."""
    if match is None or match.is_command:
        return False
    often_hallucinated = PRIORS.of(match.kinds, woken=False) <= _OFTEN_HALLUCINATED
    return match.probability >= (_CLEAR_IF_OFTEN_HALLUCINATED if often_hallucinated else _CLEAR)
