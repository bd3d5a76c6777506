"""When to send a satellite its sound, so that a network's stalls do not pile up in its speaker.

A satellite plays all that it is sent, in order. Whatever is sent late makes everything after it
as late, and the host's echo with it.
"""

import math
from collections import deque

_MEMORY = 10.0
_STALL, _SLACK, _SLIGHT = 0.4, 0.1, 0.05
"""Seconds: the most lateness that is waited out, and the most that is kept once it has passed."""


class Timetable:
    def __init__(self) -> None:
        self._received = 0.0
        self._lags: deque[tuple[float, float]] = deque()
        """When each recent chunk came, and how far the wall clock was then ahead of the sound."""
        self._due = -math.inf
        """The lag at which the speaker now plays."""
        self.is_stalled = False
        """Whether the last chunk came too late to be answered."""

    def note(self, now: float, seconds: float) -> None:
        """A chunk of that length has come."""
        self._received += seconds
        lag = now - self._received
        if self.is_stalled and lag > self._lags[-1][1] - seconds / 2:
            # The chunks that were held up have all come.
            self.is_stalled, self._due = False, lag
            self._lags.clear()
        elif self._lags and lag > self._due + _SLIGHT:
            self.is_stalled |= lag > min(each for _, each in self._lags) + _STALL
        if not self.is_stalled:
            self._due = max(self._due, lag)
        self._lags.append((now, lag))
        while self._lags[0][0] < now - _MEMORY or len(self._lags) > 100 * _MEMORY:
            self._lags.popleft()

    def restart(self) -> None:
        """The speaker has nothing left to play."""
        self._due = self._lags[-1][1]

    def spares(self, seconds: float) -> bool:
        """Whether the speaker is so far behind that this much silence is best left out."""
        if spared := self._due - max(lag for _, lag in self._lags) > max(_SLACK, seconds):
            self._due -= seconds
        return spared
