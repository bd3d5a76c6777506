"""Time the longest unbroken note, sung or hummed."""

import numpy as np

from host.hearing import frames
from host.hearing.frames import Frame
from host.sound import RATE, silence

_HIGHEST, _LOWEST = RATE // 900, RATE // 75
"""The periods of a voice, in samples. Mains hum is lower."""
_PERIODIC = 0.6
_QUIETEST = -52.0
_BREATH = frames.count(0.25)


class Notes:
    def __init__(self) -> None:
        self.longest = 0.0
        self._previous = silence(frames.SECONDS)
        self._began = 0.0
        self._gap = _BREATH

    def hear(self, frame: Frame) -> None:
        window, self._previous = np.append(self._previous, frame.samples), frame.samples
        likeness = np.fft.irfft(np.abs(np.fft.rfft(window - window.mean(), 2 * len(window))) ** 2)
        # A rumble is also like itself a moment later, but never unlike itself on the way.
        period = _HIGHEST + int(likeness[_HIGHEST:_LOWEST].argmax())
        pitched = likeness[period] > _PERIODIC * likeness[0] and likeness[:period].min() < 0
        if not pitched or frame.level < _QUIETEST or frame.own:
            self._gap += 1
            return
        if self._gap >= _BREATH:
            self._began = frame.start
        self._gap = 0
        self.longest = max(self.longest, frame.end - self._began)
