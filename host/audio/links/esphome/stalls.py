"""Whether the microphone's sound is late, and whether all of it came in the end.

linux-voice-assistant sends all that a stall held up. The firmware keeps half a second, and drops
the rest, so its sound stays late by what is missing.
"""

import math

from host.audio.links.lags import STALL_LAG, RecentLags

_RECOVERED_LAG = 0.15  # Seconds over the usual lag within which a stall is over.
_STEADY_FOR = 0.4  # Seconds for which sound must come at its own pace, to be all that there is.
_CATCHING_UP = 0.1  # Seconds by which the lag changes when it does not.


class StallTracker:
    def __init__(self) -> None:
        self._lags = RecentLags()
        """Of the chunks that came in good time."""
        self._steady_since, self._steady_lag = 0.0, math.inf
        self.is_stalled = False

    def record_arrival(self, now: float, seconds: float) -> bool:
        """A chunk of that length has come. Returns whether it shows that sound was lost."""
        lag = self._lags.measure(now, seconds)
        late = self._lags.excess(lag)
        self.is_stalled = late > (_RECOVERED_LAG if self.is_stalled else STALL_LAG)
        if self.is_stalled and abs(lag - self._steady_lag) > _CATCHING_UP:
            self._steady_since, self._steady_lag = now, lag
        if is_lost := self.is_stalled and now > self._steady_since + _STEADY_FOR:
            self.is_stalled = False
            self._lags.clear()
        if not self.is_stalled:
            self._steady_lag = math.inf
            self._lags.keep(now, lag)
        return is_lost
