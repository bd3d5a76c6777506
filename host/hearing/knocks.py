"""Count claps and knocks: sounds that start at once and die away at once."""

from collections import deque

import numpy as np

from host.hearing.frames import Frame
from host.sound import RATE, Samples, decibels, frames

_STEP = 64
"""Samples: 4 ms, the unit of the lengths below."""
_BEFORE, _ATTACK, _AFTER, _APART = 8, 3, 20, 22
_RISE, _FALL = 9.0, 5.0
"""Decibels. A syllable rises more slowly than this, or stays up."""
_QUIETEST = -55.0
_RANGE = 18.0
"""Decibels under the usual knock. Anything fainter is something else in the room."""


class Knocks:
    def __init__(self) -> None:
        self._powers: deque[float] = deque(maxlen=_BEFORE + _ATTACK + _AFTER)
        self._own: deque[bool] = deque(maxlen=_BEFORE + _ATTACK + _AFTER)
        self._peaks: list[float] = []
        self._since = _APART
        self._last = 0.0
        self._steps: deque[Samples] = deque(maxlen=_ATTACK + _AFTER)

    @property
    def count(self) -> int:
        usual = float(np.percentile(self._peaks, 75)) if self._peaks else 0.0
        return sum(peak > usual - _RANGE for peak in self._peaks)

    def hear(self, frame: Frame) -> None:
        # Tilted towards the treble, where the attack is and the room's boom is not.
        tilted = frame.samples - 0.9 * np.append(self._last, frame.samples[:-1])
        self._last = float(frame.samples[-1])
        for step, level in zip(
            frames(tilted, _STEP), decibels(tilted, _STEP).tolist(), strict=True
        ):
            self._steps.append(step)
            self._powers.append(10 ** (level / 10))
            self._own.append(frame.own)
            self._since += 1
            if self._since >= _APART and len(self._powers) == self._powers.maxlen:
                self._look()

    def _look(self) -> None:
        powers = np.array(self._powers)
        attack, after = powers[_BEFORE : _BEFORE + _ATTACK], powers[_BEFORE + _ATTACK :]
        before, peak, later, tail = 10 * np.log10(
            [powers[: _BEFORE - 1].mean(), attack.max(), after.max(), after[-_BEFORE:].mean()]
        )
        sharp = peak - before >= _RISE and peak >= later - 1 and peak - tail >= _FALL
        if sharp and peak > _QUIETEST and not self._own[_BEFORE + 1] and not self._is_beep():
            self._peaks.append(float(peak))
            self._since = 0

    def _is_beep(self) -> bool:
        """One high pitch, as the host's ticks are. A table rings too, but lower."""
        sound = np.concatenate(self._steps)
        power = np.abs(np.fft.rfft(sound)) ** 2
        top = int(power.argmax())
        pure = power[max(0, top - 8) : top + 9].sum() > 0.6 * power.sum()
        return bool(pure and top * RATE / len(sound) > 1000)
