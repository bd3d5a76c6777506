"""The thread in which a spoken table's ear works."""

from collections.abc import Callable
from queue import SimpleQueue

import numpy as np
import soxr

from host.hearing.ear import Ear
from host.hearing.steady import Relapse
from host.sound import RATE, Samples
from host.speech import Attempt, Utterance
from host.talk.table import Notice

_BEHIND = 0.15
"""Seconds waiting for the ear, from which it skips what can be skipped."""
_NEVER_HEARD, _FELL_SILENT = 25.0, 3.0


class Deafness:
    """Notices a microphone that gives zeros and no error: one without permission, or unplugged.

    Some give zeros whenever the room is quiet. One that has done so is not suspected again.
    """

    def __init__(self) -> None:
        self._zeros = self._sound = 0.0
        self._watching = True

    def strikes(self, heard: Samples, seconds: float) -> bool:
        if not self._watching:
            return False
        if heard.any():
            self._watching = not (self._sound and self._zeros > 0.1)
            self._zeros, self._sound = 0.0, self._sound + seconds
            return False
        self._zeros += seconds
        if self._zeros < (_FELL_SILENT if self._sound else _NEVER_HEARD):
            return False
        self._watching = False
        return not self._sound or self._sound > _NEVER_HEARD


class Listening:
    def __init__(
        self, ear: Ear, rate: int, post: Callable[[Utterance | Attempt | Notice], None]
    ) -> None:
        self._ear, self._rate, self._post = ear, rate, post
        self._orders: SimpleQueue[tuple[Samples, Samples] | Callable[[], None] | None] = (
            SimpleQueue()
        )
        self.given = self._done = 0
        """Samples."""

    @property
    def backlog(self) -> float:
        return (self.given - self._done) / self._rate

    def give(self, heard: Samples, played: Samples) -> None:
        self._orders.put((heard, played))
        self.given += len(heard)

    def then(self, action: Callable[[], None]) -> None:
        """Once all that was given so far has been heard."""
        self._orders.put(action)

    def close(self) -> None:
        self._orders.put(None)

    def work(self) -> None:
        # The better qualities hold samples back for longer, and sound no different to a recogniser.
        resampler, deafness = soxr.ResampleStream(self._rate, RATE, 2, quality="LQ"), Deafness()
        while (order := self._orders.get()) is not None:
            if callable(order):
                order()
                continue
            self._done += len(order[0])
            if deafness.strikes(order[0], len(order[0]) / self._rate):
                self._post(Notice.DEAF)
            heard, played = resampler.resample_chunk(np.stack(order, axis=1)).T
            try:
                for signal in self._ear.hear(heard, played, hurried=self.backlog > _BEHIND):
                    self._post(signal)
            except Relapse:
                self._ear.forget_speech()
                self._post(Notice.MENDED)
