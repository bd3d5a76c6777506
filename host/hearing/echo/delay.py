"""Estimate the delay from speaker to microphone, by cross-correlating their envelopes."""

from collections import deque

import numpy as np

from host.hearing import frames

SILENT_DB = -80.0
"""dBFS at or under which a frame holds no sound."""
MAX_DELAY_FRAMES = frames.count(1.6)
"""The longest delay that is searched for."""
_WINDOW_FRAMES = frames.count(6.0)
"""Frames that are correlated: a few sentences."""
_ASSUMED_FRAMES = frames.count(0.3)
"""The delay until one is measured: that of a Bluetooth speaker."""
_MIN_CORRELATION = 0.5
"""Normalised. A lower peak leaves the estimate as it was."""


class DelayEstimator:
    def __init__(self) -> None:
        self._heard: deque[float] = deque([SILENT_DB] * _WINDOW_FRAMES, _WINDOW_FRAMES)
        self._played: deque[float] = deque([SILENT_DB] * _WINDOW_FRAMES, _WINDOW_FRAMES)
        self.frames = _ASSUMED_FRAMES
        self.is_measured = False

    def add(self, heard_db: float, played_db: float) -> None:
        """The levels of the next frame."""
        self._heard.append(heard_db)
        self._played.append(played_db)

    def played_levels(self, count: int) -> list[float]:
        """dBFS of the last frames, the oldest first."""
        return list(self._played)[-count:]

    def estimate(self) -> None:
        heard, played = (10 ** (np.array(levels) / 40) for levels in (self._heard, self._played))
        heard, played = heard - heard.mean(), played - played.mean()
        by_lag = np.correlate(heard, played, "full")[_WINDOW_FRAMES - 1 :][:MAX_DELAY_FRAMES]
        if by_lag.max() > _MIN_CORRELATION * np.linalg.norm(heard) * np.linalg.norm(played):
            self.frames, self.is_measured = int(by_lag.argmax()), True
