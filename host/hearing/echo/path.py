"""An adaptive filter that models the echo path from speaker to microphone.

WebRTC's canceller also mutes whatever it is unsure of, and with it a third of the answers that
are spoken over the host. Subtraction alone leaves them whole. This is a partitioned-block
frequency-domain Kalman filter, which adapts fastest where the echo is strongest. A background
filter adapts, and is copied to the foreground filter, which is used, when it does better.

The filter's input is delayed by a fractional bulk delay. Clock drift and jumps go into that, so
the filter itself has only the room to learn.
"""

from copy import copy
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from host.audio.samples import Samples
from host.hearing.echo import search
from host.hearing.echo.delay import MAX_DELAY_FRAMES
from host.hearing.echo.drift import DriftTracker
from host.hearing.frames import SIZE

Spectra = npt.NDArray[np.complex64]

FILTER_FRAMES = 24
"""The filter's length: 0.77 s."""
_TAPS = FILTER_FRAMES * SIZE
_MAX_BULK_DELAY = MAX_DELAY_FRAMES * SIZE
"""Samples."""
_LEAD_FRAMES = 4
"""Frames of a new filter that come before a late echo, in case its delay is overestimated."""
_MAX_LEAD_FRAMES = 13
"""With more before the echo, too little of the filter is left for a room's reverberation."""
_HEADROOM = 128
"""Samples of bulk delay that are won back at once: 8 ms, which is less than any echo's delay.
Advancing the taps by one sample at a time cost 4 dB at 200 ppm."""
_TRANSITION = 0.999
"""The Kalman transition factor for each frame. Near 1, since a room changes slowly."""
_NEAR_END_WEIGHT = 3.0
"""The weight of near-end power in the gain. An error may be a player's voice."""
_REALIGNED_SHARE = 0.25
"""The share of the residual's energy that another delay may leave, for it to be taken."""
_RADIANS = (2 * np.pi * np.fft.rfftfreq(2 * SIZE)).astype(np.float32)
"""Of phase for a sample of delay, in each bin."""
_SPAN_FFT_SIZE = _TAPS + 3 * SIZE
"""Samples. It holds the filter's input, with a block to spare on either side."""
_SPAN_RADIANS = (2 * np.pi * np.fft.rfftfreq(_SPAN_FFT_SIZE)).astype(np.float32)
_FROM_MIDDLE = np.arange(SIZE, dtype=np.float32) - SIZE / 2
"""Samples from the middle of a frame."""


class _Snapshot(NamedTuple):
    """A filter that was seen to work."""

    spectra: Spectra
    variance: Samples
    bulk_delay: float
    drift: DriftTracker
    frame: int


def _taps(spectra: Spectra) -> Samples:
    return np.asarray(np.fft.irfft(spectra)[:, :SIZE].ravel(), np.float32)


def _advanced(spectra: Spectra, samples: int) -> Spectra:
    taps = np.pad(_taps(spectra), (0, samples))[samples:]
    return np.asarray(np.fft.rfft(taps.reshape(-1, SIZE), 2 * SIZE), np.complex64)


