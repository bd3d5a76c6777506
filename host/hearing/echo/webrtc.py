"""WebRTC's echo canceller, fed with frames of our size."""

import numpy as np
from pywebrtc_audio import EchoCanceller

from host.audio.samples import RATE, Samples
from host.hearing import frames

_BLOCK = RATE // 100
"""Samples. WebRTC works on 10 ms at a time."""


class WebRtcCanceller:
    def __init__(self) -> None:
        self._canceller = EchoCanceller(RATE)
        self._input = np.zeros((0, 2), np.float32)
        self._output = np.zeros(_BLOCK, np.float32)

    def clean(self, frame: Samples) -> Samples:
        """Its columns are what was heard and what was played. The result is one block late."""
        waiting = np.concatenate([self._input, frame])
        whole = len(waiting) // _BLOCK * _BLOCK
        blocks = waiting[:whole].reshape(-1, _BLOCK, 2)
        done = [self._canceller.process(each[:, 0].copy(), each[:, 1].copy()) for each in blocks]
        ready = np.concatenate([self._output, *done])
        self._input, self._output = waiting[whole:], ready[frames.SIZE :]
        return ready[: frames.SIZE]
