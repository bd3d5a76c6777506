"""Find the syllables in a stream of frames, describe the voice in each, and keep the latest."""

from collections import deque

import numpy as np

from host.audio.mel import HOP, Floats, mel_power
from host.hearing import frames
from host.hearing.frames import Frame
from host.hearing.speakers.encoder import EncoderSource
from host.hearing.speakers.prints import CEPSTRUM_SIZE, Syllable, unit

_BEFORE = frames.count(0.19)  # Of a syllable's sound, before its peak,
_AFTER = frames.count(0.22)  # and after.
_APART = frames.count(0.13)  # A peak is the loudest for so long on either side.
_SMOOTHING = np.hanning(9)[1:-1] / 4  # Over 0.2 s, so that a vowel has one peak.
_MAYBE_SPEECH = frames.SPEECH / 2  # In a din, the detector is that unsure of some whole words.
_KEPT = 300  # Syllables: over a minute of quick talk.

_BANDS = 40
_POWER = 10 ** (-24 / 10)  # Of full scale. The encoder reads plain power, so each is set to this.
_LOUD_RANGE = 15.0  # Decibels under the loudest moment, within which a spectrum is the speaker's.
_SPECTRUM_FLOOR = 1e-4  # Of a spectrum's mean power.
_LIFTER = 0.7  # The higher coefficients are small, and say more of the speaker than of the word.
_ORDERS = np.arange(1, CEPSTRUM_SIZE + 1)
_COSINES = np.cos(np.pi * np.outer(np.arange(_BANDS) + 0.5, _ORDERS) / _BANDS) * _ORDERS**_LIFTER

LAG = (_AFTER + 1) * frames.SECONDS
"""Seconds after its peak at which a syllable is known."""


class SyllableTracker:
    def __init__(self, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._frames: deque[Frame] = deque(maxlen=2 * _AFTER + 1)
        self._found: deque[Syllable] = deque(maxlen=_KEPT)

    def hear(self, frame: Frame) -> None:
        if not self._frames or frame.start > self._frames[-1].end + frames.SECONDS / 2:
            quiet = Frame(frame.start, np.zeros_like(frame.samples), -np.inf, 0.0)
            self._frames.extend([quiet] * 2 * _AFTER)
        self._frames.append(frame)
        recent = list(self._frames)
        peak = recent[_AFTER]
        if peak.own or max(each.speech for each in recent[_AFTER:]) < _MAYBE_SPEECH:
            return
        smooth = np.convolve([10 ** (each.level / 20) for each in recent], _SMOOTHING, "same")
        if smooth[_AFTER - _APART : _AFTER + _APART + 1].argmax() == _APART:
            samples = frames.joined(recent[_AFTER - _BEFORE :])
            scaled = samples * np.sqrt(_POWER / (np.mean(samples**2) + 1e-12))
            mel = mel_power(scaled, _BANDS, len(samples) // HOP).T
            embedding = encoder.embed(mel) if (encoder := self._encoder()) else None
            level = 20 * float(np.log10(smooth[_AFTER]))
            self._found.append(Syllable(peak.start, level, _cepstra(mel), embedding))

    def between(self, start: float, end: float) -> list[Syllable]:
        return [each for each in self._found if start <= each.at < end]


def _cepstra(mel: Floats) -> Floats:
    """Of every other hop, since neighbours are much alike."""
    power = mel[::2].mean(axis=1, keepdims=True) + 1e-12
    loud = power[:, 0] >= power.max() * 10 ** (-_LOUD_RANGE / 10)
    spectra = np.log(mel[::2] + _SPECTRUM_FLOOR * power)[loud]
    return unit(np.einsum("tb,bc->tc", spectra, _COSINES))
