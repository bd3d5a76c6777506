"""Log a PortAudio stream's dropouts, and notice when it lags, has ended or is lost."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from host.base.errors import Trouble

_log = logging.getLogger(__name__)

_INTERVAL = 0.1
"""Seconds between checks."""
_STALLED_CHECKS = 20
"""Checks with no new block. They are counted, not timed: a busy machine holds both threads up."""
_SUSPEND_GAP = 3.0
"""Seconds between two checks that show that the computer was suspended."""
_MAX_RESTARTS = 10
"""In a row. On an overloaded machine, about one start in four fails."""
_STABLE_BLOCKS = 100
"""Blocks of 10 ms after which a restart has worked."""
_MAX_LAG = 0.05
"""Seconds by which the microphone's sound may come later than it once did,"""
_LAG_BLOCKS = 50
"""in so many blocks running."""


class StreamMonitor:
    def __init__(self, interval: float = _INTERVAL, suspend_gap: float = _SUSPEND_GAP) -> None:
        self._interval, self._suspend_gap = interval, suspend_gap
        self.blocks = 0
        self._underflows = self._overflows = 0
        self._logged = (0, 0)
        self._restarts = self._started_at = 0
        self._finished = threading.Event()
        self._has_dropped_out, self._lowest_latency = False, math.inf
        self._latencies: deque[float] = deque(maxlen=_LAG_BLOCKS)

    @property
    def is_lagging(self) -> bool:
        """In a dropout a sound server goes on recording, and a duplex stream never catches up.

        Every answer is then heard that much later, until the stream is opened again.
        """
        latest = min(self._latencies.copy(), default=0.0)
        return self._has_dropped_out and latest > self._lowest_latency + _MAX_LAG

    def count(self, times: Any = None, status: Any = None) -> None:
        """For the audio callback, with PortAudio's time stamps and flags."""
        self.blocks += 1
        # The time of recording is 0 where the system does not give it.
        if times and times.inputBufferAdcTime:
            self._latencies.append(latency := times.currentTime - times.inputBufferAdcTime)
            self._lowest_latency = min(self._lowest_latency, latency)
        if status:
            self._has_dropped_out = True
            self._underflows += status.output_underflow
            self._overflows += status.input_overflow

    def finished(self) -> None:
        """For PortAudio to call as the stream ends."""
        self._finished.set()

    def needs_restart(
        self, stream: Any, done: Callable[[], bool], try_pause: Callable[[], bool]
    ) -> bool:
        """Watch until `done`, or until a new stream is worth a try. Raises Trouble if it is lost.

        One that lags goes on until `try_pause` succeeds.

        PortAudio ends a sound stream if ALSA cannot give its delay. ALSA's PulseAudio plug-in
        cannot, from each start or underrun until the server's first timing report, and on a busy
        machine PortAudio asks before that. The device is then still there.
        """
        idle, seen, checked = 0, self._started_at, time.time()
        while not done():
            self._finished.wait(self._interval)
            self._log_dropouts()
            # Of the two clocks, only the wall's runs on while a lid is closed.
            if time.time() > checked + self._suspend_gap:
                raise Trouble("computer-was-asleep")
            idle, seen = idle + 1 if self.blocks == seen else 0, self.blocks
            active = stream.active
            if self._finished.is_set():
                self._restarts = (
                    1 if seen >= self._started_at + _STABLE_BLOCKS else self._restarts + 1
                )
                if self._restarts > _MAX_RESTARTS:
                    raise Trouble("sound-device-stopped")
                _log.warning("Sound dropout: the stream ended by itself, and is opened again")
                return True
            if not active or idle >= _STALLED_CHECKS:
                raise Trouble("sound-device-stopped")
            if self.is_lagging and try_pause():
                _log.info("The microphone has fallen behind, and its stream is opened again")
                return True
            checked = time.time()
        return False

    def restarting(self) -> None:
        """The old stream is closed, and the new one has not been started."""
        self._started_at = self.blocks
        self._has_dropped_out, self._lowest_latency = False, math.inf
        self._latencies.clear()
        self._finished.clear()

    def _log_dropouts(self) -> None:
        counts = (self._underflows, self._overflows)
        if counts != self._logged:
            new = (now - before for now, before in zip(counts, self._logged, strict=True))
            _log.warning("Sound dropout: %d output underflows, %d input overflows", *new)
            self._logged = counts
