"""Pick out the nearest talker from the talk and noise behind them, by loudness."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from host.hearing.frames import SPEECH, Frame, count

SHORTEST = 3  # Frames. Anything shorter is a click.
_ABOVE_BACKGROUND = 7.0  # Decibels by which a frame must stand out to be the talker's.
_LEAST_RANGE = 11.0  # Decibels under a talker's peak that still belong to them in a din,
_MOST_RANGE = 25.0  # and in a quiet room.
_DETECTOR_LAG = 4  # Frames that the detector takes to notice that a word has begun.
_ONE_WORD = count(0.7)  # Frames from the first loud one to the last, at most.
_ONSET = count(0.13)  # Frames before those that may be the word's own soft start,
_LEAD_IN = count(0.5)  # and frames before these, whose median is taken.
_ONE_WORD_RUN = count(0.8)  # A shorter run is taken for a single word.
_SURELY_SPEECH = 0.75  # Nearly every spoken word reaches this probability; a third of noises don't.
_MIN_SIGNAL_TO_NOISE = 12.0  # Decibels. Less is the background itself.


class Run(NamedTuple):
    """The talker's sound since their last pause."""

    first: int
    last: int
    """Indices of its frames."""
    start: float
    end: float
    quiet: int
    """Frames since its last."""
    softest: float
    """The level of its softest frame."""
    stands_out: bool
    """Whether it is more than a click, or than the background."""
    is_speech: bool
    """Whether the detector is sure of it."""
    has_fallen: bool
    """Whether all since has been softer than its peak. If not, it was the start of a noise."""

    @property
    def is_one_word(self) -> bool:
        return self.last - self.first < _ONE_WORD_RUN


def background(levels: Sequence[float]) -> float:
    """The 30th percentile of the levels."""
    return sorted(levels)[len(levels) * 3 // 10]


def just_before_word(frames: Sequence[Frame]) -> float:
    """The level before a single word that stands out from all else. Minus infinity with none.

    Talk that has only just begun is not yet part of the background, and would hide the word's end.
    """
    levels = np.array([-np.inf if frame.own else frame.level for frame in frames])
    loud = np.flatnonzero(levels > levels.max() - _LEAST_RANGE)
    if not len(loud) or loud[-1] - loud[0] > _ONE_WORD or loud[0] < _ONSET + _LEAD_IN // 2:
        return -np.inf
    return float(np.sort(levels[: loud[0] - _ONSET][-_LEAD_IN:])[-_LEAD_IN // 2])


def spoken(frames: Sequence[Frame], background_level: float) -> list[int]:
    """Which frames hold the loudest talker's speech."""
    # The detector takes what is left of the host's horn for speech.
    speech = np.pad([0.0 if frame.own else frame.speech for frame in frames], (0, _DETECTOR_LAG))
    if speech.max() < SPEECH:
        return []
    levels = np.array([-np.inf if frame.own else frame.level for frame in frames])
    ahead = np.lib.stride_tricks.sliding_window_view(speech, _DETECTOR_LAG + 1).max(axis=1)
    peak = levels[ahead >= SPEECH].max()
    floor = np.clip(background_level + _ABOVE_BACKGROUND, peak - _MOST_RANGE, peak - _LEAST_RANGE)
    found: list[int] = np.flatnonzero((levels > floor) & (ahead >= SPEECH / 2)).tolist()
    return found


def latest_run(
    frames: Sequence[Frame], spoken_at: Sequence[int], pause: int, background_level: float
) -> Run:
    first = max((b for a, b in pairwise(spoken_at) if b - a > pause), default=spoken_at[0])
    levels = [frames[at].level for at in spoken_at if at >= first]
    last, peak = spoken_at[-1], max(levels)
    return Run(
        first,
        last,
        frames[first].start,
        frames[last].end,
        quiet=len(frames) - 1 - last,
        softest=min(levels),
        stands_out=len(levels) >= SHORTEST and peak >= background_level + _MIN_SIGNAL_TO_NOISE,
        is_speech=any(each.speech >= _SURELY_SPEECH for each in frames[first:]),
        has_fallen=all(each.own or each.level < peak for each in frames[last + 1 :]),
    )
