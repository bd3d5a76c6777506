"""Listen while the sand runs. Time is counted in samples, so a recording fares as a room does."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from host.audio.samples import RATE
from host.hearing import frames, talker
from host.hearing.attempts.transcription import Transcriber, is_certain
from host.hearing.expectation import Expectation, RecognitionTask
from host.hearing.frames import Frame
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.sounds import rhythm
from host.hearing.sounds.knocks import Knocks
from host.hearing.sounds.notes import Notes
from host.hearing.speakers.syllables import SyllableTracker
from host.hearing.utterance import Attempt, Hypothesis, Utterance

_PADDING = frames.count(0.25)  # Recognised on either side of speech, for its soft edges.
_PAUSE = frames.count(0.16)  # The least quiet between two words.
_OVERDUE = frames.count(4.0)  # Past its expected length, a segment with no pause is cut here.
_FIRST_PARTIAL = frames.count(1.1)  # Unbroken speech is recognised here, so that terms can tick,
_NEXT_PARTIAL = frames.count(0.75)  # and then this often.
_OVERRUN = 1.2  # Seconds in which a word begun before the horn may end.
_CLOSING = 0.6  # Seconds before the horn from which any pause ends a segment, for a quick verdict.
_TIMING_ERROR = 0.25  # Seconds after its first sound at which a recogniser may place a word.
_REVIEW_AHEAD = 1.5  # Seconds before the horn from which a silence is used to review a list,
_LONGEST_REVIEW = 14.0  # and how many seconds of it, at most.
_REPEATS_WINDOW = 30  # Seconds that are searched for repeats.


class AttemptTracker:
    """Cuts one attempt into segments by the sound alone. Partial results only tell it sooner."""

    def __init__(
        self,
        recogniser: Recogniser,
        expected: Expectation | None,
        start: float,
        horn: float,
        before: Iterable[Frame],
        syllables: SyllableTracker,
    ) -> None:
        self._recogniser, self._syllables = recogniser, syllables
        self._expected = expected
        self._start, self._horn = start, horn
        self._frames = list(before) if expected else []
        self._finished: list[Utterance] = []
        self._reviewed = 0
        """How many of those are not to be recognised again."""
        self._segment_start = 0
        """The first frame that no finished segment covers."""
        self._partials: list[Utterance] = []
        self._partial_at = 0
        self._mid_speech = False
        """Whether the last partial result was taken in the middle of speech."""
        self._cached: tuple[tuple[float, float], tuple[Hypothesis, ...]] = (0, 0), ()
        self._knocks, self._notes = Knocks(), Notes()
        self._reported = Attempt(knocks=0)

    @property
    def is_spoken(self) -> bool:
        """Not for claps, a note or a silence."""
        return self._expected is not None

    def hear(self, frame: Frame, *, hurried: bool = False) -> Attempt | None:
        """The attempt so far, if it has changed."""
        self._frames.append(frame)
        if self._expected is None:
            return self._hear_noises(frame)
        spoken = talker.spoken(self._frames, talker.background([f.level for f in self._frames]))
        fresh = [at for at in spoken if at >= self._segment_start]
        now, due = len(self._frames), frames.count(self._expected.longest)
        paused = not fresh or now - 1 - fresh[-1] >= _PAUSE
        over = frame.end >= self._horn + (0 if paused else _OVERRUN)
        closing = fresh and frame.end >= self._horn - _CLOSING and now - 1 - fresh[-1] >= _PADDING
        is_ending = over or closing or (not fresh and frame.end >= self._horn - _REVIEW_AHEAD)
        if is_ending and self._needs_review(fresh):
            self._review(spoken, now)
        elif fresh and (over or closing or (paused and now - fresh[0] >= due)):
            self._finish_segment(fresh, now)
            if is_ending and self._needs_review([]):
                self._review(spoken, now)
        elif fresh and now - fresh[0] >= due + _OVERDUE:
            cut = min(range(now - _OVERDUE // 2, now), key=lambda at: self._frames[at].level)
            self._finish_segment([at for at in fresh if at < cut], cut)
        elif fresh and not hurried and frame.end < self._horn:
            self._update_partials(fresh)
        heard = (*self._finished, *self._partials)
        if heard == self._reported.utterances and not over:
            return None
        talk = sum(min(b - a, _PAUSE) for a, b in pairwise(spoken))
        repeats = 0
        if self._expected.syllables and spoken:
            sound = frames.joined(self._frames[max(0, spoken[0] - 2) : spoken[-1] + 3])
            repeats = rhythm.repeats(sound[: _REPEATS_WINDOW * RATE], self._expected.syllables)
        self._reported = Attempt(
            heard,
            knocks=0,
            speech=talk * frames.SECONDS,
            over=over,
            repeats=repeats,
            provisional=len(self._partials) > 1,
        )
        return self._reported

    def _hear_noises(self, frame: Frame) -> Attempt | None:
        if frame.start < self._start:
            return None
        self._knocks.hear(frame)
        self._notes.hear(frame)
        talk = sum(f.speech >= frames.SPEECH and not f.own for f in self._frames)
        attempt = Attempt(
            (),
            self._knocks.count,
            self._notes.longest,
            talk * frames.SECONDS,
            over=frame.end >= self._horn,
        )
        changed = attempt != self._reported
        self._reported = attempt
        return attempt if changed else None

    def _finish_segment(self, spoken: list[int], end: int) -> None:
        self._finished += self._transcriber().fully(*self._span(spoken, self._segment_start, end))
        self._segment_start, self._partials, self._mid_speech = end, [], False

    def _needs_review(self, fresh: list[int]) -> bool:
        """In noise, a list that is recognised whole has a third of the errors of its segments."""
        assert self._expected is not None
        recent = self._reviewable()
        is_list = self._expected.task is RecognitionTask.TERMS
        return is_list and len(recent) + bool(fresh) > 1 and not all(map(is_certain, recent))

    def _reviewable(self) -> list[Utterance]:
        since = self._frames[-1].end - _LONGEST_REVIEW
        return [each for each in self._finished[self._reviewed :] if each.start >= since]

    def _review(self, spoken: list[int], end: int) -> None:
        recent = self._reviewable()
        first = frames.count(recent[0].start - self._frames[0].start)
        del self._finished[-len(recent) :]
        self._segment_start = first
        self._finish_segment([at for at in spoken if at >= first] or [first], end)
        self._reviewed = len(self._finished)

    def _update_partials(self, spoken: list[int]) -> None:
        """The latest word is recognised alone, which is quick, and later with those before it."""
        assert self._expected is not None
        now, new = len(self._frames), [at for at in spoken if at >= self._partial_at]
        quiet = now - 1 - spoken[-1]
        # A frame before the pause at which the segment may be finished.
        ended = quiet >= _PAUSE - 1
        needs_context = quiet >= _PADDING and len(self._partials) > 1
        if ended and new and self._partials and not (self._mid_speech or self._expected.syllables):
            self._partials.append(self._recognised(new, self._partial_at, now))
        elif (ended and (new or self._mid_speech)) or needs_context:
            self._partials = [self._recognised(spoken, self._segment_start, now)]
            self._mid_speech = False
        elif not quiet and now - new[0] >= (_NEXT_PARTIAL if self._mid_speech else _FIRST_PARTIAL):
            # Half of "caterpillar" is not a cat.
            heard = self._recognised(spoken, self._segment_start, now)
            hypotheses = tuple(replace(each, words=each.words[:-1]) for each in heard.hypotheses)
            self._partials, self._mid_speech = [replace(heard, hypotheses=hypotheses)], True
        else:
            return
        self._partial_at = now

    def _recognised(self, spoken: list[int], after: int, before: int) -> Utterance:
        return self._transcriber().quickly(*self._span(spoken, after, before))

    def _span(self, spoken: list[int], after: int, before: int) -> tuple[float, float]:
        first, end = max(after, spoken[0] - _PADDING), min(before, spoken[-1] + 1 + _PADDING)
        return self._frames[first].start, self._frames[end - 1].end

    def _transcriber(self) -> Transcriber:
        assert self._expected is not None
        syllables = self._syllables.between(self._frames[0].start, self._horn + _TIMING_ERROR)
        return Transcriber(self._recognise, self._expected, syllables)

    def _recognise(self, start: float, end: float) -> Utterance:
        """At the horn, the last partial result has often done the work."""
        assert self._expected is not None
        origin = self._frames[0].start
        piece = self._frames[max(0, frames.count(start - origin)) : frames.count(end - origin)]
        if self._cached[0] != (span := (piece[0].start, piece[-1].end)):
            self._cached = span, self._recogniser.recognise(frames.joined(piece), self._expected)
        last = self._horn + _TIMING_ERROR - span[0]
        in_time = (
            replace(each, words=tuple(word for word in each.words if word.start <= last))
            for each in self._cached[1]
        )
        return Utterance(tuple(in_time), *span)
