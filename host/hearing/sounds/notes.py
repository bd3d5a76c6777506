"""Time the longest unbroken note, sung or hummed."""

import numpy as np

from host.audio.samples import RATE, silence
from host.hearing import frames
from host.hearing.frames import Frame

_MIN_PERIOD = RATE // 900
"""Samples in a period of the highest voice, 900 Hz."""
_MAX_PERIOD = RATE // 75
"""Samples in a period of the lowest, 75 Hz. Mains hum is lower."""
_MIN_CORRELATION = 0.6
"""Normalised autocorrelation over which a frame is voiced."""
_MIN_LEVEL_DB = -52.0
"""dBFS. A quieter frame is room noise."""
_MAX_GAP = frames.count(0.25)
"""Unvoiced frames that end a note: time for a breath."""


class Notes:
    def __init__(self) -> None:
        self.longest = 0.0
        self._previous = silence(frames.SECONDS)
        self._began = 0.0
        self._gap = _MAX_GAP

    def hear(self, frame: Frame) -> None:
        window, self._previous = np.append(self._previous, frame.samples), frame.samples
        correlation = np.fft.irfft(
            np.abs(np.fft.rfft(window - window.mean(), 2 * len(window))) ** 2
        )
        # Rumble also correlates at short lags, but its correlation never dips below zero.
        period = _MIN_PERIOD + int(correlation[_MIN_PERIOD:_MAX_PERIOD].argmax())
        voiced = (
            correlation[period] > _MIN_CORRELATION * correlation[0]
            and correlation[:period].min() < 0
        )
        if not voiced or frame.level < _MIN_LEVEL_DB or frame.own:
            self._gap += 1
            return
        if self._gap >= _MAX_GAP:
            self._began = frame.start
        self._gap = 0
        self.longest = max(self.longest, frame.end - self._began)
