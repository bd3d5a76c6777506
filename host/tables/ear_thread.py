"""The thread in which a spoken table's ear works."""

import logging
from collections.abc import Callable
from dataclasses import replace
from queue import SimpleQueue

import numpy as np
import soxr

from host.audio.samples import RATE, Samples
from host.dialogue.inputs import Notice
from host.hearing.ear import Ear
from host.hearing.recognisers.shared import RecognitionFailed
from host.hearing.utterance import Attempt, Utterance

_log = logging.getLogger(__name__)

_HURRY_BACKLOG = 0.15  # Seconds of waiting sound from which the ear skips partial results.
_OVERLOAD_BACKLOG = 8.0  # Seconds from which it recognises no answer until it has caught up.
_NEVER_HEARD = 25.0  # Seconds of zeros from the start that mean a dead microphone.
_FELL_SILENT = 3.0  # Seconds of zeros after sound that mean the same.
_UNGATED = 10.0  # Seconds of sound with no zeros in it, which rule out a noise gate.
_GATE_CLOSED = 0.1  # Seconds of zeros between sounds that show a noise gate.


class DeadMicrophoneDetector:
    """Notices a microphone that gives zeros and no error: one without permission, or unplugged.

    Some give zeros whenever the room is quiet. One that has done so is not suspected again.
    """

    def __init__(self) -> None:
        self._zeros = self._sound = 0.0
        self._gated = self.is_dead = False

    def check(self, heard: Samples, seconds: float) -> Notice | None:
        if self._gated:
            return None
        if heard.any():
            back, self.is_dead = self.is_dead and self._sound, False
            self._gated = bool(self._sound and self._zeros > _GATE_CLOSED and not back)
            self._zeros, self._sound = 0.0, self._sound + seconds
            return Notice.BACK if back else None
        self._zeros += seconds
        fell_silent = self._sound > _UNGATED and self._zeros >= _FELL_SILENT
        if self.is_dead or not (fell_silent or (not self._sound and self._zeros >= _NEVER_HEARD)):
            return None
        self.is_dead = True
        return Notice.DEAF


class EarThread:
    def __init__(
        self,
        ear: Ear,
        rate: int,
        post: Callable[[Utterance | Attempt | Notice], None],
        is_busy: Callable[[], bool] = bool,
    ) -> None:
        """While another table has the recogniser, it `is_busy`, and partial results are put off."""
        self._is_busy = is_busy
        self._ear, self._rate, self._post = ear, rate, post
        self._queue: SimpleQueue[tuple[Samples, Samples] | Callable[[], None] | None] = (
            SimpleQueue()
        )
        self._given = self._done = 0
        self._heard_until = self._skipped_until = 0.0
        self._closed = self._overloaded = False

    @property
    def given(self) -> int:
        """Samples."""
        return self._given

    @property
    def heard_until(self) -> float:
        """Seconds. The final result of every utterance that began earlier has been posted."""
        return self._heard_until

    @property
    def skipped_until(self) -> float:
        """Seconds. Sound up to here was skipped, so it cannot be called silence."""
        return self._skipped_until

    @property
    def backlog(self) -> float:
        """Seconds of sound that wait for the ear."""
        return (self._given - self._done) / self._rate

    @property
    def echo_delay(self) -> float:
        return self._ear.delay

    @property
    def is_idle(self) -> bool:
        """No answer is being spoken or recognised."""
        return self._given / self._rate - self._heard_until < _HURRY_BACKLOG

    def give(self, heard: Samples, played: Samples) -> None:
        self._queue.put((heard, played))
        self._given += len(heard)

    def then(self, action: Callable[[], None]) -> None:
        """Once all that was given so far has been heard."""
        self._queue.put(action)

    def reset_echo(self) -> None:
        self.then(self._ear.forget_echo)

    def expect_jump(self) -> None:
        self.then(self._ear.expect_jump)

    def close(self) -> None:
        self._closed = True
        self._queue.put(None)

    def work(self) -> None:
        # The better qualities hold samples back for longer, and sound no different to a recogniser.
        resampler, microphone = (
            soxr.ResampleStream(self._rate, RATE, 2, quality="LQ"),
            DeadMicrophoneDetector(),
        )
        while (item := self._queue.get()) is not None and not self._closed:
            if callable(item):
                item()
                continue
            self._done += len(item[0])
            if notice := microphone.check(item[0], len(item[0]) / self._rate):
                self._post(notice)
            heard, played = resampler.resample_chunk(np.stack(item, axis=1)).T
            if self.backlog > _OVERLOAD_BACKLOG and not self._overloaded:
                _log.warning("the ear is %.1f s behind, and skips answers", self.backlog)
            self._overloaded = self.backlog > (
                _HURRY_BACKLOG if self._overloaded else _OVERLOAD_BACKLOG
            )
            if self._overloaded:
                self._ear.skip_answer()
                self._skipped_until = self._done / self._rate
            hurried = self.backlog > _HURRY_BACKLOG or self._is_busy()
            try:
                for signal in self._ear.hear(heard, played, hurried=hurried):
                    if isinstance(signal, Attempt):
                        self._post(replace(signal, deaf=microphone.is_dead))
                    else:
                        self._post(signal)
            except RecognitionFailed:
                self._ear.forget_speech()
                self._post(Notice.MENDED)
            self._heard_until = min(self._done / self._rate, self._ear.pending_since)
