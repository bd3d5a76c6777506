"""The thread in which a spoken table's ear works."""

import logging
from collections.abc import Callable
from dataclasses import replace
from queue import SimpleQueue

import numpy as np
import soxr

from host.hearing.ear import Ear
from host.hearing.steady import Relapse
from host.sound import RATE, Samples
from host.speech import Attempt, Utterance
from host.talk.table import Notice

_log = logging.getLogger(__name__)

_BEHIND = 0.15
"""Seconds waiting for the ear, from which it skips what can be skipped."""
_SWAMPED = 8.0
"""And from which it recognises no answer until it has caught up."""
_NEVER_HEARD, _FELL_SILENT, _UNGATED = 25.0, 3.0, 10.0
"""Seconds: of zeros from the start, of zeros after sound, and of sound with no zeros in it."""


class Deafness:
    """Notices a microphone that gives zeros and no error: one without permission, or unplugged.

    Some give zeros whenever the room is quiet. One that has done so is not suspected again.
    """

    def __init__(self) -> None:
        self._zeros = self._sound = 0.0
        self._gated = self.is_deaf = False

    def news(self, heard: Samples, seconds: float) -> Notice | None:
        if self._gated:
            return None
        if heard.any():
            back, self.is_deaf = self.is_deaf and self._sound, False
            self._gated = bool(self._sound and self._zeros > 0.1 and not back)
            self._zeros, self._sound = 0.0, self._sound + seconds
            return Notice.BACK if back else None
        self._zeros += seconds
        fell_silent = self._sound > _UNGATED and self._zeros >= _FELL_SILENT
        if self.is_deaf or not (fell_silent or (not self._sound and self._zeros >= _NEVER_HEARD)):
            return None
        self.is_deaf = True
        return Notice.DEAF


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
        self.heard_until = 0.0
        """Seconds. Every answer that began earlier has been posted."""
        self.skipped_until = 0.0
        """Seconds. Sound up to here was skipped, so it cannot be called silence."""
        self._closed = self._swamped = False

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
        self._closed = True
        self._orders.put(None)

    def work(self) -> None:
        # The better qualities hold samples back for longer, and sound no different to a recogniser.
        resampler, deafness = soxr.ResampleStream(self._rate, RATE, 2, quality="LQ"), Deafness()
        while (order := self._orders.get()) is not None and not self._closed:
            if callable(order):
                order()
                continue
            self._done += len(order[0])
            if notice := deafness.news(order[0], len(order[0]) / self._rate):
                self._post(notice)
            heard, played = resampler.resample_chunk(np.stack(order, axis=1)).T
            if self.backlog > _SWAMPED and not self._swamped:
                _log.warning("the ear is %.1f s behind, and skips answers", self.backlog)
            self._swamped = self.backlog > (_BEHIND if self._swamped else _SWAMPED)
            if self._swamped:
                self._ear.skip_answer()
                self.skipped_until = self._done / self._rate
            try:
                for signal in self._ear.hear(heard, played, hurried=self.backlog > _BEHIND):
                    if isinstance(signal, Attempt):
                        self._post(replace(signal, deaf=deafness.is_deaf))
                    else:
                        self._post(signal)
            except Relapse:
                self._ear.forget_speech()
                self._post(Notice.MENDED)
            self.heard_until = min(self._done / self._rate, self._ear.pending_since)
