"""Whisper as the host's recogniser."""

from pathlib import Path

import numpy as np

from host.hearing.whisper.model import Model
from host.hearing.whisper.search import Search
from host.sound import RATE, Samples
from host.speech import Expectation, Guess

_PEAK = 0.3


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._model = Model(folder)

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Guess, ...]:
        levelled = samples * (_PEAK / max(float(np.abs(samples).max()), 1e-4))
        tree = self._model.listen(levelled)
        return Search(tree, self._model.tokens, expected, len(samples) / RATE).run()
