"""Take the host's own sound out of what the microphone hears, and know when that fails."""

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from host.hearing import frames
from host.sound import RATE, Samples, decibels

_BLOCK = RATE // 100
"""WebRTC works on 10 ms at a time."""
_AUDIBLE = -36.0
"""Decibels at which the host is talking or sounding. The sand is quieter."""
_ECHO = frames.count(0.6)
_MOSTLY_REMOVED = 15.0
"""Decibels. Where the canceller took this much of a frame, what is left is its leavings."""
_MEMORY, _LONGEST_DELAY = frames.count(6.0), frames.count(1.6)
_RINGS = frames.count(0.4)
_LEAKS, _HOLDS = 0.6, 0.3
"""How closely the cleaned sound follows the host's, when cancelling has failed or recovered."""


class Echo:
    def __init__(self) -> None:
        self._canceller = EchoCanceller(RATE)
        self._waiting = np.zeros((0, 2), np.float32)
        self._cleaned = np.zeros((0, 3), np.float32)
        self._levels: deque[list[float]] = deque(maxlen=_MEMORY)
        self._count = 0
        self.leak: int | None = None
        """While cancelling fails, the echo's delay in frames. Host and players then take turns."""

    def remove(self, heard: Samples, played: Samples) -> list[tuple[Samples, bool]]:
        """Whole frames of cleaned sound, each with whether the host could account for it."""
        both = np.concatenate([self._waiting, np.stack([heard, played], axis=1)])
        whole = len(both) // _BLOCK * _BLOCK
        self._waiting = both[whole:]
        parts = [self._cleaned]
        for block in both[:whole].reshape(-1, _BLOCK, 2):
            clean = self._canceller.process(block[:, 0].copy(), block[:, 1].copy())
            parts.append(np.column_stack([block, clean]))
        ready = np.concatenate(parts)
        whole = len(ready) // frames.SIZE * frames.SIZE
        self._cleaned = ready[whole:]
        return [
            (f[:, 2].copy(), self._is_own(f)) for f in ready[:whole].reshape(-1, frames.SIZE, 3)
        ]

    def _is_own(self, frame: Samples) -> bool:
        self._levels.append(decibels(frame.T.ravel(), frames.SIZE).tolist())
        self._count += 1
        played = [levels[1] for levels in self._levels]
        if max(played[-_LONGEST_DELAY - _RINGS :]) < _AUDIBLE:
            return False
        if self._count % 4 == 0:
            self._look_for_leak()
        if self.leak is not None:
            return max(played[-self.leak - _RINGS :]) >= _AUDIBLE
        heard, _, clean = self._levels[-1]
        return max(played[-_ECHO:]) >= _AUDIBLE and heard - clean > _MOSTLY_REMOVED

    def _look_for_leak(self) -> None:
        levels = np.array(self._levels)
        heard, played, clean = 10 ** (levels.T / 20)
        if (levels[:, 1] >= _AUDIBLE).sum() < frames.count(1.0):
            return
        swing, given = clean - clean.mean(), played - played.mean()
        follows = np.correlate(swing, given, "full")[len(swing) - 1 :][:_LONGEST_DELAY]
        follows /= np.linalg.norm(swing) * np.linalg.norm(given) + 1e-12
        survives = np.linalg.norm(clean) > 0.25 * np.linalg.norm(heard)
        if follows.max() > _LEAKS and survives:
            self.leak = int(follows.argmax())
        elif follows.max() < _HOLDS or not survives:
            self.leak = None
