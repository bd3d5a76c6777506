"""When to send a satellite its sound, so that a network's stalls do not pile up in its speaker.

A satellite plays all that it is sent, in order. Whatever is sent late makes everything after it
as late, and the host's echo with it.
"""

import math
from collections import deque

from host.audio.links.lags import STALL_LAG, RecentLags

_MAX_EXTRA_LATENCY = 0.1
"""Seconds of extra latency that are kept once the network has recovered."""
_TOLERANCE = 0.05
"""Seconds of extra lag that are ordinary jitter."""
_ORDINARY_CHUNKS = 150
"""Chunks from which the jitter is known: about 10 s."""
_JITTER_MARGIN = 1.5
"""The factor on the range of the middle 80% of lags, which leaves out stalls but also the tails."""
_MIN_PREBUFFER = 0.02
"""Seconds of sound that are sent beforehand over the best of networks."""
_MAX_PREBUFFER = 0.1
"""Seconds. Every reply is later by this much."""


class JitterTracker:
    def __init__(self) -> None:
        self._lags = RecentLags()
        self._ordinary_lags: deque[float] = deque(maxlen=_ORDINARY_CHUNKS)
        """Of the last chunks that were answered."""
        self._playout_lag = -math.inf
        """The lag at which the speaker now plays."""
        self.is_stalled = False
        """Whether the last chunk came too late to be answered."""

    def record_arrival(self, now: float, seconds: float) -> None:
        """A chunk of that length has come."""
        lag = self._lags.measure(now, seconds)
        if self.is_stalled and lag > self._lags.last - seconds / 2:
            # The chunks that were held up have all come.
            self.is_stalled, self._playout_lag = False, lag
            self._lags.clear()
        elif lag > self._playout_lag + _TOLERANCE:
            self.is_stalled |= self._lags.excess(lag) > STALL_LAG
        if not self.is_stalled:
            self._playout_lag = max(self._playout_lag, lag)
            self._ordinary_lags.append(lag)
        self._lags.keep(now, lag)

    def restart(self) -> float:
        """The speaker has nothing left to play. Returns the seconds of silence to send first.

        Each time that it runs dry, the echo's delay jumps. So there must be enough for a chunk that
        is as late as any, and as late again on its way back, which cannot be seen from here.
        """
        self._playout_lag = self._lags.last
        lags = sorted(self._ordinary_lags)
        earliest, latest = lags[len(lags) // 10], lags[-1 - len(lags) // 10]
        prebuffer = (latest - self._playout_lag) + _JITTER_MARGIN * (latest - earliest)
        return min(max(prebuffer, _MIN_PREBUFFER), _MAX_PREBUFFER)

    def skip_silence(self, seconds: float) -> bool:
        """Leave out this much silence, if the speaker is so far behind. Returns whether it is."""
        if skipped := self._playout_lag - max(self._lags) > max(_MAX_EXTRA_LATENCY, seconds):
            self._playout_lag -= seconds
        return skipped
