"""Describe the voice in a syllable."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from host.audio.mel import HOP, Floats, mel_power
from host.audio.samples import Samples
from host.base.runtime import open_model
from host.hearing.speakers.prints import CEPSTRUM_SIZE, Syllable, unit

_BANDS = 40
_POWER = 10 ** (-24 / 10)  # Of full scale. The encoder reads plain power, so each is set to this.
_SETTLING = 20  # Hops that the encoder reads before its embeddings are averaged.
_LOUD_RANGE = 15.0  # Decibels under the loudest moment, within which a spectrum is the speaker's.
_SPECTRUM_FLOOR = 1e-4  # Of a spectrum's mean power.
_LIFTER = 0.7  # The higher coefficients are small, and say more of the speaker than of the word.

_ORDERS = np.arange(1, CEPSTRUM_SIZE + 1)
_COSINES = np.cos(np.pi * np.outer(np.arange(_BANDS) + 0.5, _ORDERS) / _BANDS) * _ORDERS**_LIFTER


class SpeakerEncoder:
    def __init__(self, folder: Path) -> None:
        self._model = open_model(folder / "encoder.onnx", threads=1)

    def syllable(self, samples: Samples, at: float, level: float) -> Syllable:
        """`samples` are those round its peak. Prints and speech must be cut alike to compare."""
        scaled = samples * np.sqrt(_POWER / (np.mean(samples**2) + 1e-12))
        mel = mel_power(scaled, _BANDS, len(samples) // HOP).T
        (states,) = self._model.run(None, {"mel": mel[:, None]})
        embedding = unit(unit(np.maximum(states[_SETTLING:, 0], 0)).mean(axis=0))
        return Syllable(at, level, embedding, _cepstra(mel))


def _cepstra(mel: Floats) -> Floats:
    """Of every other hop, since neighbours are much alike."""
    power = mel[::2].mean(axis=1, keepdims=True) + 1e-12
    loud = power[:, 0] >= power.max() * 10 ** (-_LOUD_RANGE / 10)
    spectra = np.log(mel[::2] + _SPECTRUM_FLOOR * power)[loud]
    return unit(np.einsum("tb,bc->tc", spectra, _COSINES))


EncoderSource = Callable[[], SpeakerEncoder | None]
"""Gives None for as long as the model is not on disk."""
