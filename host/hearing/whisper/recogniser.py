"""Whisper as the host's recogniser."""

import numpy as np

from host.hearing.whisper.model import Model
from host.hearing.whisper.search import Glance, Search, Sift
from host.sound import RATE, Samples
from host.speech import Expectation, Guess, Urgency, Utterance

_PEAK = 0.3
_LONGEST_GLANCE = 2.2
"""Seconds."""


class Whisper:
    def __init__(self, model: Model, scout: Model | None = None) -> None:
        """The scout is a quicker model, which takes plain answers and sifts an idle room's talk."""
        self._model, self._scout = model, scout

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Guess, ...]:
        levelled = samples * (_PEAK / max(float(np.abs(samples).max()), 1e-4))
        seconds, scout = len(samples) / RATE, self._scout
        if scout and expected.urgency is Urgency.IDLE:
            if not Sift(scout.listen(levelled), scout.tokens, expected, seconds).run():
                return ()
        elif scout and expected.plain and seconds <= _LONGEST_GLANCE:
            guesses = Glance(scout.listen(levelled), scout.tokens, expected, seconds).run()
            if expected.plain(Utterance(guesses)):
                return guesses
        return Search(self._model.listen(levelled), self._model.tokens, expected, seconds).run()
