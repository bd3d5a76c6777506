"""Keep a PortAudio stream running, log its dropouts, and notice when it is lost."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from host.errors import Trouble
from host.patience import within

_log = logging.getLogger(__name__)

_INTERVAL = 0.1
"""Seconds between checks."""
_STALLED = 20
"""Checks with no new block. They are counted, not timed: a busy machine holds both threads up."""
_ASLEEP = 3.0
"""Seconds between two checks that show that the computer was suspended."""
_MOST_RESTARTS = 10
"""In a row. On an overloaded machine, about one start in four fails."""
_STEADY = 100
"""Blocks of 10 ms after which a restart has worked."""
_RESTARTS_IN = 3.0
"""Seconds. When its sound server dies, PortAudio may wait for ever."""
_STOPPED = "the sound device has stopped"


class StreamMonitor:
    def __init__(self) -> None:
        self.blocks = 0
        self._underflows = self._overflows = 0
        self._logged = (0, 0)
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

    def watch(self, stream: Any, done: Callable[[], bool], on_restart: Callable[[], None]) -> None:
        """Until `done`. Raises Trouble if the stream is lost.

        PortAudio ends a sound stream if ALSA cannot give its delay. ALSA's PulseAudio plug-in
        cannot, from each start or underrun until the server's first timing report, and on a busy
        machine PortAudio asks before that. The device is still there, so it is started again.
        """
        restarts = idle = seen = started_at = 0
        checked = time.time()
        while not done():
            self._finished.wait(_INTERVAL)
            self._log_dropouts()
            # Of the two clocks, only the wall's runs on while a lid is closed.
            if time.time() > checked + _ASLEEP:
                raise Trouble("the computer was asleep")
            idle, seen = idle + 1 if self.blocks == seen else 0, self.blocks
            active = stream.active
            if self._finished.is_set():
                restarts = 1 if seen >= started_at + _STEADY else restarts + 1
                if restarts > _MOST_RESTARTS:
                    raise Trouble(_STOPPED)
                on_restart()
                self._restart(stream)
                idle, started_at = 0, seen
            elif not active or idle >= _STALLED:
                raise Trouble(_STOPPED)
            checked = time.time()

    def _restart(self, stream: Any) -> None:
        def restart() -> None:
            stream.stop()
            self._finished.clear()
            stream.start()

        began = time.monotonic()
        try:
            within(_RESTARTS_IN, restart)
        except Exception as error:  # PortAudio's error cannot be named before it is imported.
            _log.warning("The sound stream ended, and would not start again: %r", error)
            raise Trouble(_STOPPED) from error
        _log.warning("Sound dropout: the stream was restarted in %.2f s", time.monotonic() - began)

    def _log_dropouts(self) -> None:
        counts = (self._underflows, self._overflows)
        if counts != self._logged:
            new = (now - before for now, before in zip(counts, self._logged, strict=True))
            _log.warning("Sound dropout: %d output underflows, %d input overflows", *new)
            self._logged = counts
