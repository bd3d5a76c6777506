"""Count how often a phrase came round, by its sound alone.

Whisper knows what was said but not how often: it merges repeats, and it loops.
"""

from functools import cache

import numpy as np

from host.sound import RATE, Samples

_WINDOW, _HOP, _BANDS = 512, 320, 20
_SLOWEST, _USUAL, _FASTEST = 1.5, 4.5, 8.5
"""Syllables a second."""
_PAUSE, _RANGE = 5, 28.0
"""Steps of a pause that are kept, and the decibels under the loudest at which it is one."""
_OFF_PACE = 0.15
_ALIKE, _WHOLE = 0.45, 0.6
"""A lap's least likeness to the pattern, and its least share of it: the last lacks a pause."""


@cache
def _bands() -> Samples:
    edges = 700 * np.expm1(np.linspace(np.log1p(150 / 700), np.log1p(5000 / 700), _BANDS + 2))
    pitches = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    shapes = [np.interp(pitches, edges[n : n + 3], [0, 1, 0]) for n in range(_BANDS)]
    return np.array(shapes, np.float32)


def _steps(samples: Samples) -> Samples:
    """The colour of the sound every 20 ms, with long pauses cut short."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[::_HOP]
    spectra = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW))) ** 2
    power = np.einsum("bf,tf->tb", _bands(), spectra) + 1e-10
    level = 10 * np.log10(power.sum(axis=1))
    loud = level > max(np.percentile(level, 95) - _RANGE, np.percentile(level, 2) + 3)
    kept = np.convolve(loud, np.ones(_PAUSE))[: len(loud)] > 0
    if not kept.any():
        return np.zeros((0, _BANDS), np.float32)
    colours = np.log(power[kept] + power[kept].mean(axis=0) / 100)
    colours -= colours.mean(axis=0)
    colours -= 0.6 * colours.mean(axis=1, keepdims=True)
    return np.asarray(colours / (np.linalg.norm(colours, axis=1, keepdims=True) + 1e-6), np.float32)


def _follow(likeness: Samples) -> list[float]:
    """Go round and round the pattern (the columns), at any pace. Returns each lap's likeness."""
    steps, length = likeness.shape
    totals, came = likeness[0] - 1e3 * (np.arange(length) > 0), np.zeros((steps, length), int)
    for at in range(1, steps):
        ways = np.stack([totals - _OFF_PACE, np.roll(totals, 1), np.roll(totals, 2) - _OFF_PACE])
        came[at], totals = ways.argmax(axis=0), ways.max(axis=0) + likeness[at]
    moves, fits, place = np.zeros(steps, int), np.zeros(steps), int(totals.argmax())
    for at in range(steps - 1, -1, -1):
        moves[at], fits[at] = came[at, place], likeness[at, place]
        place = (place - moves[at]) % length
    gone = np.cumsum(moves)
    count = int(gone[-1] / length + 1 - _WHOLE)
    return [float(fits[gone // length == lap].mean()) for lap in range(count)]


def laps(samples: Samples, syllables: int) -> int:
    """0 unless the sound is clearly the same thing two times or more, and little else."""
    steps = _steps(samples) if len(samples) > RATE else np.zeros((0, _BANDS), np.float32)
    shortest, longest = (round(syllables / pace * RATE / _HOP) for pace in (_FASTEST, _SLOWEST))
    likeness = np.einsum("ab,cb->ac", steps, steps)
    # The lag at which the start of the speech is heard again.
    lags = range(shortest, min(longest, len(steps) - shortest))
    again = np.array([np.diagonal(likeness, lag)[:shortest].mean() for lag in lags])
    if len(again) < 3:
        return 0
    peaks = [at for at in range(len(again)) if again[at] == again[max(0, at - 4) : at + 5].max()]
    # The first lap is the pattern itself, and proves nothing.
    tried = (lags[at] for at in sorted(peaks, key=lambda at: -again[at])[:5])
    later = {lag: found for lag in tried if (found := _follow(likeness[:, :lag])[1:])}
    fits = {lag: float(np.mean(found)) for lag, found in later.items()}

    def merit(lag: int) -> float:
        """Two laps at once, or half of one, can fit as well, but at an unlikely pace."""
        doubled = any(0.4 < half / lag < 0.6 and fits[half] > fits[lag] - 0.02 for half in fits)
        return float(
            fits[lag] - doubled - 0.3 * abs(np.log(syllables * RATE / _HOP / lag / _USUAL))
        )

    best = later[max(later, key=merit)] if later else [0.0]
    return 1 + len(best) if min(best) >= _ALIKE else 0
