"""Claps, notes and rhythm."""

import numpy as np
import pytest

from host.audio.samples import RATE, silence
from host.hearing import recording
from host.hearing.sounds.rhythm import repeats
from tests.support.sounds import claps, hum


@pytest.mark.parametrize("count", [0, 3, 12, 25])
def test_claps_are_counted(count):
    assert recording.attempt(claps(count), None, None).knocks == count


def test_a_note_is_timed_to_its_first_breath_and_is_no_clap():
    attempt = recording.attempt(
        np.concatenate([silence(0.5), hum(4), silence(0.5), hum(2)]), None, None
    )
    assert attempt.note == pytest.approx(4, abs=0.15)
    assert attempt.knocks == 0
    assert recording.attempt(claps(25), None, None).note < 0.5


@pytest.mark.parametrize("times", [1, 2, 5])
def test_repeats_are_counted_by_their_sound_at_a_wandering_pace(times):
    def syllables(pitches, length):
        time = np.arange(round(length * RATE)) / RATE
        return [np.sin(2 * np.pi * pitch * time) * np.hanning(len(time)) for pitch in pitches]

    tries = (syllables((300, 1200, 600, 2400), 0.2 + 0.02 * (n % 3)) for n in range(times))
    sound = np.concatenate([silence(0.1), *(part for each in tries for part in each), silence(0.2)])
    assert repeats(sound.astype(np.float32), 4) == (times if times > 1 else 0)
