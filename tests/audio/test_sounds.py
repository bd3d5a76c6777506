"""The sound of the hourglass."""

import numpy as np
import pytest

from host.audio import sounds
from host.audio.sounds import Sound


@pytest.mark.parametrize("rate", [16000, 44100, 48000])
@pytest.mark.parametrize("seconds", [1, 10, 20])
def test_the_horn_starts_on_the_very_sample(seconds, rate):
    glass = sounds.hourglass(seconds, rate)
    assert np.array_equal(glass[seconds * rate :], sounds.made(Sound.HORN, rate))
    peaks = np.abs(glass[: seconds * rate]).reshape(seconds, -1).max(axis=1)
    assert peaks.min() > 0.01
    assert np.flatnonzero(peaks > 0.08).tolist() == list(range(max(1, seconds - 3), seconds))
