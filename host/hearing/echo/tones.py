"""When the echo is that of a tone, such as a chime, a pawn's steps or the fanfare.

A tone tries a filter at a few frequencies only. While it lasts the filter wanders at all the
others, and yet seems to do better than ever. The next sentence would then get through.
"""

from collections import deque
from itertools import islice

import numpy as np

from host.audio.samples import Samples
from host.hearing import frames
from host.hearing.echo.delay import MAX_DELAY_FRAMES

_MAX_FLATNESS = 10 ** (-60 / 10)
"""A spectrum's median power over its mean. Speech has -55 dB or more, and a tone about -100."""
_BANDS = (slice(None), slice(frames.SIZE // 4))
"""The whole spectrum, and the half under 4 kHz, in which the sand does not hide a tick."""
_MARGIN_FRAMES = 3
"""Around a tone, for its onset, its reverberation and the error in the delay."""
_WINDOW = np.hanning(frames.SIZE)


class ToneTracker:
    def __init__(self) -> None:
        self._is_tone: deque[bool] = deque(maxlen=MAX_DELAY_FRAMES + _MARGIN_FRAMES + 1)
        """Of each frame that was played, the newest first."""

    def add(self, played: Samples) -> None:
        power = np.abs(np.fft.rfft(played * _WINDOW)) ** 2
        bands = (power[band] for band in _BANDS)
        self._is_tone.appendleft(any(np.median(p) < _MAX_FLATNESS * p.mean() for p in bands))

    def is_heard(self, delay_frames: int) -> bool:
        first = max(0, delay_frames - _MARGIN_FRAMES)
        return any(islice(self._is_tone, first, delay_frames + _MARGIN_FRAMES + 1))
