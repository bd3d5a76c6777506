"""Mix channels to mono, so that one which is wired the wrong way round cancels nothing."""

import math

import numpy as np

from host.audio.samples import Samples

_INVERTED_CORRELATION = -0.8
"""The correlation below which a channel is inverted. A plain mean would then lose 10 dB."""
_TIME_CONSTANT = 30.0
"""Seconds. Long, since a single tone can reach two good microphones in opposite phase."""
_MIN_POWER_SHARE = 0.01
"""The share of the loudest channel's power that a channel needs, to be the others' reference."""


class Downmix:
    """The mean of the channels, with each that opposes the first live one inverted.

    It takes a stream block by block, or a whole recording at once.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._covariance = np.zeros((0, 0))
        self._weights: Samples = np.zeros(0, np.float32)

    def mono(self, block: Samples) -> Samples:
        """`block` has a column for each channel. The result never shares its memory."""
        length, channels = block.shape
        if channels == 1 or not length:
            return block[:, 0].copy()
        if channels != len(self._weights):
            self._covariance = np.zeros((channels, channels))
            self._weights = np.full(channels, 1 / channels, np.float32)
        # An offset that the channels share would pass for agreement.
        centred = block - block.mean(axis=0, dtype=np.float64).astype(np.float32)
        products = centred.T @ centred
        if math.isfinite(products.trace()):
            self._covariance *= math.exp(-length / self._rate / _TIME_CONSTANT)
            self._covariance += products
            self._choose_signs()
        return block @ self._weights

    def _choose_signs(self) -> None:
        """A sign is kept while the evidence is weak, since each change alters the echo path."""
        powers = self._covariance.diagonal().tolist()
        first = next(
            at for at, power in enumerate(powers) if power >= _MIN_POWER_SHARE * max(powers)
        )
        for at, shared in enumerate(self._covariance[first].tolist()):
            if shared > 0:
                self._weights[at] = 1 / len(powers)
            elif shared < _INVERTED_CORRELATION * math.sqrt(powers[first] * powers[at]):
                self._weights[at] = -1 / len(powers)
