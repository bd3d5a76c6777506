"""Find the syllables in a stream of frames, and keep the latest."""

from collections import deque

import numpy as np

from host.hearing import frames
from host.hearing.frames import Frame
from host.hearing.speakers.encoder import EncoderSource
from host.hearing.speakers.prints import Syllable

_BEFORE = frames.count(0.19)  # Of a syllable's sound, before its peak,
_AFTER = frames.count(0.22)  # and after.
_APART = frames.count(0.13)  # A peak is the loudest for so long on either side.
_SMOOTHING = np.hanning(9)[1:-1] / 4  # Over 0.2 s, so that a vowel has one peak.
_KEPT = 300  # Syllables: a minute of quick talk.

LAG = _AFTER * frames.SECONDS
"""Seconds after its peak at which a syllable is known."""


class SyllableTracker:
    def __init__(self, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._frames: deque[Frame] = deque(maxlen=2 * _AFTER + 1)
        self._found: deque[Syllable] = deque(maxlen=_KEPT)

    def hear(self, frame: Frame) -> None:
        self._frames.append(frame)
        if len(self._frames) < 2 * _AFTER + 1:
            return
        recent = list(self._frames)
        peak = recent[_AFTER]
        if peak.own or max(each.speech for each in recent[_AFTER:]) < frames.SPEECH:
            return
        smooth = np.convolve([10 ** (each.level / 20) for each in recent], _SMOOTHING, "same")
        is_peak = smooth[_AFTER - _APART : _AFTER + _APART + 1].argmax() == _APART
        if is_peak and (encoder := self._encoder()):
            samples, level = frames.joined(recent[_AFTER - _BEFORE :]), np.log10(smooth[_AFTER])
            self._found.append(encoder.syllable(samples, peak.start, 20 * float(level)))

    def between(self, start: float, end: float) -> list[Syllable]:
        return [each for each in self._found if start <= each.at < end]
