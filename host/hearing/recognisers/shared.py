"""One recogniser for every table: taken in turns, and restarted or replaced when it fails."""

import logging
import time
from collections.abc import Callable, Sequence

from host.audio.samples import Samples
from host.base.errors import Trouble, traced
from host.base.threads import PriorityLock, call_with_timeout
from host.hearing.expectation import Expectation, Urgency
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.utterance import Hypothesis

_log = logging.getLogger(__name__)

_TIMEOUT = 20.0  # Seconds after which one recognition is taken to have hung.
_LOADING_TIMEOUTS = 3  # Loading a model may take so many times as long.
_SLOW = 1.5  # Seconds, with the wait in the queue, from which a recognition is logged by itself.
_TIMINGS_A_LINE = 50  # Recognitions that one line of the log sums up.
_TRIES = 2  # Failures in a row before the next recogniser takes over.
_ROUNDS = 3  # How often all the recognisers are tried before giving up.


class RecognitionFailed(Exception):
    """This segment of speech is lost. The next will be heard afresh."""


class NoRecogniser(Trouble):
    """Every recogniser has failed, again and again."""


class SharedRecogniser:
    def __init__(
        self, loaders: Sequence[Callable[[], Recogniser]], timeout: float = _TIMEOUT
    ) -> None:
        """Each after the first takes over once the one before it has failed twice running."""
        self._loaders, self._timeout = loaders, timeout
        self._choice = self._failures = 0
        self._recogniser: Recogniser | None = loaders[0]()
        self._next: list[tuple[Recogniser, Callable[[], Recogniser]]] = []
        self._timings: list[float] = []
        self._lock = PriorityLock()

    @property
    def pending(self) -> int:
        """Recognitions that are running or waiting their turn."""
        return self._lock.pending

    def replace(self, recogniser: Recogniser, loader: Callable[[], Recogniser]) -> None:
        """From the next segment of speech on. Those before it become its fallbacks."""
        self._next.append((recogniser, loader))

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Hypothesis, ...]:
        began, idle = time.monotonic(), expected.urgency is Urgency.IDLE
        with self._lock.turn(expected.urgency):
            if self._next:
                self._recogniser, loader = self._next.pop()
                self._loaders, self._choice, self._failures = [loader, *self._loaders], 0, 0
            if self._failures == _TRIES * _ROUNDS * len(self._loaders):
                raise NoRecogniser("recogniser-keeps-failing")
            try:
                if self._recogniser is None:
                    loader = self._loaders[self._choice]
                    self._recogniser = call_with_timeout(_LOADING_TIMEOUTS * self._timeout, loader)
                current = self._recogniser
                hypotheses = call_with_timeout(
                    self._timeout, lambda: current.recognise(samples, expected)
                )
            except Exception as error:
                _log.error("recogniser %d failed: %s", self._choice, traced(error, private=idle))
                self._recogniser, self._failures = None, self._failures + 1
                self._choice = (self._choice + (not self._failures % _TRIES)) % len(self._loaders)
                raise RecognitionFailed from error
            self._failures = 0
            # Not even when an idle room spoke is logged.
            if not idle:
                self._log_timing(time.monotonic() - began)
            return hypotheses

    def _log_timing(self, seconds: float) -> None:
        if seconds > _SLOW:
            _log.warning("a recognition took %.1f s", seconds)
        self._timings.append(seconds)
        if len(self._timings) == _TIMINGS_A_LINE:
            ranked, self._timings = sorted(self._timings), []
            median, worst = ranked[_TIMINGS_A_LINE // 2], ranked[-1]
            _log.info(
                "%d recognitions: median %.2f s, worst %.2f s", _TIMINGS_A_LINE, median, worst
            )
