"""What a transcript costs for leaving speech out.

Words have a cost, so in noise skipping would win. Whisper is also apt to begin in the middle.
"""

import numpy as np

from host.audio.samples import RATE, Samples, decibels
from host.hearing.expectation import Expectation, Urgency
from host.hearing.utterance import Word

_COST = 4.0  # Nats for each second beyond these three.
_LEADING_SECONDS = 0.9  # That a segment may run before its first word,
_TRAILING_SECONDS = 1.3  # and after the start of its last.
_LOUD_BETWEEN = 0.7  # Seconds of loud sound from the start of one word to that of the next.
_STEP = 0.02  # Seconds over which the level is taken.
_PEAK_PERCENTILE = 95
_LOUD_RANGE = 9.0  # Decibels under that, which talk behind a player seldom reaches.


class Coverage:
    def __init__(self, samples: Samples, expected: Expectation) -> None:
        self.seconds = len(samples) / RATE
        levels = decibels(samples, round(_STEP * RATE))
        self._loud_until = [0.0]
        if expected.urgency is Urgency.ATTEMPT and len(levels):
            is_loud = levels > np.percentile(levels, _PEAK_PERCENTILE) - _LOUD_RANGE
            self._loud_until += (np.cumsum(is_loud) * _STEP).tolist()

    def at_the_edges(self, words: tuple[Word, ...]) -> float:
        first, last = (words[0].start, words[-1].start + words[-1].span) if words else (0.0, 0.0)
        trailing = max(0.0, self.seconds - last - _TRAILING_SECONDS)
        return _COST * (trailing + max(0.0, first - _LEADING_SECONDS))

    def before(self, start: float, words: tuple[Word, ...]) -> float:
        """Of going on from these words with one that starts then. Nothing but in an attempt."""
        reached = max((word.start + word.span for word in words), default=0.0)
        return _COST * max(0.0, self._loud(start) - self._loud(reached) - _LOUD_BETWEEN)

    def _loud(self, until: float) -> float:
        return self._loud_until[min(round(until / _STEP), len(self._loud_until) - 1)]
