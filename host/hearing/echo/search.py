"""Find the delay at which a known echo path explains the microphone's sound."""

import numpy as np

from host.audio.samples import Samples
from host.hearing.frames import SIZE

SPAN = 3 * SIZE
"""Samples of the microphone's sound that are matched."""
_MAX_ADVANCE = 16 * SIZE
"""Samples by which the echo may come sooner than the filter has it: 0.5 s."""
_FFT_SIZE = 96 * SIZE
"""Samples. It holds all that was played within reach of the filter, and the advance."""
_MAX_MISMATCH = 0.1
"""The share of the sound's energy that a match may leave."""
_MAX_WHITENED_MISMATCH = 0.3
"""The same after pre-emphasis, without which a player's vowel can match one of the host's."""
_PRE_EMPHASIS = 0.95
"""The share of the previous sample that is subtracted."""
_NEAR = 8
"""Samples around the expected delay that are preferred, since a repeated sound matches twice."""
_NEAR_WEIGHT = 0.25
"""The factor on their mismatch."""
_MARGIN = SIZE // 2
"""Samples on each side of a match, for interpolation."""
_FRACTIONS = np.arange(-6, 7) / 8
"""Samples around the best whole delay that are tried, since two clocks differ by less than one."""
_SHIFTS = np.exp(-2j * np.pi * np.outer(_FRACTIONS, np.fft.rfftfreq(SPAN + 2 * _MARGIN)))


def _whitened_energy(samples: Samples) -> float:
    return float(np.square(samples[1:] - _PRE_EMPHASIS * samples[:-1]).sum())


def find_delay(
    taps: Samples, played: Samples, heard: Samples, expected: float, to_beat: float
) -> float | None:
    """Samples by which the filter's input must be delayed, which may be negative.

    `played` and `heard` end together. A match must leave less energy than `to_beat`.
    """
    spectrum = np.fft.rfft(taps, _FFT_SIZE) * np.fft.rfft(played, _FFT_SIZE)
    echo = np.fft.irfft(spectrum)
    match = np.fft.irfft(spectrum * np.fft.rfft(heard, _FFT_SIZE).conj())
    first, last = len(taps), len(played) - SPAN + _MAX_ADVANCE
    sums = np.cumsum(np.square(echo[first - 1 : last + SPAN - 1], dtype=float))
    by_start = float(heard @ heard) + sums[SPAN:] - sums[:-SPAN] - 2 * match[first:last]
    near = max(0, len(played) - SPAN - round(expected) - first)
    by_start[max(0, near - _NEAR) : near + _NEAR + 1] *= _NEAR_WEIGHT
    start = first + int(by_start.argmin())
    around = np.fft.rfft(echo[start - _MARGIN : start + SPAN + _MARGIN])
    residuals = heard - np.fft.irfft(around * _SHIFTS)[:, _MARGIN:-_MARGIN]
    mismatches = np.square(residuals).sum(axis=1)
    best = int(mismatches.argmin())
    if mismatches[best] >= min(_MAX_MISMATCH * float(heard @ heard), to_beat):
        return None
    if _whitened_energy(residuals[best]) > _MAX_WHITENED_MISMATCH * _whitened_energy(heard):
        return None
    return len(played) - SPAN - start + float(_FRACTIONS[best])
