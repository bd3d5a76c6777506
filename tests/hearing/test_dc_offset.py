"""Microphones with a constant offset."""

from types import SimpleNamespace

import numpy as np
import pytest

from host.audio.samples import RATE, silence
from host.hearing import recording
from host.hearing.dc_offset import DcRemover
from host.hearing.ear import Ear
from host.hearing.expectation import Expectation
from host.hearing.utterance import Hypothesis, Word
from tests.support.sounds import claps, hiss, phrase, streamed


@pytest.fixture
def recogniser(monkeypatch):
    """It hears "yes" in whatever the ear gives it. Any wave passes for speech."""
    detector = SimpleNamespace(process_array=lambda frame: float(frame.std() > 0.02), reset=str)
    monkeypatch.setattr("host.hearing.frames.SileroVoiceActivityDetector", lambda: detector)
    return SimpleNamespace(recognise=lambda *_: (Hypothesis((Word("yes"),)),))


@pytest.mark.parametrize("offset", [0, 0.03, -0.25])
def test_a_word_is_heard_through_an_offset_live_and_in_a_recording(recogniser, offset):
    sound, ear = phrase() + offset, Ear(recogniser)
    live = [each for block in sound.reshape(-1, 160) for each in ear.hear(block, silence(0.01))]
    live = [each for each in live if each.final]
    for heard in (live, recording.utterances(sound, recogniser, Expectation())):
        assert [(each.text, round(each.start, 1)) for each in heard] == [("yes", 1.5)]


def test_an_offset_neither_hides_a_clap_nor_adds_one():
    assert recording.attempt(claps(7) + 0.2, None, None).knocks == 7


@pytest.mark.parametrize(
    "sound",
    [phrase(), claps(9), hiss(5, level=0.1), silence(2), 0.2 * np.sin(np.arange(RATE * 3) / 51)],
    ids=["phrase", "claps", "din", "zeros", "mains hum"],
)
def test_sound_with_no_offset_is_left_as_it_is(sound):
    assert np.array_equal(streamed(DcRemover().remove, sound), sound)


def test_an_offset_that_changes_is_followed_and_a_muted_stretch_stays_silent():
    sound = np.concatenate([hiss(2) + 0.05, silence(2), hiss(2) - 0.1, hiss(2)])
    seconds = streamed(DcRemover().remove, sound).reshape(8, RATE)
    assert not seconds[2:4].any()
    assert np.abs(seconds[1::2].mean(axis=1)).max() < 2e-4
