"""Learn the path from speaker to microphone, and subtract what comes along it.

WebRTC's canceller also mutes whatever it is unsure of, and with it a third of the answers that
are spoken over the host. Subtraction alone leaves them whole. This is a Kalman filter for each
frequency and each frame of delay, which learns fastest where the echo is strongest.
"""

import numpy as np

from host.hearing.frames import SIZE
from host.sound import Samples

FRAMES = 24
"""The longest echo that it can follow: 0.77 s."""
_STEADY = 0.999
_NEAR = 3.0
"""How much to distrust an error, which may be a player's voice."""
_SPAN, _JUMP, _FINE = 3 * SIZE, 4096, 4
"""Samples that are compared, the most by which the delay is followed, and steps to a sample."""
_SIZE = 1 << 15


class EchoPath:
    def __init__(self) -> None:
        self._played = np.zeros((FRAMES, SIZE + 1), np.complex64)
        self._last = np.zeros(SIZE, np.float32)
        self._past = np.zeros((2, FRAMES * SIZE + _SPAN + _JUMP), np.float32)
        self.forget()

    def forget(self) -> None:
        self._trial, self._proven = np.zeros_like(self._played), np.zeros_like(self._played)
        self._doubt = np.full(self._played.shape, 2.0, np.float32)
        self._near = np.zeros(SIZE + 1, np.float32)
        self._errors = np.zeros(2)

    def follow(self) -> bool:
        """If the echo has only come sooner or later, move the path to match."""
        heard, played = self._past[0, -_SPAN:], self._past[1]
        if heard.std() < 1e-3:
            return False
        taps = np.fft.rfft(np.fft.irfft(self._proven)[:, :SIZE].ravel(), _SIZE)
        echo = np.fft.irfft(taps * np.fft.rfft(played, _SIZE))
        echo = echo[len(played) - _SPAN - _JUMP : len(played) + _JUMP].astype(float)
        size = _SIZE // 2
        both = np.fft.rfft(echo, size) * np.fft.rfft(heard, size).conj()
        match = _FINE * np.fft.irfft(both, _FINE * size)[: 2 * _JUMP * _FINE]
        sums = np.cumsum(np.append(0, echo**2))
        places = np.arange(len(match)) / _FINE
        energy = np.interp(places, np.arange(2 * _JUMP + 1), sums[_SPAN:] - sums[:-_SPAN])
        left = heard @ heard - 2 * match + energy
        best = int(left.argmin())
        if left[best] > min(0.1 * (heard @ heard), 0.25 * left[_JUMP * _FINE]):
            return False
        turn = np.exp(-2j * np.pi * np.fft.rfftfreq(_SIZE) * (_JUMP - places[best]))
        moved = np.fft.irfft(taps * turn)[: FRAMES * SIZE].reshape(FRAMES, SIZE)
        self._proven = np.fft.rfft(moved, 2 * SIZE).astype(np.complex64)
        self._trial, self._errors = self._proven.copy(), np.zeros(2)
        self._doubt = np.maximum(self._doubt, 0.01 * np.abs(self._trial) ** 2)
        return True

    def remove(self, heard: Samples, played: Samples) -> Samples:
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0] = np.fft.rfft(np.append(self._last, played))
        self._last = played
        self._past = np.concatenate([self._past[:, SIZE:], [heard, played]], axis=1)
        # A player's voice can lead the trial path astray, so it is used only once it does better.
        trial, proven = (
            heard - np.fft.irfft((path * self._played).sum(axis=0))[SIZE:]
            for path in (self._trial, self._proven)
        )
        self._errors = 0.7 * self._errors + [trial @ trial, proven @ proven]
        if self._errors[0] < 0.8 * self._errors[1]:
            self._proven, proven = self._trial.copy(), trial
        elif self._errors[0] > 4 * self._errors[1]:
            self._trial, trial = self._proven.copy(), proven
        self._learn(trial.astype(np.float32))
        return np.asarray(proven, np.float32)

    def _learn(self, rest: Samples) -> None:
        error = np.fft.rfft(np.append(np.zeros(SIZE, np.float32), rest))
        power, strength = np.abs(self._played) ** 2, np.abs(self._trial) ** 2
        self._near = (self._near + np.abs(error) ** 2) / 2
        share = np.sqrt(strength.mean(axis=1, keepdims=True)) + 1e-9
        doubt = self._doubt * (0.1 + 0.9 * share / share.mean())
        gain = doubt / ((doubt * power).sum(axis=0) + _NEAR * self._near + 1e-6)
        step = np.fft.irfft(gain * self._played.conj() * error)
        self._trial += np.fft.rfft(step[:, :SIZE], 2 * SIZE)
        self._doubt = _STEADY * (1 - 0.35 * gain * power) * self._doubt + (1 - _STEADY) * strength
