"""Whisper as the host's recogniser."""

from typing import TypeVar

import numpy as np

from host.audio.pitch import usual_pitch
from host.audio.samples import RATE, Samples
from host.hearing.expectation import Expectation, Urgency
from host.hearing.matching import best_match, expects_answer
from host.hearing.recognisers.whisper.coverage import Coverage
from host.hearing.recognisers.whisper.model import WhisperModel
from host.hearing.recognisers.whisper.priors import is_clear_answer
from host.hearing.recognisers.whisper.quick import QuickSearch, WakeSearch
from host.hearing.recognisers.whisper.search import Search
from host.hearing.utterance import Hypothesis

S = TypeVar("S", bound=Search)

_PEAK = 0.3  # Of full scale. Every segment is normalised to it.
_QUIETEST_PEAK = 1e-4  # So that silence is not amplified without limit.
_LONGEST_FOR_FAST_MODEL = 2.2  # Seconds. Longer speech is seldom a bare answer.
_CHILD_PITCH = (205, 270)  # Hertz, between which the warp grows. Most adults are under the first.
_MOST_WARP = 1.15  # About how much shorter an eight-year-old's vocal tract is than a woman's.


class Whisper:
    def __init__(self, model: WhisperModel, fast_model: WhisperModel | None = None) -> None:
        """The fast model decodes short answers first, and filters the talk of an idle room."""
        self._model, self._fast_model = model, fast_model

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Hypothesis, ...]:
        fast_model, sound = self._fast_model, _normalised(samples)
        warp = _warp(sound)

        def search(kind: type[S], model: WhisperModel) -> S:
            tree = model.encode(sound, warp)
            return kind(tree, model.tokens, expected, Coverage(sound, expected))

        if fast_model and expected.urgency is Urgency.IDLE:
            if not search(WakeSearch, fast_model).finds_call():
                return ()
        elif (
            fast_model
            and len(samples) / RATE <= _LONGEST_FOR_FAST_MODEL
            and expects_answer(expected)
        ):
            hypotheses = search(QuickSearch, fast_model).run()
            if is_clear_answer(best_match(hypotheses, expected)):
                return hypotheses
        return search(Search, self._model).run()


def _normalised(samples: Samples) -> Samples:
    return samples * (_PEAK / max(float(np.abs(samples).max()), _QUIETEST_PEAK))


def _warp(samples: Samples) -> float:
    """Vocal tract length normalisation: Whisper hears a child better with the formants lowered."""
    return round(float(np.interp(usual_pitch(samples) or 0.0, _CHILD_PITCH, (1, _MOST_WARP))), 2)
