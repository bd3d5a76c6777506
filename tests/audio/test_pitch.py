import numpy as np
import pytest

from host.audio.mel import mel_power
from host.audio.pitch import usual_pitch
from host.audio.samples import RATE, silence


def voice(pitch, seconds=0.5):
    times = np.arange(round(seconds * RATE)) / RATE
    return sum(np.sin(2 * np.pi * pitch * n * times) / n for n in range(1, 9)).astype(np.float32)


@pytest.mark.parametrize("pitch", [85, 120, 210, 300, 420])
def test_the_pitch_is_that_of_the_loudest_voice(pitch):
    behind = 0.15 * voice(160, 3.0)
    behind[: RATE // 2] += voice(pitch)
    assert usual_pitch(behind) == pytest.approx(pitch, rel=0.03)


def test_noise_silence_and_a_sliver_have_no_pitch():
    noise = np.random.default_rng(1).normal(0, 0.1, RATE).astype(np.float32)
    assert list(map(usual_pitch, (noise, silence(1), voice(200, 0.01)))) == [None] * 3


@pytest.mark.parametrize("hertz", [500, 1500, 3000])
def test_a_warp_puts_a_higher_tone_in_the_band_of_the_lower(hertz):
    def band(tone, warp):
        sound = np.sin(2 * np.pi * tone * np.arange(RATE) / RATE).astype(np.float32)
        return np.average(range(80), weights=mel_power(sound, 80, 100, warp).sum(axis=1))

    assert band(1.15 * hertz, 1.15) == pytest.approx(band(hertz, 1.0), abs=0.1)
    assert band(1.15 * hertz, 1.0) > band(hertz, 1.0) + 1
