"""How far the wall clock is ahead of the sound that has come from a network device."""

from collections import deque
from collections.abc import Iterator

STALL_LAG = 0.4
"""Seconds over the usual lag that are waited out. More is a stall."""
_WINDOW = 10.0
"""Seconds of arrivals from which the usual lag is known."""
_MOST_ARRIVALS = 1000
"""In the window, however small a device's chunks are."""


class RecentLags:
    """It yields those that were kept, in seconds."""

    def __init__(self) -> None:
        self._received = 0.0
        self._kept: deque[tuple[float, float]] = deque(maxlen=_MOST_ARRIVALS)
        """When each chunk came, and its lag."""

    def __iter__(self) -> Iterator[float]:
        return (lag for _, lag in self._kept)

    @property
    def last(self) -> float:
        return self._kept[-1][1]

    def measure(self, now: float, seconds: float) -> float:
        """A chunk of that length has come. Returns its lag."""
        self._received += seconds
        return now - self._received

    def excess(self, lag: float) -> float:
        """Over the usual lag, which is the least that was kept."""
        return lag - min(self, default=lag)

    def keep(self, now: float, lag: float) -> None:
        self._kept.append((now, lag))
        while self._kept[0][0] < now - _WINDOW:
            self._kept.popleft()

    def clear(self) -> None:
        self._kept.clear()
