"""One recogniser for every table: taken in turns, and restarted or replaced when it fails."""

import heapq
import itertools
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from host.errors import Trouble, traced
from host.hearing.recogniser import Recogniser
from host.patience import within
from host.sound import Samples
from host.speech import Expectation, Guess, Urgency

_log = logging.getLogger(__name__)

_PATIENCE = 20.0
_SLOW = 1.5
"""Seconds from which one recognition, with its wait in the queue, is logged by itself."""
_SUMMED = 50
"""Recognitions to a line of timings."""
_TRIES, _ROUNDS = 2, 3
"""Failures in a row for each recogniser, and how often they are all tried."""


class Relapse(Exception):
    """This stretch of speech is lost. The next will be heard afresh."""


class NoRecogniser(Trouble):
    pass


class Steady:
    def __init__(
        self, loaders: Sequence[Callable[[], Recogniser]], patience: float = _PATIENCE
    ) -> None:
        """Each after the first stands in once the one before it has failed twice running."""
        self._loaders, self._patience = loaders, patience
        self._choice = self._failures = 0
        self._recogniser: Recogniser | None = loaders[0]()
        self._queue: list[tuple[int, int]] = []
        self._next: list[tuple[Recogniser, Callable[[], Recogniser]]] = []
        self._timings: list[float] = []
        self._tickets = itertools.count()
        self._busy, self._moved = False, threading.Condition()

    def replace(self, recogniser: Recogniser, loader: Callable[[], Recogniser]) -> None:
        """From the next stretch of speech on. Those before it become its stand-ins."""
        self._next.append((recogniser, loader))

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Guess, ...]:
        began, idle = time.monotonic(), expected.urgency is Urgency.IDLE
        with self._turn(expected.urgency):
            if self._next:
                self._recogniser, loader = self._next.pop()
                self._loaders, self._choice, self._failures = [loader, *self._loaders], 0, 0
            if self._failures == _TRIES * _ROUNDS * len(self._loaders):
                raise NoRecogniser(
                    "The recogniser keeps failing. To find out why, run: tablehost doctor"
                )
            try:
                if self._recogniser is None:
                    self._recogniser = within(3 * self._patience, self._loaders[self._choice])
                ear = self._recogniser
                guesses = within(self._patience, lambda: ear.recognise(samples, expected))
            except Exception as error:
                _log.error("recogniser %d failed: %s", self._choice, traced(error, private=idle))
                self._recogniser, self._failures = None, self._failures + 1
                self._choice = (self._choice + (not self._failures % _TRIES)) % len(self._loaders)
                raise Relapse from error
            self._failures = 0
            # Not even when an idle room spoke is logged.
            if not idle:
                self._note(time.monotonic() - began)
            return guesses

    def _note(self, seconds: float) -> None:
        if seconds > _SLOW:
            _log.warning("a recognition took %.1f s", seconds)
        self._timings.append(seconds)
        if len(self._timings) == _SUMMED:
            ranked, self._timings = sorted(self._timings), []
            median, worst = ranked[_SUMMED // 2], ranked[-1]
            _log.info("%d recognitions: median %.2f s, worst %.2f s", _SUMMED, median, worst)

    @contextmanager
    def _turn(self, urgency: int) -> Iterator[None]:
        with self._moved:
            heapq.heappush(self._queue, ticket := (urgency, next(self._tickets)))
            self._moved.wait_for(lambda: not self._busy and self._queue[0] == ticket)
            heapq.heappop(self._queue)
            self._busy = True
        try:
            yield
        finally:
            with self._moved:
                self._busy = False
                self._moved.notify_all()
