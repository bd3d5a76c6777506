"""Whisper as the host's recogniser."""

import numpy as np

from host.audio.samples import Samples
from host.hearing.expectation import Expectation, Urgency
from host.hearing.matching import best_match, expects_answer
from host.hearing.recognisers.whisper.coverage import Coverage
from host.hearing.recognisers.whisper.model import WhisperModel
from host.hearing.recognisers.whisper.priors import is_clear_answer
from host.hearing.recognisers.whisper.search import QuickSearch, Search, WakeSearch
from host.hearing.utterance import Hypothesis

_PEAK = 0.3  # Of full scale. Every segment is normalised to it.
_QUIETEST_PEAK = 1e-4  # So that silence is not amplified without limit.
_LONGEST_FOR_FAST_MODEL = 2.2  # Seconds. Longer speech is seldom a bare answer.


class Whisper:
    def __init__(self, model: WhisperModel, fast_model: WhisperModel | None = None) -> None:
        """The fast model decodes short answers first, and filters the talk of an idle room."""
        self._model, self._fast_model = model, fast_model

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Hypothesis, ...]:
        normalised = samples * (_PEAK / max(float(np.abs(samples).max()), _QUIETEST_PEAK))
        coverage, fast_model = Coverage(normalised, expected), self._fast_model
        is_short = coverage.seconds <= _LONGEST_FOR_FAST_MODEL

        def decode(search: type[Search], model: WhisperModel) -> tuple[Hypothesis, ...]:
            return search(model.encode(normalised), model.tokens, expected, coverage).run()

        if fast_model and expected.urgency is Urgency.IDLE:
            if not decode(WakeSearch, fast_model):
                return ()
        elif fast_model and is_short and expects_answer(expected):
            hypotheses = decode(QuickSearch, fast_model)
            if is_clear_answer(best_match(hypotheses, expected)):
                return hypotheses
        return decode(Search, self._model)
