"""Find where an utterance begins and ends, and have it recognised as early as can be."""

from collections import deque
from itertools import pairwise

from host.hearing import frames, talker
from host.hearing.frames import Frame
from host.hearing.recogniser import Recogniser
from host.speech import Expectation, Utterance

_LEAD = frames.count(0.25)
_LULL = frames.count(0.13)
"""Recognition starts after this much quiet, in the hope that the answer is over."""
_SETTLED = frames.count(0.25)
"""A complete answer is taken after this much."""
_WORD, _BRIEF = frames.count(0.8), frames.count(2.0)
_SHORTEST = 3
_SURELY_SPEECH = 0.75
"""Nearly every spoken word reaches this likeness somewhere, and a third of noises do not."""
_STANDS_OUT = 12.0
"""Decibels above the background. Less is the background itself."""


class Answers:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._expected = Expectation()
        self._frames: list[Frame] = []
        self._levels: deque[float] = deque(maxlen=frames.count(5.0))
        self._heard: Utterance | None = None
        self._complete = False

    def expect(self, expected: Expectation) -> None:
        self._expected, self._heard = expected, None

    def forget(self) -> None:
        self._frames, self._heard = [], None

    def hear(self, frame: Frame) -> Utterance | None:
        self._frames.append(frame)
        self._levels.append(frame.level)
        if all(each.speech < frames.SPEECH for each in self._frames):
            del self._frames[: -2 * _LEAD]
            return None
        pause = frames.count(self._expected.pause)
        del self._frames[: -frames.count(self._expected.longest) - 2 * pause - _LEAD]
        behind = talker.background(self._levels)
        spoken = talker.spoken(self._frames, behind)
        if not spoken:
            return None
        gaps = (b for a, b in pairwise(spoken) if b - a > pause)
        first, last = max(gaps, default=spoken[0]), spoken[-1]
        quiet = len(self._frames) - 1 - last
        if quiet < (_LULL if last - first < _BRIEF else _SETTLED):
            return None
        run = [self._frames[at] for at in spoken if at >= first]
        wanted = self._may_be_for_us(run, behind)
        # In a din, a word's soft ending lies in what passes for quiet, so a miss gets a second try.
        retry = quiet == _SETTLED and last - first < _WORD and not self._complete
        if wanted and (self._heard is None or self._heard.end < run[-1].end or retry):
            self._recognise(first, last)
        if quiet < (_SETTLED if wanted and self._complete else pause):
            return None
        heard = self._heard if wanted else None
        self.forget()
        return heard if heard and heard.text else None

    def _may_be_for_us(self, run: list[Frame], behind: float) -> bool:
        return (
            len(run) >= _SHORTEST
            and any(f.speech >= _SURELY_SPEECH for f in self._frames if f.start >= run[0].start)
            and run[-1].end - run[0].start <= self._expected.longest
            and max(frame.level for frame in run) >= behind + _STANDS_OUT
        )

    def _recognise(self, first: int, last: int) -> None:
        stretch = self._frames[max(0, first - _LEAD) : last + 1 + _SETTLED]
        guesses = self._recogniser.recognise(frames.joined(stretch), self._expected)
        self._heard = Utterance(guesses, self._frames[first].start, self._frames[last].end)
        self._complete = self._expected.complete(self._heard)
