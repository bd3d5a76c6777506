"""Count the repeats of a phrase, from the self-similarity of its mel spectrogram.

Whisper knows what was said but not how often: it merges repeats, and it loops.
"""

from functools import cache

import numpy as np

from host.audio.samples import RATE, Samples

_WINDOW = 512
"""Samples in each spectrum: 32 ms."""
_HOP = 320
"""Samples from one step to the next: 20 ms."""
_BANDS = 20
"""Mel bands from 150 to 5,000 Hz: too wide to resolve the pitch, which varies."""
_MIN_RATE = 1.5
"""Syllables a second, for the longest period that is tried."""
_USUAL_RATE = 4.5
"""Syllables a second that are preferred, among periods that fit equally well."""
_MAX_RATE = 8.5
"""Syllables a second, for the shortest period that is tried."""
_MAX_PAUSE = 5
"""Steps of a pause that are kept, so that a breath does not change the period."""
_PAUSE_DB = 28.0
"""Decibels under the loudest speech at which a step is a pause."""
_WARP_COST = 0.15
"""Similarity that is lost each time the alignment holds or skips a step."""
_MIN_SIMILARITY = 0.45
"""The least mean cosine similarity of a repeat to the template."""
_MIN_COVERAGE = 0.6
"""The least share of the template that a repeat covers. The last one lacks its pause."""


@cache
def _mel_filters() -> Samples:
    edges = 700 * np.expm1(np.linspace(np.log1p(150 / 700), np.log1p(5000 / 700), _BANDS + 2))
    frequencies = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    shapes = [np.interp(frequencies, edges[n : n + 3], [0, 1, 0]) for n in range(_BANDS)]
    return np.array(shapes, np.float32)


def _features(samples: Samples) -> Samples:
    """A normalised log-mel spectrum every 20 ms, with long pauses cut short."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[::_HOP]
    spectra = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW))) ** 2
    power = np.einsum("bf,tf->tb", _mel_filters(), spectra) + 1e-10
    level = 10 * np.log10(power.sum(axis=1))
    loud = level > max(np.percentile(level, 95) - _PAUSE_DB, np.percentile(level, 2) + 3)
    kept = np.convolve(loud, np.ones(_MAX_PAUSE))[: len(loud)] > 0
    if not kept.any():
        return np.zeros((0, _BANDS), np.float32)
    features = np.log(power[kept] + power[kept].mean(axis=0) / 100)
    features -= features.mean(axis=0)
    features -= 0.6 * features.mean(axis=1, keepdims=True)
    norms = np.linalg.norm(features, axis=1, keepdims=True) + 1e-6
    return np.asarray(features / norms, np.float32)


def _align(similarity: Samples) -> list[float]:
    """Cyclic time warping against the template (the columns). Gives each repeat's similarity."""
    steps, length = similarity.shape
    totals = similarity[0] - 1e3 * (np.arange(length) > 0)
    backtrace = np.zeros((steps, length), int)
    for at in range(1, steps):
        ways = np.stack([totals - _WARP_COST, np.roll(totals, 1), np.roll(totals, 2) - _WARP_COST])
        backtrace[at], totals = ways.argmax(axis=0), ways.max(axis=0) + similarity[at]
    moves, fits, place = np.zeros(steps, int), np.zeros(steps), int(totals.argmax())
    for at in range(steps - 1, -1, -1):
        moves[at], fits[at] = backtrace[at, place], similarity[at, place]
        place = (place - moves[at]) % length
    progress = np.cumsum(moves)
    count = int(progress[-1] / length + 1 - _MIN_COVERAGE)
    return [float(fits[progress // length == repeat].mean()) for repeat in range(count)]


def repeats(samples: Samples, syllables: int) -> int:
    """0 unless the sound is clearly the same thing two times or more, and little else."""
    steps = _features(samples) if len(samples) > RATE else np.zeros((0, _BANDS), np.float32)
    shortest, longest = (round(syllables / pace * RATE / _HOP) for pace in (_MAX_RATE, _MIN_RATE))
    similarity = np.einsum("ab,cb->ac", steps, steps)
    # The lag at which the start of the speech is heard again.
    lags = range(shortest, min(longest, len(steps) - shortest))
    again = np.array([np.diagonal(similarity, lag)[:shortest].mean() for lag in lags])
    if len(again) < 3:
        return 0
    peaks = [at for at in range(len(again)) if again[at] == again[max(0, at - 4) : at + 5].max()]
    # The first repeat is the template itself, and proves nothing.
    tried = (lags[at] for at in sorted(peaks, key=lambda at: -again[at])[:5])
    later = {lag: found for lag in tried if (found := _align(similarity[:, :lag])[1:])}
    fits = {lag: float(np.mean(found)) for lag, found in later.items()}

    def score(lag: int) -> float:
        """Two repeats at once, or half of one, can fit as well, but at an unlikely pace."""
        doubled = any(0.4 < half / lag < 0.6 and fits[half] > fits[lag] - 0.02 for half in fits)
        return float(
            fits[lag] - doubled - 0.3 * abs(np.log(syllables * RATE / _HOP / lag / _USUAL_RATE))
        )

    best = later[max(later, key=score)] if later else [0.0]
    return 1 + len(best) if min(best) >= _MIN_SIMILARITY else 0
