"""Microphones with a channel that is inverted or dead."""

import numpy as np
import pytest
import soundfile

from host.audio.downmix import Downmix
from host.audio.samples import RATE
from host.hearing import recording
from tests.support.sounds import hum, phrase, streamed


@pytest.mark.parametrize(
    ("gains", "kept"),
    [((1, -1), 1), ((1, -0.6), 0.8), ((1, 0), 0.5), ((0, 1), 0.5), ((0, 1, -1, 1), 0.75)],
)
def test_no_channel_cancels_another_in_a_stream_or_a_recording(tmp_path, gains, kept):
    sound = np.outer(phrase(), gains).astype(np.float32) + 0.1
    soundfile.write(path := tmp_path / "take.wav", sound, RATE, "FLOAT")
    for mono in (streamed(Downmix(RATE).mono, sound), recording.load(path)):
        assert mono - mono.mean() == pytest.approx(kept * (phrase() - phrase().mean()), abs=1e-5)


def test_good_stereo_is_the_plain_mean_even_where_a_tone_arrives_in_opposite_phase():
    tone = 0.1 * np.sin(np.arange(RATE // 4, dtype=np.float32))
    left, right = np.append(phrase(), tone), np.append(np.roll(phrase(), 3), -tone)
    stereo = np.stack([left, right], axis=1)
    assert streamed(Downmix(RATE).mono, stereo) == pytest.approx(stereo.mean(axis=1), abs=1e-7)


def test_zeros_stay_zeros_and_a_garbled_block_does_no_lasting_harm():
    downmix, wave = Downmix(RATE), hum(0.1)
    assert not downmix.mono(np.zeros((160, 2), np.float32)).any()
    downmix.mono(np.full((160, 2), np.nan, np.float32))
    assert np.array_equal(downmix.mono(np.stack([wave, -wave], axis=1)), wave)
