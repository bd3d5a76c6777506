"""Pick out the nearest talker from the talk and noise behind them, by loudness."""

from collections.abc import Sequence

import numpy as np

from host.hearing.frames import SPEECH, Frame

_ABOVE_BACKGROUND = 7.0  # Decibels by which a frame must stand out to be the talker's.
_LEAST_RANGE = 11.0  # Decibels under a talker's peak that still belong to them in a din,
_MOST_RANGE = 25.0  # and in a quiet room.
_DETECTOR_LAG = 4  # Frames that the detector takes to notice that a word has begun.


def background(levels: Sequence[float]) -> float:
    """The 30th percentile of the levels."""
    return sorted(levels)[len(levels) * 3 // 10]


def spoken(frames: Sequence[Frame], background_level: float) -> list[int]:
    """Which frames hold the loudest talker's speech."""
    if all(frame.speech < SPEECH for frame in frames):
        return []
    levels = np.array([-np.inf if frame.own else frame.level for frame in frames])
    speech = np.pad([frame.speech for frame in frames], (0, _DETECTOR_LAG))
    ahead = np.lib.stride_tricks.sliding_window_view(speech, _DETECTOR_LAG + 1).max(axis=1)
    peak = levels[ahead >= SPEECH].max()
    floor = np.clip(background_level + _ABOVE_BACKGROUND, peak - _MOST_RANGE, peak - _LEAST_RANGE)
    found: list[int] = np.flatnonzero((levels > floor) & (ahead >= SPEECH / 2)).tolist()
    return found
