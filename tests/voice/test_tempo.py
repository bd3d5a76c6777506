"""Changing the pace of speech."""

import numpy as np
import pytest

from host.audio.samples import VOICE_RATE
from host.voice.tempo import paced


@pytest.mark.parametrize("pace", [0.5, 1.5, 3])
def test_a_change_of_pace_is_exact_and_keeps_the_pitch(pace):
    tone = np.sin(2 * np.pi * 200 * np.arange(3 * VOICE_RATE) / VOICE_RATE).astype(np.float32)
    changed = paced(tone, pace)
    assert len(changed) / VOICE_RATE == pytest.approx(3 / pace, abs=0.03)
    assert np.abs(np.fft.rfft(changed, 8 * VOICE_RATE)).argmax() / 8 == pytest.approx(200, abs=2)
