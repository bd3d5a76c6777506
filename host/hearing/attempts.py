"""Listen while the sand runs. Time is counted in samples, so a recording fares as a room does."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from host.hearing import frames, rhythm, talker
from host.hearing.frames import Frame
from host.hearing.knocks import Knocks
from host.hearing.notes import Notes
from host.hearing.recogniser import Recogniser
from host.sound import RATE
from host.speech import Attempt, Expectation, Guess, Utterance

_LEAD = frames.count(0.25)
_LULL = frames.count(0.16)
_OVERRIPE = frames.count(4.0)
"""A stretch is settled at the first lull after its expected length, or cut this much later."""
_ONE_WORD, _PEEK = frames.count(1.1), frames.count(0.75)
"""When unbroken speech is first recognised, so that its terms can tick, and then how often."""
_OVERRUN = 1.2
"""Seconds in which a word begun before the horn may end."""
_CLOSING = 0.6
"""Seconds before the horn from which any pause settles, to leave little for the verdict."""
_TIMING = 0.25
"""A recogniser places a word up to this long after its first sound."""
_LONGEST_ROUND = 30
"""Seconds that are searched for repeats."""


class Attempts:
    """One attempt. What it settles depends on the sound alone; peeks only bring news sooner."""

    def __init__(
        self,
        recogniser: Recogniser,
        expected: Expectation | None,
        start: float,
        horn: float,
        before: Iterable[Frame],
    ) -> None:
        self._recogniser = recogniser
        self._expected = expected
        self._start, self._horn = start, horn
        self._frames = list(before) if expected else []
        self._settled: list[Utterance] = []
        self._open = 0
        """The first frame that no settled utterance covers."""
        self._peeks: list[Utterance] = []
        self._peeked_at = 0
        self._cut = False
        """Whether the last peek was taken in the middle of speech."""
        self._latest: tuple[tuple[int, int], tuple[Guess, ...]] = (0, 0), ()
        self._knocks, self._notes = Knocks(), Notes()
        self._told = Attempt(knocks=0)

    def hear(self, frame: Frame, *, hurried: bool = False) -> Attempt | None:
        """The attempt so far, if there is news of it."""
        self._frames.append(frame)
        if self._expected is None:
            return self._hear_noises(frame)
        spoken = talker.spoken(self._frames, talker.background([f.level for f in self._frames]))
        fresh = [at for at in spoken if at >= self._open]
        now, ripe = len(self._frames), frames.count(self._expected.longest)
        lull = not fresh or now - 1 - fresh[-1] >= _LULL
        over = frame.end >= self._horn + (0 if lull else _OVERRUN)
        closing = fresh and frame.end >= self._horn - _CLOSING and now - 1 - fresh[-1] >= _LEAD
        if fresh and (over or closing or (lull and now - fresh[0] >= ripe)):
            self._settle(fresh, now)
        elif fresh and now - fresh[0] >= ripe + _OVERRIPE:
            cut = min(range(now - _OVERRIPE // 2, now), key=lambda at: self._frames[at].level)
            self._settle([at for at in fresh if at < cut], cut)
        elif fresh and not hurried and frame.end < self._horn:
            self._peek(fresh)
        heard = (*self._settled, *self._peeks)
        if heard == self._told.utterances and not over:
            return None
        talk = sum(min(b - a, _LULL) for a, b in pairwise(spoken))
        laps = 0
        if self._expected.syllables and spoken:
            sound = frames.joined(self._frames[max(0, spoken[0] - 2) : spoken[-1] + 3])
            laps = rhythm.laps(sound[: _LONGEST_ROUND * RATE], self._expected.syllables)
        self._told = Attempt(
            heard,
            knocks=0,
            speech=talk * frames.SECONDS,
            over=over,
            laps=laps,
            hasty=len(self._peeks) > 1,
        )
        return self._told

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
        news = attempt != self._told
        self._told = attempt
        return attempt if news else None

    def _settle(self, spoken: list[int], end: int) -> None:
        self._settled.append(self._recognised(spoken, self._open, end))
        self._open, self._peeks, self._cut = end, [], False

    def _peek(self, spoken: list[int]) -> None:
        """The latest word is read alone, which is quick, and later with those before it."""
        assert self._expected is not None
        now, new = len(self._frames), [at for at in spoken if at >= self._peeked_at]
        quiet = now - 1 - spoken[-1]
        # A frame before the lull, at which the stretch may be settled.
        ended = quiet >= _LULL - 1
        if ended and new and self._peeks and not (self._cut or self._expected.syllables):
            self._peeks.append(self._recognised(new, self._peeked_at, now))
        elif (ended and (new or self._cut)) or (quiet >= _LEAD and len(self._peeks) > 1):
            self._peeks, self._cut = [self._recognised(spoken, self._open, now)], False
        elif not quiet and now - new[0] >= (_PEEK if self._cut else _ONE_WORD):
            # Half of "caterpillar" is not a cat.
            heard = self._recognised(spoken, self._open, now)
            guesses = tuple(replace(guess, words=guess.words[:-1]) for guess in heard.guesses)
            self._peeks, self._cut = [replace(heard, guesses=guesses)], True
        else:
            return
        self._peeked_at = now

    def _recognised(self, spoken: list[int], after: int, before: int) -> Utterance:
        first, end = max(after, spoken[0] - _LEAD), min(before, spoken[-1] + 1 + _LEAD)
        start = self._frames[first].start
        last = self._horn + _TIMING - start
        guesses = self._guesses(first, end)
        in_time = (replace(g, words=tuple(w for w in g.words if w.start <= last)) for g in guesses)
        return Utterance(tuple(in_time), start, self._frames[spoken[-1]].end)

    def _guesses(self, first: int, end: int) -> tuple[Guess, ...]:
        """At the horn, the last peek has often done the work."""
        assert self._expected is not None
        if self._latest[0] != (first, end):
            samples = frames.joined(self._frames[first:end])
            self._latest = (first, end), self._recogniser.recognise(samples, self._expected)
        return self._latest[1]
