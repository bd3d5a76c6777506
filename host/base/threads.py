"""Work that threads share: taking turns at it, and giving up on it when it hangs."""

import heapq
import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


def call_with_timeout(seconds: float, work: Callable[[], T]) -> T:
    """Raises TimeoutError, and leaves the work behind. A pool's thread would hold up the exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)


class PriorityLock:
    """Of those who wait, the one with the lowest number goes next, and then the first to come."""

    def __init__(self) -> None:
        self._queue: list[tuple[float, int]] = []
        self._tickets = itertools.count()
        self._busy, self._released = False, threading.Condition()

    @property
    def pending(self) -> int:
        """Those who hold it or wait for it."""
        with self._released:
            return self._busy + len(self._queue)

    @contextmanager
    def turn(self, priority: float) -> Iterator[None]:
        with self._released:
            heapq.heappush(self._queue, ticket := (priority, next(self._tickets)))
            self._released.wait_for(lambda: not self._busy and self._queue[0] == ticket)
            heapq.heappop(self._queue)
            self._busy = True
        try:
            yield
        finally:
            with self._released:
                self._busy = False
                self._released.notify_all()
