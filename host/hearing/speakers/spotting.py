"""Find the turn of the player who was asked, inside or beside someone else's talk."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from host.audio.samples import RATE, Samples, silence
from host.hearing import frames
from host.hearing.frames import Frame
from host.hearing.speakers.prints import Speakers, Syllable, nearness
from host.hearing.speakers.syllables import LAG, SyllableTracker

_LEAST_LIKENESS = 34.0  # To the asked voice, of any syllable of a turn.
_LEVEL_WEIGHT = 0.4  # Likeness that a decibel is worth, in the search for a turn.
_SPREAD = 3.0  # Under a turn's best syllable, within which the next is of the same voice.
_AUDIBLE = 15.0  # Decibels under a turn, within which other talk gets in its way,
_NEAR = 1.4  # if its peak is within so many seconds.
_GAP = 0.6  # Seconds between two peaks of one turn, at most.
_LONGEST = 3.0  # Seconds from a turn's first peak to its last.
_CONTEXT = 6.0  # Seconds of the talk round a turn, which stand for the other voices.

_CONTRAST_WEIGHT = 1.5  # Of a turn's likeness less that of the talk next to it.
_RIVALRY_WEIGHT = 30.0  # Of the nearness of its spectra to those of the talk round it.
_PROMINENCE_WEIGHT = 1.7  # For each decibel by which it stands above the talk next to it,
_PROMINENCE_RANGE = (-4.0, 6.0)  # within these.
_ENOUGH = 31.0  # Evidence. Strangers in a meeting reach it with an answer once in five minutes.
_PLENTY = 37.0  # Evidence from which a turn is given without waiting for the talk after it.
_LEAST_CONTRAST = 1.5  # With less, it may be a stressed word in the player's own sentence.

_ONSET = (0.35, 0.12)  # Seconds before the first peak, between which a turn is cut,
_DECAY = (0.28, 0.55)  # and after the last.
_FADE = round(0.04 * RATE)  # Samples, at each cut.
_LEAD_IN = 0.15  # Seconds of silence put before a turn.


class Turn(NamedTuple):
    start: float
    end: float
    samples: Samples
    syllables: Sequence[Syllable]


class Spotter:
    def __init__(self, syllables: SyllableTracker) -> None:
        self._syllables = syllables
        self._frames: deque[Frame] = deque(maxlen=frames.count(_LONGEST + 2 * _NEAR))
        self._speakers = Speakers()
        self._likeness: dict[float, float] = {}
        """Of the syllables in the context, by their times."""
        self._settled = 0.0
        """No turn begins before this."""
        self.pending_since = math.inf
        """The start of a turn that may yet be given."""

    def skip(self, until: float = math.inf) -> None:
        """What was said up to then has been dealt with."""
        now = self._frames[-1].end if self._frames else 0.0
        self._settled = max(self._settled, min(until, now))

    def hear(self, frame: Frame, speakers: Speakers) -> Turn | None:
        self._frames.append(frame)
        self.pending_since = math.inf
        if speakers.asked.isdisjoint(speakers.known):
            return None
        recent = self._syllables.between(frame.end - _CONTEXT, frame.end)
        recent = [each for each in recent if each.embedding is not None]
        before = self._likeness if speakers is self._speakers else {}
        self._speakers = speakers
        self._likeness = {s.at: before.get(s.at) or speakers.likeness_to_asked(s) for s in recent}
        own = self._best_run([each for each in recent if each.at >= self._settled])
        if not own:
            return None
        since = frame.end - own[-1].at
        following = sum(each.at > own[-1].at for each in recent)
        is_due = following >= 2 or since >= _NEAR + LAG
        others = [each for each in recent if not own[0].at <= each.at <= own[-1].at]
        has_ended = is_due or since >= _GAP + LAG
        evidence = self._evidence(own, others) if has_ended else -math.inf
        if not is_due and evidence < _PLENTY:
            self.pending_since = own[0].at - _ONSET[0]
            return None
        self.skip(own[-1].at + frames.SECONDS)
        is_short = own[-1].at - own[0].at <= _LONGEST
        return self._cut(own) if is_short and evidence >= _ENOUGH else None

    def _best_run(self, syllables: Sequence[Syllable]) -> Sequence[Syllable]:
        """The one that is most like the asked voice, with those beside it that are nearly so."""
        scores = [
            likeness + _LEVEL_WEIGHT * each.level if likeness >= _LEAST_LIKENESS else -math.inf
            for each in syllables
            for likeness in [self._likeness[each.at]]
        ]
        if (best := max(scores, default=-math.inf)) == -math.inf:
            return ()
        first = last = scores.index(best)
        least = best - _SPREAD

        def joins(at: int, beside: int) -> bool:
            is_there = 0 <= at < len(syllables) and scores[at] >= least
            return is_there and abs(syllables[at].at - syllables[beside].at) <= _GAP

        while joins(first - 1, first):
            first -= 1
        while joins(last + 1, last):
            last += 1
        return syllables[first : last + 1]

    def _evidence(self, own: Sequence[Syllable], others: Sequence[Syllable]) -> float:
        """That it is the asked player's. A turn with no talk near it is left to the endpointer."""
        level = max(each.level for each in own)
        others = [each for each in others if each.level >= level - _AUDIBLE]
        before = [each for each in others if own[0].at - _NEAR <= each.at < own[0].at]
        after = [each for each in others if own[-1].at < each.at <= own[-1].at + _NEAR]
        if not (near := before + after):
            return -math.inf
        likeness = fmean(self._likeness[each.at] for each in own)
        contrast = likeness - fmean(self._likeness[each.at] for each in near)
        context = np.concatenate([each.cepstra for each in others])
        rivalry = fmean(nearness(each.cepstra, context) for each in own)
        prominence = np.clip(level - max(each.level for each in near), *_PROMINENCE_RANGE)
        evidence = (
            likeness
            + _CONTRAST_WEIGHT * contrast
            + _PROMINENCE_WEIGHT * float(prominence)
            - _RIVALRY_WEIGHT * rivalry
        )
        return evidence if contrast >= _LEAST_CONTRAST else -math.inf

    def _cut(self, own: Sequence[Syllable]) -> Turn:
        start = self._quietest(own[0].at - _ONSET[0], own[0].at - _ONSET[1]).start
        end = self._quietest(own[-1].at + _DECAY[0], own[-1].at + _DECAY[1]).end
        samples = frames.joined([each for each in self._frames if start <= each.start < end])
        ramp = np.minimum(np.arange(len(samples), dtype=np.float32) / _FADE, 1)
        return Turn(start, end, np.append(silence(_LEAD_IN), samples * ramp * ramp[::-1]), own)

    def _quietest(self, start: float, end: float) -> Frame:
        within = [each for each in self._frames if start <= each.start <= end]
        return min(within, key=lambda each: each.level, default=self._frames[0])
