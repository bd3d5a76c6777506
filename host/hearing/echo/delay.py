"""Estimate the delay from speaker to microphone, by cross-correlation.

The envelopes give it for any speaker, but take seconds to follow a jump. The waveforms give it in
a fraction of a second (GCC-PHAT), unless the microphone has processed them beyond recognition.
"""

from collections import deque

import numpy as np

from host.audio.samples import Samples
from host.hearing import frames

SILENT_DB = -80.0
"""dBFS at or under which a frame holds no sound."""
MAX_DELAY_FRAMES = frames.count(1.6)
"""The longest delay that is searched for."""
_WINDOW_FRAMES = frames.count(6.0)
"""Frames that are correlated: a few sentences."""
_ASSUMED_FRAMES = frames.count(0.3)
"""The delay until one is measured: that of a Bluetooth speaker."""
_MIN_CORRELATION = 0.5
"""Normalised. A lower peak leaves the estimate as it was."""
_WAVEFORM_SPAN = 8 * frames.SIZE
"""Samples of the microphone's waveform that are correlated: 0.26 s."""
_TAPER = np.hanning(_WAVEFORM_SPAN).astype(np.float32)
"""Against the peaks that the phase transform makes of a window's edges."""
_FFT_SIZE = 64 * frames.SIZE
"""Samples. It holds that span and the longest delay."""
_WHITENING_FLOOR = 0.01
"""Of the cross-spectrum's mean magnitude. Weaker bins hold only noise, and are not raised."""
_MIN_PROMINENCE = 7.0
"""A peak over the RMS around it. An echo's is about 10, and 99% of other voices' are under 6."""
_MIN_WAVEFORM_CORRELATION = 0.25
"""Normalised, at that peak. An echo's is about 0.55, and that of a false peak under 0.2."""
_TOLERANCE_FRAMES = 2
"""A smaller difference between the two estimates is reverberation, and no jump."""


def _are_alike(heard: Samples, source: Samples) -> bool:
    """Differences are compared, so that the pitch of two voices does not decide it."""
    heard, source = np.diff(heard), np.diff(source)
    scale = np.linalg.norm(heard) * np.linalg.norm(source)
    return bool(abs(heard @ source) > _MIN_WAVEFORM_CORRELATION * scale)


class DelayEstimator:
    def __init__(self) -> None:
        self._heard: deque[float] = deque([SILENT_DB] * _WINDOW_FRAMES, _WINDOW_FRAMES)
        self._played: deque[float] = deque([SILENT_DB] * _WINDOW_FRAMES, _WINDOW_FRAMES)
        self._heard_waveform = np.zeros(_WAVEFORM_SPAN, np.float32)
        self._played_waveform = np.zeros(
            _WAVEFORM_SPAN + MAX_DELAY_FRAMES * frames.SIZE, np.float32
        )
        self._confirmed = self._confirmed_for = 0
        """A delay from the waveforms, and the frames for which the envelopes cannot overrule it."""
        self.frames = _ASSUMED_FRAMES
        self.is_measured = False

    def add(self, heard_db: float, played_db: float) -> None:
        """The levels of the next frame."""
        self._heard.append(heard_db)
        self._played.append(played_db)

    def add_waveforms(self, heard: Samples, played: Samples) -> None:
        """The next frame itself. Those in which there can be no echo may be left out."""
        self._confirmed_for = max(0, self._confirmed_for - 1)
        self._heard_waveform = np.append(self._heard_waveform[frames.SIZE :], heard)
        self._played_waveform = np.append(self._played_waveform[frames.SIZE :], played)

    def played_levels(self, count: int) -> list[float]:
        """dBFS of the last frames, the oldest first."""
        return list(self._played)[-count:]

    def is_near(self, delay_frames: int) -> bool:
        return abs(delay_frames - self.frames) <= _TOLERANCE_FRAMES

    def confirm(self, delay_frames: int) -> None:
        """The echo has this delay. The envelopes may still hold an earlier one."""
        self._confirmed, self._confirmed_for = min(delay_frames, MAX_DELAY_FRAMES), _WINDOW_FRAMES
        if not self.is_measured or not self.is_near(self._confirmed):
            self.frames, self.is_measured = self._confirmed, True

    def jump_to(self, delay_frames: int) -> None:
        """The same, for a delay that is new: what was heard so far had the old one."""
        self.confirm(delay_frames)
        self.frames = self._confirmed
        self._heard_waveform = np.zeros_like(self._heard_waveform)

    def estimate_from_waveforms(self) -> bool:
        """Returns whether they show that the delay has jumped."""
        heard, played = self._heard_waveform * _TAPER, self._played_waveform
        cross = np.fft.rfft(played, _FFT_SIZE) * np.fft.rfft(heard, _FFT_SIZE).conj()
        size, latest = np.abs(cross), len(played) - _WAVEFORM_SPAN
        by_start = np.fft.irfft(cross / (size + _WHITENING_FLOOR * size.mean() + 1e-9)) ** 2
        start = int(by_start[: latest + 1].argmax())
        found = round((latest - start) / frames.SIZE)
        around = by_start[max(0, start - frames.SIZE) : start + frames.SIZE].mean()
        source = played[start : start + _WAVEFORM_SPAN] * _TAPER
        if by_start[start] <= _MIN_PROMINENCE**2 * around or not _are_alike(heard, source):
            return False
        if has_jumped := not self.is_near(found):
            self.jump_to(found)
        else:
            self.confirm(found)
        return has_jumped

    def estimate_from_envelopes(self) -> None:
        heard, played = (10 ** (np.array(levels) / 40) for levels in (self._heard, self._played))
        heard, played = heard - heard.mean(), played - played.mean()
        by_lag = np.correlate(heard, played, "full")[_WINDOW_FRAMES - 1 :][:MAX_DELAY_FRAMES]
        found = int(by_lag.argmax())
        if self._confirmed_for and abs(found - self._confirmed) > _TOLERANCE_FRAMES:
            return
        if by_lag.max() > _MIN_CORRELATION * np.linalg.norm(heard) * np.linalg.norm(played):
            self.frames, self.is_measured = found, True
