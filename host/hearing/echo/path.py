"""An adaptive filter that models the echo path from speaker to microphone.

WebRTC's canceller also mutes whatever it is unsure of, and with it a third of the answers that
are spoken over the host. Subtraction alone leaves them whole. This is a partitioned-block
frequency-domain Kalman filter, which adapts fastest where the echo is strongest. A background
filter adapts, and is copied to the foreground filter, which is used, when it does better.
"""

import numpy as np

from host.audio.samples import Samples
from host.hearing.frames import SIZE

FILTER_FRAMES = 24
"""The filter's length, and so the longest echo that it can model: 0.77 s."""
_TRANSITION = 0.999
"""The Kalman transition factor for each frame. Near 1, since a room changes slowly."""
_NEAR_END_WEIGHT = 3.0
"""The weight of near-end power in the gain. An error may be a player's voice."""
_MATCH_SPAN = 3 * SIZE
"""Samples that are compared to find a new delay."""
_MAX_JUMP = 4096
"""Samples: 256 ms, the largest jump in delay that is searched for, either way."""
_OVERSAMPLING = 4
"""Steps to a sample in that search, since two clocks differ by fractions of one."""
_FFT_SIZE = 1 << 15
"""Samples of the FFT that holds the whole filter and its input."""


class EchoPath:
    def __init__(self) -> None:
        self._played = np.zeros((FILTER_FRAMES, SIZE + 1), np.complex64)
        self._previous_played = np.zeros(SIZE, np.float32)
        self._history = np.zeros((2, FILTER_FRAMES * SIZE + _MATCH_SPAN + _MAX_JUMP), np.float32)
        self.reset()

    def reset(self) -> None:
        self._background = np.zeros_like(self._played)
        self._foreground = np.zeros_like(self._played)
        self._variance = np.full(self._played.shape, 2.0, np.float32)
        self._near_end_power = np.zeros(SIZE + 1, np.float32)
        self._errors = np.zeros(2)

    def realign(self) -> bool:
        """If only the echo's delay has changed, shift the filter to match, and return True."""
        heard, played = self._history[0, -_MATCH_SPAN:], self._history[1]
        if heard.std() < 1e-3:
            return False
        taps = np.fft.rfft(np.fft.irfft(self._foreground)[:, :SIZE].ravel(), _FFT_SIZE)
        echo = np.fft.irfft(taps * np.fft.rfft(played, _FFT_SIZE))
        echo = echo[len(played) - _MATCH_SPAN - _MAX_JUMP : len(played) + _MAX_JUMP].astype(float)
        size = _FFT_SIZE // 2
        cross_spectrum = np.fft.rfft(echo, size) * np.fft.rfft(heard, size).conj()
        lags = np.arange(2 * _MAX_JUMP * _OVERSAMPLING) / _OVERSAMPLING
        match = _OVERSAMPLING * np.fft.irfft(cross_spectrum, _OVERSAMPLING * size)[: len(lags)]
        sums = np.cumsum(np.append(0, echo**2))
        energies = sums[_MATCH_SPAN:] - sums[:-_MATCH_SPAN]
        energy = np.interp(lags, np.arange(2 * _MAX_JUMP + 1), energies)
        mismatch = heard @ heard - 2 * match + energy
        best = int(mismatch.argmin())
        if mismatch[best] > min(0.1 * (heard @ heard), 0.25 * mismatch[_MAX_JUMP * _OVERSAMPLING]):
            return False
        phase_shift = np.exp(-2j * np.pi * np.fft.rfftfreq(_FFT_SIZE) * (_MAX_JUMP - lags[best]))
        moved = np.fft.irfft(taps * phase_shift)[: FILTER_FRAMES * SIZE].reshape(-1, SIZE)
        self._foreground = np.fft.rfft(moved, 2 * SIZE).astype(np.complex64)
        self._background, self._errors = self._foreground.copy(), np.zeros(2)
        self._variance = np.maximum(self._variance, 0.01 * np.abs(self._background) ** 2)
        return True

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        """Returns the residual of one frame, and adapts."""
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0] = np.fft.rfft(np.append(self._previous_played, played))
        self._previous_played = played
        self._history = np.concatenate([self._history[:, SIZE:], [heard, played]], axis=1)
        # Double talk can make the background filter diverge.
        background, foreground = (
            heard - np.fft.irfft((path * self._played).sum(axis=0))[SIZE:]
            for path in (self._background, self._foreground)
        )
        self._errors = 0.7 * self._errors + [background @ background, foreground @ foreground]
        if self._errors[0] < 0.8 * self._errors[1]:
            self._foreground, foreground = self._background.copy(), background
        elif self._errors[0] > 4 * self._errors[1]:
            self._background, background = self._foreground.copy(), foreground
        self._adapt(background.astype(np.float32))
        return np.asarray(foreground, np.float32)

    def _adapt(self, residual: Samples) -> None:
        error = np.fft.rfft(np.append(np.zeros(SIZE, np.float32), residual))
        power, strength = np.abs(self._played) ** 2, np.abs(self._background) ** 2
        self._near_end_power = (self._near_end_power + np.abs(error) ** 2) / 2
        share = np.sqrt(strength.mean(axis=1, keepdims=True)) + 1e-9
        variance = self._variance * (0.1 + 0.9 * share / share.mean())
        near_end = _NEAR_END_WEIGHT * self._near_end_power
        gain = variance / ((variance * power).sum(axis=0) + near_end + 1e-6)
        step = np.fft.irfft(gain * self._played.conj() * error)
        self._background += np.fft.rfft(step[:, :SIZE], 2 * SIZE)
        process_noise = (1 - _TRANSITION) * strength
        self._variance = _TRANSITION * (1 - 0.35 * gain * power) * self._variance + process_noise
