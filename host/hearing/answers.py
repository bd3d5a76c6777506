"""Find where an utterance begins and ends, and have it recognised as early as can be."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from host.hearing import frames, talker
from host.hearing.frames import Frame
from host.hearing.recogniser import Recogniser
from host.speech import Expectation, Urgency, Utterance

_LEAD = frames.count(0.25)
_LULL = frames.count(0.13)
"""Recognition starts after this much quiet, in the hope that the answer is over."""
_HUSH, _HUSHED_BY = frames.count(0.06), 35.0
"""Or after this much, if a single word has died away by so many decibels."""
_SETTLED = frames.count(0.26)
"""A complete answer is taken after this much."""
_WORD, _BRIEF = frames.count(0.8), frames.count(2.0)
_HOLD, _BETWEEN_HOLDS = 0.7, 3.0
"""Seconds. The host breaks off while it works out a single word, but not for one after another."""
_SHORTEST = 3
_SURELY_SPEECH = 0.75
"""Nearly every spoken word reaches this likeness somewhere, and a third of noises do not."""
_STANDS_OUT = 12.0
"""Decibels above the background. Less is the background itself."""


class Answers:
    def __init__(self, recogniser: Recogniser, hold: Callable[[float], None]) -> None:
        """`hold` makes the host break off for so many seconds."""
        self._recogniser, self._hold = recogniser, hold
        self._holds_from = 0.0
        self._latest = self._expected = Expectation()
        self._frames: list[Frame] = []
        self._levels: deque[float] = deque(maxlen=frames.count(5.0))
        self._heard: Utterance | None = None
        self._complete = False
        self._given: Utterance | None = None
        """An answer taken early, from an utterance that may yet go on."""
        self.last_speech = 0.0
        self.pending_since = math.inf
        """The start of speech that may yet turn out to be an answer."""

    def expect(self, expected: Expectation) -> None:
        self._latest = expected
        if self._given is None:
            self._expected, self._heard = expected, None

    def forget(self) -> None:
        self._frames, self._heard, self._given, self._expected = [], None, None, self._latest
        self.pending_since = math.inf

    def hear(self, frame: Frame) -> Utterance | None:
        self._frames.append(frame)
        self._levels.append(frame.level)
        pause = frames.count(self._expected.pause)
        del self._frames[: -frames.count(self._expected.longest) - 2 * pause - _LEAD]
        behind = talker.background(self._levels)
        spoken = talker.spoken(self._frames, behind)
        if not spoken:
            del self._frames[: -2 * _LEAD]
            self.pending_since = math.inf
            return None
        first = max((b for a, b in pairwise(spoken) if b - a > pause), default=spoken[0])
        run = [self._frames[at] for at in spoken if at >= first]
        is_speech = self._is_speech(run, behind)
        if is_speech:
            self.last_speech = run[-1].end
        wanted = is_speech and run[-1].end - run[0].start <= self._expected.longest
        quiet = len(self._frames) - 1 - spoken[-1]
        self.pending_since = run[0].start if wanted else math.inf
        if wanted:
            self._recognise(first, spoken[-1], quiet)
        if quiet >= pause:
            heard = self._news() if wanted else None
            self.forget()
            return heard
        # The detector lags, so a new word shows first as a rise in level.
        stirring = not frame.own and frame.level > min(each.level for each in run)
        if wanted and self._complete and quiet >= _SETTLED and not stirring:
            heard, self._given = self._news(), self._heard
            return heard
        return None

    def _news(self) -> Utterance | None:
        heard, given = self._heard, self._given
        if heard is None or (given and heard.end <= given.end):
            return None
        # The recogniser may rank silence first, where the question makes an answer likelier.
        if not (heard.text or self._expected.means(heard)):
            return None
        return replace(heard, amends=given is not None)

    def _is_speech(self, run: list[Frame], behind: float) -> bool:
        return (
            len(run) >= _SHORTEST
            and any(f.speech >= _SURELY_SPEECH for f in self._frames if f.start >= run[0].start)
            and max(frame.level for frame in run) >= behind + _STANDS_OUT
        )

    def _recognise(self, first: int, last: int, quiet: int) -> None:
        eager = last - first < _BRIEF and self._expected.urgency is not Urgency.IDLE
        lull = _LULL if eager else _SETTLED
        if quiet < (_HUSH if eager and self._has_died_away(first, last) else lull):
            return
        # In a din, a word's soft ending lies in what passes for quiet, so a miss gets a second try.
        retry = quiet == _SETTLED and last - first < _WORD and not self._complete
        if self._heard is None or self._heard.end < self._frames[last].end or retry:
            stretch = self._frames[max(0, first - _LEAD) : last + 1 + _SETTLED]
            if holds := last - first < _WORD and self._frames[last].end >= self._holds_from:
                self._hold(_HOLD)
            guesses = self._recogniser.recognise(frames.joined(stretch), self._expected)
            self._heard = Utterance(guesses, self._frames[first].start, self._frames[last].end)
            self._complete = self._expected.complete(self._heard)
            if holds and not self._complete:
                self._hold(0)
                if quiet >= _LULL:
                    self._holds_from = self._frames[last].end + _BETWEEN_HOLDS

    def _has_died_away(self, first: int, last: int) -> bool:
        """Tried once in an utterance, since the stop inside a word is as quiet."""
        if self._heard is not None or not _SHORTEST < last - first < _WORD:
            return False
        loudest = max(frame.level for frame in self._frames[first : last + 1])
        return all(frame.level < loudest - _HUSHED_BY for frame in self._frames[-_HUSH:])
