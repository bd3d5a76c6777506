"""Remove the constant that some microphones add to every sample. It would pass for loud noise."""

from collections import deque

import numpy as np

from host.audio.samples import Samples, frames, silence

_BLOCK = 512
"""Samples: 32 ms, over which the mean of speech is near zero."""
_WINDOW = 16
"""Blocks whose means give the offset: half a second."""
_MIN_BLOCKS = 8
"""Blocks. Fewer can agree by chance."""
_NEGLIGIBLE = 1e-4
"""Of full scale: -80 dB, below the level at which speech is detected."""
_MIN_CHANGE = 2.0
"""Interquartile ranges of the means. A smaller change is rumble or speech."""
_INITIAL_THRESHOLD = 4.0
"""Standard deviations from zero at which the first sound is taken for an offset at once."""
_MIN_PIECE = 128
"""Samples: 8 ms. A shorter piece of any wave can look constant."""
_MUTED = 2e-5
"""Of full scale: under one step of 16-bit sound."""


class DcRemover:
    """Unlike a high-pass filter, it leaves sound with no offset as it is, and zeros as zeros."""

    def __init__(self) -> None:
        self._offset = 0.0
        self._means: deque[float] = deque(maxlen=_WINDOW)
        self._unmeasured = silence(0)

    def remove(self, samples: Samples) -> Samples:
        """Takes a stream in pieces of any length, and holds nothing back."""
        step = _BLOCK * _WINDOW
        pieces = [self._remove(samples[at : at + step]) for at in range(0, len(samples), step)]
        return np.concatenate(pieces) if pieces else samples

    def _remove(self, piece: Samples) -> Samples:
        self._measure(piece)
        if not self._offset:
            return piece
        # A muted stretch has no offset. A lone zero is only a wave that crosses it.
        zero = np.abs(piece) < _MUTED
        muted = zero & (np.roll(zero, 1) | np.roll(zero, -1))
        return np.where(muted, piece, piece - self._offset)

    def _measure(self, piece: Samples) -> None:
        waiting = np.append(self._unmeasured, piece)
        blocks = frames(waiting, _BLOCK)
        self._unmeasured = waiting[blocks.size :]
        self._means.extend(float(each.mean()) for each in blocks if np.abs(each).max() >= _MUTED)
        if (count := len(self._means)) < _MIN_BLOCKS:
            self._estimate_early(piece)
        elif len(blocks):
            means = sorted(self._means)
            low, middle, high = (means[count * quarter // 4] for quarter in (1, 2, 3))
            if abs(middle - self._offset) > max(_NEGLIGIBLE, _MIN_CHANGE * (high - low)):
                self._offset = middle if abs(middle) > _NEGLIGIBLE else 0.0

    def _estimate_early(self, piece: Samples) -> None:
        """Until there are blocks enough. An offset that went only then would go with a click."""
        if len(piece) < _MIN_PIECE:
            return
        mean = float(piece.mean())
        if abs(mean) > max(_NEGLIGIBLE, _INITIAL_THRESHOLD * float(piece.std())):
            self._offset = mean
        elif abs(mean) < abs(mean - self._offset):
            self._offset = 0.0
