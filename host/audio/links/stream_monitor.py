"""Log a PortAudio stream's dropouts, and notice when it has ended or is lost."""

import logging
import threading
import time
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


class StreamMonitor:
    def __init__(self, interval: float = _INTERVAL, suspend_gap: float = _SUSPEND_GAP) -> None:
        self._interval, self._suspend_gap = interval, suspend_gap
        self.blocks = 0
        self._underflows = self._overflows = 0
        self._logged = (0, 0)
        self._restarts = self._started_at = 0
        self._finished = threading.Event()

    def count(self, status: Any = None) -> None:
        """For the audio callback, with PortAudio's flags."""
        self.blocks += 1
        if status:
            self._underflows += status.output_underflow
            self._overflows += status.input_overflow

    def finished(self) -> None:
        """For PortAudio to call as the stream ends."""
        self._finished.set()

    def ends_by_itself(self, stream: Any, done: Callable[[], bool]) -> bool:
        """Watch until `done`, or until a new stream is worth a try. Raises Trouble if it is lost.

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
                return True
            if not active or idle >= _STALLED_CHECKS:
                raise Trouble("sound-device-stopped")
            checked = time.time()
        return False

    def restarting(self) -> None:
        """The old stream is closed, and the new one has not been started."""
        _log.warning("Sound dropout: the stream ended by itself, and is opened again")
        self._started_at = self.blocks
        self._finished.clear()

    def _log_dropouts(self) -> None:
        counts = (self._underflows, self._overflows)
        if counts != self._logged:
            new = (now - before for now, before in zip(counts, self._logged, strict=True))
            _log.warning("Sound dropout: %d output underflows, %d input overflows", *new)
            self._logged = counts
