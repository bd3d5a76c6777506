"""Whether the microphone's sound is late, and whether all of it came in the end.

linux-voice-assistant sends all that a stall held up. The firmware keeps half a second, and drops
the rest, so its sound stays late by what is missing.
"""

import math
from collections import deque

_WINDOW = 10.0  # Seconds of arrivals from which the usual lag is known.
_STALL_LAG = 0.4  # Seconds over the usual lag from which the sound is stalled,
_RECOVERED_LAG = 0.15  # and within which it has caught up.
_STEADY_FOR = 0.4  # Seconds for which sound must come at its own pace, to be all that there is.
_CATCHING_UP = 0.1  # Seconds by which the lag changes when it does not.


class StallTracker:
    def __init__(self) -> None:
        self._received = 0.0
        self._lags: deque[tuple[float, float]] = deque()
        """When each recent chunk came in good time, and how far it was behind the clock."""
        self._steady_since, self._steady_lag = 0.0, math.inf
        self.is_stalled = False

    def record_arrival(self, now: float, seconds: float) -> bool:
        """A chunk of that length has come. Returns whether it shows that sound was lost."""
        self._received += seconds
        lag = now - self._received
        late = lag - min((each for _, each in self._lags), default=lag)
        self.is_stalled = late > (_RECOVERED_LAG if self.is_stalled else _STALL_LAG)
        if self.is_stalled and abs(lag - self._steady_lag) > _CATCHING_UP:
            self._steady_since, self._steady_lag = now, lag
        if is_lost := self.is_stalled and now > self._steady_since + _STEADY_FOR:
            self.is_stalled = False
            self._lags.clear()
        if not self.is_stalled:
            self._steady_lag = math.inf
            self._lags.append((now, lag))
            while self._lags[0][0] < now - _WINDOW or len(self._lags) > 100 * _WINDOW:
                self._lags.popleft()
        return is_lost
