"""Pick out the nearest talker from the talk and noise behind them, by loudness."""

from collections.abc import Sequence

import numpy as np

from host.hearing.frames import SPEECH, Frame

_ABOVE_BACKGROUND = 7.0
_LEAST_RANGE, _MOST_RANGE = 11.0, 25.0
"""Decibels under a talker's peak that still belong to them: in a din, and in a quiet room."""


def background(levels: Sequence[float]) -> float:
    return sorted(levels)[len(levels) * 3 // 10]


def spoken(frames: Sequence[Frame], behind: float) -> list[int]:
    """Which frames hold the loudest talker's speech."""
    if all(frame.speech < SPEECH for frame in frames):
        return []
    levels = np.array([-np.inf if frame.own else frame.level for frame in frames])
    likeness = np.array([frame.speech for frame in frames])
    # The detector takes a few frames to notice that a word has begun.
    ahead = np.lib.stride_tricks.sliding_window_view(np.pad(likeness, (0, 4)), 5).max(axis=1)
    peak = levels[ahead >= SPEECH].max()
    floor = np.clip(behind + _ABOVE_BACKGROUND, peak - _MOST_RANGE, peak - _LEAST_RANGE)
    found: list[int] = np.flatnonzero((levels > floor) & (ahead >= SPEECH / 2)).tolist()
    return found
