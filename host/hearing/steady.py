"""One recogniser for every table: taken in turns, and restarted or replaced when it fails."""

import heapq
import itertools
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from host.errors import Trouble
from host.hearing.recogniser import Recogniser
from host.patience import within
from host.sound import Samples
from host.speech import Expectation, Guess

_PATIENCE = 20.0
_TRIES, _ROUNDS = 2, 3
"""Failures in a row for each recogniser, and how often they are all tried."""


class Relapse(Exception):
    """This stretch of speech is lost. The next will be heard afresh."""


class Steady:
    def __init__(
        self, loaders: Sequence[Callable[[], Recogniser]], patience: float = _PATIENCE
    ) -> None:
        """Each after the first stands in once the one before it has failed twice running."""
        self._loaders, self._patience = loaders, patience
        self._choice = self._failures = 0
        self._recogniser: Recogniser | None = loaders[0]()
        self._queue: list[tuple[int, int]] = []
        self._tickets = itertools.count()
        self._busy, self._moved = False, threading.Condition()

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Guess, ...]:
        with self._turn(expected.urgency):
            if self._failures == _TRIES * _ROUNDS * len(self._loaders):
                raise Trouble(
                    "The recogniser keeps failing. To find out why, run: tablehost doctor"
                )
            try:
                if self._recogniser is None:
                    self._recogniser = within(3 * self._patience, self._loaders[self._choice])
                ear = self._recogniser
                guesses = within(self._patience, lambda: ear.recognise(samples, expected))
            except Exception as error:
                self._recogniser, self._failures = None, self._failures + 1
                self._choice = (self._choice + (not self._failures % _TRIES)) % len(self._loaders)
                raise Relapse from error
            self._failures = 0
            return guesses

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
