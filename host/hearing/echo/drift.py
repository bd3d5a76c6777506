"""Track the drift between the speaker's clock and the microphone's.

With two clocks the echo's delay changes steadily: by 3.2 samples a second at 200 ppm, which is
faster than an adaptive filter follows. Each frame gives a timing error, from the phase of the
cross-spectrum of the residual and the estimated echo. A Kalman filter turns those into corrections
to the delay, and into the skew, by which the delay is predicted through silence and double talk.
"""

import numpy as np

from host.audio.samples import Samples
from host.hearing.frames import SIZE

_PPM = 1e-6 * SIZE
"""Samples of drift in a frame, at one part per million."""
_SKEW_PRIOR = 150 * _PPM
"""The standard deviation of the skew between two unknown clocks."""
_MAX_SKEW = 1000 * _PPM
"""No working clock is further off."""
_SKEW_NOISE = 0.05 * _PPM
"""The skew's random walk in a frame: 2 ppm in a minute, as a crystal warms."""
_DELAY_NOISE = 0.01
"""Samples of random walk in a frame. The adaptive filter also moves the echo that it estimates."""
_NEW_SKEW_NOISE = 15 * _PPM
"""Added while the filter is new. Its first timing errors are biased, and must be forgotten."""
_NEW_DELAY_NOISE = 0.1
"""Samples, added for the same reason."""
_SETTLING_FRAMES = 30
"""Frames of echo: the time constant with which those two decay."""
_ECHO_INFORMATION = 1.0
"""Per square sample. A frame that gives the timing to within a sample counts as one of echo."""
_OVERCOUNT = 4.0
"""The factor on a timing error's variance, since neighbouring bins are not independent."""
_SEARCH_VARIANCE = 0.1
"""Square samples, of a delay that was found by searching."""
_GATE = 3.0
"""Standard deviations within which a jump in the delay is put down to drift."""
_SMOOTHED_BINS = 5
"""Bins over which the residual's power is averaged."""
_WINDOW = np.hanning(SIZE)
_RADIANS = 2 * np.pi * np.fft.rfftfreq(SIZE)
"""Of phase for a sample of delay, in each bin."""


class DriftTracker:
    """Its arrays are replaced and never changed, so a shallow copy keeps its state."""

    def __init__(self) -> None:
        self._skew = 0.0
        """Samples by which the delay grows in a frame."""
        self.restart()

    @property
    def skew(self) -> float:
        """The share by which the speaker's clock is slower than the microphone's."""
        return self._skew / SIZE

    def restart(self) -> None:
        """For a new filter. The clocks are probably the same, but need not be."""
        self._covariance = np.diag([0.0, _SKEW_PRIOR**2])
        """Of the delay and the skew."""
        self._unsettled = 1.0

    def predict(self, frames: int) -> float:
        """Returns the samples by which the delay grows in so many frames."""
        transition = np.array([[1.0, frames], [0.0, 1.0]])
        walk = np.array([[frames**2 / 3, frames / 2], [frames / 2, 1]]) * _SKEW_NOISE**2
        walk[0, 0] += _DELAY_NOISE**2
        self._covariance = transition @ self._covariance @ transition.T + frames * walk
        return self._skew * frames

    def correct(self, echo: Samples, residual: Samples) -> float:
        """Returns the samples by which the echo is later than its estimate.

        Each bin is weighted by the inverse of the residual's power, so a player counts for little.
        """
        estimate, error = np.fft.rfft(np.stack([echo, residual]) * _WINDOW)
        power = np.convolve(np.abs(error) ** 2, np.ones(_SMOOTHED_BINS) / _SMOOTHED_BINS, "same")
        slope, weights = -1j * _RADIANS * estimate, 1 / (power + 1e-7)
        information = float(np.abs(slope) ** 2 @ weights) + 1e-9
        late = float((error * slope.conj()).real @ weights) / information
        if information > _ECHO_INFORMATION:
            noise = np.diag([_NEW_DELAY_NOISE, _NEW_SKEW_NOISE]) ** 2
            self._covariance = self._covariance + self._unsettled * noise
            self._unsettled *= 1 - 1 / _SETTLING_FRAMES
        return self._update(late, _OVERCOUNT / information)

    def on_jump(self, samples: float) -> None:
        """The echo was found so much later than predicted. A lost block says nothing of skew."""
        if samples**2 < _GATE**2 * self._covariance[0, 0]:
            self._update(samples, _SEARCH_VARIANCE)
        else:
            self._covariance = np.diag([_SEARCH_VARIANCE, self._covariance[1, 1]])

    def _update(self, late: float, variance: float) -> float:
        gain = self._covariance[0] / (self._covariance[0, 0] + variance)
        self._covariance = self._covariance - np.outer(gain, self._covariance[0])
        self._skew = float(np.clip(self._skew + gain[1] * late, -_MAX_SKEW, _MAX_SKEW))
        return float(gain[0] * late)