class EchoPath:
    def __init__(self) -> None:
        self._played = np.zeros((FILTER_FRAMES, SIZE + 1), np.complex64)
        self._history = np.zeros(_MAX_BULK_DELAY + _TAPS + search.SPAN, np.float32)
        """What was played."""
        self._heard = np.zeros(search.SPAN, np.float32)
        self._residual = np.zeros(search.SPAN, np.float32)
        self._drift = DriftTracker()
        self._snapshot: _Snapshot | None = None
        self._frame = 0
        self.reset(0)

    @property
    def skew(self) -> float:
        return self._drift.skew

    @property
    def delay_frames(self) -> int:
        """To the strongest part of the echo."""
        return round((self._bulk_delay + int(np.abs(_taps(self._foreground)).argmax())) / SIZE)

    def covers(self, delay_frames: int) -> bool:
        """Whether an echo with that delay lies well within the filter."""
        return 0 <= delay_frames - round(self._bulk_delay / SIZE) <= _MAX_LEAD_FRAMES

    def reset(self, delay_frames: int) -> None:
        """Start a new filter, for an echo with about that delay. The snapshot is kept."""
        self._background = np.zeros_like(self._played)
        self._foreground = np.zeros_like(self._played)
        self._variance = np.full(self._played.shape, 2.0, np.float32)
        self._near_end_power = np.zeros(SIZE + 1, np.float32)
        self._errors = np.zeros(2)
        is_late = delay_frames > _MAX_LEAD_FRAMES
        self._bulk_delay = float((delay_frames - _LEAD_FRAMES) * SIZE if is_late else 0)
        self._drift.restart()

    def take_snapshot(self) -> None:
        """The filter works now. This is the one that `realign` will look for."""
        self._snapshot = _Snapshot(
            self._foreground, self._variance, self._bulk_delay, copy(self._drift), self._frame
        )

    def skip(self, frames: int) -> None:
        """Nothing was played for so long, while the clocks ran on."""
        self._frame += frames
        self._history = np.zeros_like(self._history)
        self._move(self._drift.predict(frames))

    def realign(self) -> float | None:
        """If the snapshot explains the sound at some delay, go back to it.

        Returns the samples by which the echo is later than drift alone would have made it.
        """
        if (known := self._snapshot) is None:
            return None
        drift = copy(known.drift)
        predicted = known.bulk_delay + drift.predict(self._frame - known.frame)
        to_beat = _REALIGNED_SHARE * float(self._residual @ self._residual)
        taps = _taps(known.spectra)
        found = search.find_delay(taps, self._history, self._heard, predicted, to_beat)
        if found is None:
            return None
        self._drift = drift
        self._drift.on_jump(found - predicted)
        self._foreground, self._background = known.spectra, known.spectra.copy()
        self._move(found - self._bulk_delay)
        self._variance = np.maximum(known.variance, 0.01 * np.abs(self._background) ** 2)
        self._errors, self._residual = np.zeros(2), np.zeros_like(self._residual)
        self.take_snapshot()
        return found - predicted

    def subtract(self, heard: Samples, played: Samples, *, keeps_filter: bool = False) -> Samples:
        """Returns the residual of one frame, and adapts. It may keep its foreground filter."""
        self._frame += 1
        self._history = np.append(self._history[SIZE:], played)
        self._move(self._drift.predict(1))
        self._played = self._delayed_input()
        # Double talk can make the background filter diverge.
        background, foreground = (
            heard - self._echo(path) for path in (self._background, self._foreground)
        )
        self._errors = 0.7 * self._errors + [background @ background, foreground @ foreground]
        if self._errors[0] < 0.8 * self._errors[1] and not keeps_filter:
            self._foreground, foreground = self._background.copy(), background
        elif self._errors[0] > 4 * self._errors[1]:
            self._background, background = self._foreground.copy(), foreground
        self._adapt(background.astype(np.float32))
        self._move(self._drift.correct(heard - background, background))
        self._heard = np.append(self._heard[SIZE:], heard)
        self._residual = np.append(self._residual[SIZE:], foreground)
        return np.asarray(foreground, np.float32)

    def _move(self, samples: float) -> None:
        """The input cannot be advanced, so the taps are once the bulk delay is used up."""
        self._bulk_delay = min(self._bulk_delay + samples, _MAX_BULK_DELAY)
        if round(self._bulk_delay) < 0:
            early = _HEADROOM - round(self._bulk_delay)
            self._background = _advanced(self._background, min(early, _TAPS))
            self._foreground = _advanced(self._foreground, min(early, _TAPS))
            self._bulk_delay += early

    def _delayed_input(self) -> Spectra:
        """The newest block first.

        The fraction of a sample is a rotation of phase, made before the input is cut into blocks.
        Made in each block, it would wrap round, and leave the hiss of an "s" uncancelled.
        """
        whole = round(self._bulk_delay)
        span = self._history[: len(self._history) - whole][-_TAPS - 2 * SIZE :]
        angles = _SPAN_RADIANS * np.float32(self._bulk_delay - whole)
        rotation = np.cos(angles) - 1j * np.sin(angles)  # Several times as fast as a complex exp.
        delayed = np.fft.irfft(np.fft.rfft(span, _SPAN_FFT_SIZE) * rotation)
        rows = delayed[SIZE : len(span)].reshape(-1, SIZE)
        return np.asarray(np.fft.rfft(np.hstack([rows[:-1], rows[1:]])[::-1]), np.complex64)

    def _echo(self, path: Spectra) -> Samples:
        """The slope corrects for the drift within the frame, which is worth 2 dB at 200 ppm."""
        spectrum = (path * self._played).sum(axis=0)
        echo, slope = np.fft.irfft([spectrum, -1j * _RADIANS * spectrum])[:, SIZE:]
        return np.asarray(echo + self._drift.skew * _FROM_MIDDLE * slope, np.float32)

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
