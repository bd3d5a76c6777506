"""Change the pace of speech and keep its pitch, by waveform-similarity overlap-add (WSOLA)."""

import numpy as np

from host.audio.samples import VOICE_RATE, Samples

_HOP = VOICE_RATE // 80
"""Samples: 12.5 ms. A window is two hops long."""
_MAX_SHIFT = VOICE_RATE // 140
"""Samples by which a window may shift either way, to join the last smoothly: a pitch period."""


def paced(samples: Samples, pace: float) -> Samples:
    if pace == 1:
        return samples
    window = np.hanning(2 * _HOP + 1)[:-1]
    count = int(len(samples) / pace / _HOP) + 1
    source = np.pad(samples, (_MAX_SHIFT, 4 * _HOP + 2 * _MAX_SHIFT))
    out, continuation = np.zeros((count + 1) * _HOP), _MAX_SHIFT
    for n in range(count):
        nominal = round(n * _HOP * pace)
        fit = np.correlate(
            source[nominal:][: 2 * (_HOP + _MAX_SHIFT)], source[continuation:][: 2 * _HOP]
        )
        start = nominal + int(fit.argmax())
        out[n * _HOP :][: 2 * _HOP] += window * source[start:][: 2 * _HOP]
        continuation = start + _HOP
    return out.astype(np.float32)
