"""Count claps and knocks: transients, with a sharp onset and a fast decay."""

from collections import deque

import numpy as np

from host.audio.samples import RATE, Samples, decibels, frames
from host.hearing.frames import Frame

_STEP = 64
"""Samples: 4 ms, the unit of the lengths below."""
_BEFORE = 8
"""Steps before an onset that give the background level."""
_ATTACK = 3
"""Steps within which a knock reaches its peak."""
_DECAY = 20
"""Steps within which it decays."""
_MIN_GAP = 22
"""Steps from one knock to the next, at least: nobody claps 12 times a second."""
_MIN_RISE_DB = 9.0
"""Decibels gained in the attack. A syllable rises more slowly."""
_MIN_FALL_DB = 5.0
"""Decibels lost in the decay. A syllable stays up."""
_MIN_PEAK_DB = -55.0
"""dBFS after pre-emphasis. A lower peak is room noise."""
_RANGE_DB = 18.0
"""Decibels under the usual knock. Anything fainter is something else in the room."""


class Knocks:
    def __init__(self) -> None:
        self._powers: deque[float] = deque(maxlen=_BEFORE + _ATTACK + _DECAY)
        self._own: deque[bool] = deque(maxlen=_BEFORE + _ATTACK + _DECAY)
        self._peaks: list[float] = []
        self._steps_since_onset = _MIN_GAP
        self._last_sample = 0.0
        self._steps: deque[Samples] = deque(maxlen=_ATTACK + _DECAY)

    @property
    def count(self) -> int:
        usual = float(np.percentile(self._peaks, 75)) if self._peaks else 0.0
        return sum(peak > usual - _RANGE_DB for peak in self._peaks)

    def hear(self, frame: Frame) -> None:
        # Pre-emphasis: the attack is in the treble, and the room's resonance is not.
        emphasised = frame.samples - 0.9 * np.append(self._last_sample, frame.samples[:-1])
        self._last_sample = float(frame.samples[-1])
        for step, level in zip(
            frames(emphasised, _STEP), decibels(emphasised, _STEP).tolist(), strict=True
        ):
            self._steps.append(step)
            self._powers.append(10 ** (level / 10))
            self._own.append(frame.own)
            self._steps_since_onset += 1
            if self._steps_since_onset >= _MIN_GAP and len(self._powers) == self._powers.maxlen:
                self._detect_onset()

    def _detect_onset(self) -> None:
        powers = np.array(self._powers)
        attack, after = powers[_BEFORE : _BEFORE + _ATTACK], powers[_BEFORE + _ATTACK :]
        before, peak, later, tail = 10 * np.log10(
            [powers[: _BEFORE - 1].mean(), attack.max(), after.max(), after[-_BEFORE:].mean()]
        )
        sharp = peak - before >= _MIN_RISE_DB and peak >= later - 1 and peak - tail >= _MIN_FALL_DB
        if sharp and peak > _MIN_PEAK_DB and not self._own[_BEFORE + 1] and not self._is_beep():
            self._peaks.append(float(peak))
            self._steps_since_onset = 0

    def _is_beep(self) -> bool:
        """One high pitch, as the host's ticks are. A table rings too, but lower."""
        sound = np.concatenate(self._steps)
        power = np.abs(np.fft.rfft(sound)) ** 2
        top = int(power.argmax())
        pure = power[max(0, top - 8) : top + 9].sum() > 0.6 * power.sum()
        return bool(pure and top * RATE / len(sound) > 1000)
