"""The usual pitch of the loudest voice in a stretch of sound."""

import numpy as np

from host.audio.samples import RATE, Samples, frames

_WINDOW = 640  # Samples: 40 ms, which holds three periods of the lowest voice.
_LOWEST, _HIGHEST = 75, 500  # Hertz.
_LOUD_SHARE = 0.1  # Of the loudest window's power. Talk behind a player stays under it.
_VOICED = 0.5  # The autocorrelation from which a window has a pitch.
_NEARLY = 0.9  # Of the best autocorrelation. A multiple of the period fits about as well as it.
_FEWEST = 2  # Voiced windows.


def _autocorrelations(windows: Samples) -> Samples:
    power = np.abs(np.fft.rfft(windows, 2 * _WINDOW)) ** 2
    sums = np.fft.irfft(power)[..., : RATE // _LOWEST]
    return np.asarray(sums / (sums[..., :1] + 1e-12), np.float32)


def usual_pitch(samples: Samples) -> float | None:
    """The median, in hertz, by Boersma's autocorrelation method. None if nothing is voiced."""
    taper = np.hanning(_WINDOW).astype(np.float32)
    windows = frames(samples, _WINDOW)
    power = (windows**2).mean(axis=1)
    loud = windows[power > _LOUD_SHARE * power.max(initial=0)]
    fits = _autocorrelations(loud * taper) / _autocorrelations(taper)
    shortest = RATE // _HIGHEST
    before, fit, after = fits[:, shortest - 1 : -2], fits[:, shortest:-1], fits[:, shortest + 1 :]
    peaks = np.where((fit >= before) & (fit > after), fit, 0.0)
    best = peaks.max(axis=1, keepdims=True)
    periods = shortest + (peaks >= _NEARLY * best).argmax(axis=1)[best[:, 0] >= _VOICED]
    return RATE / float(np.median(periods)) if len(periods) >= _FEWEST else None
