"""Speed speech up or slow it down, and keep its pitch."""

import numpy as np

from host.sound import VOICE_RATE, Samples

_HOP, _REACH = VOICE_RATE // 80, VOICE_RATE // 140
"""Pieces are two hops long. Each may shift by up to a pitch period, to join the last smoothly."""


def paced(samples: Samples, pace: float) -> Samples:
    if pace == 1:
        return samples
    window = np.hanning(2 * _HOP + 1)[:-1]
    count = int(len(samples) / pace / _HOP) + 1
    source = np.pad(samples, (_REACH, 4 * _HOP + 2 * _REACH))
    out, follows = np.zeros((count + 1) * _HOP), _REACH
    for n in range(count):
        near = round(n * _HOP * pace)
        fit = np.correlate(source[near:][: 2 * (_HOP + _REACH)], source[follows:][: 2 * _HOP])
        start = near + int(fit.argmax())
        out[n * _HOP :][: 2 * _HOP] += window * source[start:][: 2 * _HOP]
        follows = start + _HOP
    return out.astype(np.float32)
