"""Samples in, utterances and attempts out. It has no thread and no clock of its own."""

from collections import deque
from collections.abc import Callable, Iterator

from host.audio.samples import RATE, Samples
from host.hearing import frames
from host.hearing.answers import Answers
from host.hearing.attempts.tracker import AttemptTracker
from host.hearing.dc_offset import DcRemover
from host.hearing.echo.canceller import EchoCanceller
from host.hearing.endpointing import Endpointer
from host.hearing.expectation import Expectation, Urgency
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.speakers.encoder import EncoderSource
from host.hearing.speakers.syllables import SyllableTracker
from host.hearing.utterance import Attempt, Utterance

_HEAD_START = frames.count(0.3)  # Players start on the word "go", before the sand does.


class Ear:
    def __init__(
        self,
        recogniser: Recogniser,
        hold: Callable[[float], None] = lambda _: None,
        encoder: EncoderSource = lambda: None,
    ) -> None:
        self._recogniser = recogniser
        self._dc = DcRemover()
        self._echo = EchoCanceller()
        self._framer = frames.Framer()
        self._syllables = SyllableTracker(encoder)
        self._endpointer = Endpointer(recogniser, hold)
        self._answers = Answers(recogniser, self._endpointer, self._syllables)
        self._attempt: AttemptTracker | None = None
        self._recent: deque[frames.Frame] = deque(maxlen=_HEAD_START)
        self._fed = 0

    @property
    def last_speech(self) -> float:
        """When someone at the table last spoke, to the host or not."""
        return self._endpointer.last_speech

    @property
    def pending_since(self) -> float:
        """When an answer began that is still being spoken or recognised. Infinite if none is."""
        return self._answers.pending_since

    @property
    def delay(self) -> float:
        """How long the host's sound takes to come back to it. 0 if none does."""
        return self._echo.delay

    @property
    def _wants_voices(self) -> bool:
        if self._attempt:
            return self._attempt.is_spoken
        return self._endpointer.expected.urgency is not Urgency.IDLE

    def forget_echo(self) -> None:
        self._echo.reset()
        self._answers.reset()

    def expect_jump(self) -> None:
        self._echo.expect_jump()

    def skip_answer(self) -> None:
        self._answers.reset()

    def forget_speech(self) -> None:
        self._attempt = None
        self._answers.reset()

    def expect(self, expected: Expectation) -> None:
        self._attempt = None
        self._endpointer.expect(expected)

    def begin_attempt(self, expected: Expectation | None, seconds: float, after: float = 0) -> None:
        # A Bluetooth speaker or a satellite is later than its driver knows.
        start = self._fed / RATE + max(after, self.delay)
        self._attempt = AttemptTracker(
            self._recogniser, expected, start, start + seconds, self._recent, self._syllables
        )
        self._answers.reset()

    def hear(
        self, heard: Samples, played: Samples, *, hurried: bool = False
    ) -> Iterator[Utterance | Attempt]:
        """`played` went to the speaker meanwhile. If hurried, partial results are skipped."""
        self._fed += len(heard)
        changes = self._echo.path_changes
        cleaned = self._echo.remove(self._dc.remove(heard), played)
        if self._echo.path_changes > changes:
            self._answers.reset()
        for samples, own in cleaned:
            frame = self._framer.frame(samples, own=own)
            self._recent.append(frame)
            if self._wants_voices:
                self._syllables.hear(frame)
            if self._attempt is None:
                yield from filter(None, [self._answers.hear(frame)])
            elif attempt := self._attempt.hear(frame, hurried=hurried):
                if attempt.over:
                    self._attempt = None
                yield attempt
