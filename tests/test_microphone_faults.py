"""Microphones with a constant offset, or with a channel that is inverted or dead."""

from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from host.downmix import Downmix
from host.hearing import checkup, recording
from host.hearing.dc_offset import DcRemover
from host.hearing.ear import Ear
from host.sound import RATE, silence
from host.speech import Expectation, Guess, Word
from tests.test_sound import claps, hum


def hiss(seconds, seed=0, level=0.001):
    return np.random.default_rng(seed).normal(0, level, round(seconds * RATE)).astype(np.float32)


def phrase():
    return np.concatenate([silence(1.5), 2 * hum(0.4), silence(1.1)]) + hiss(3)


def streamed(work, samples, size=160):
    return np.concatenate([work(samples[at : at + size]) for at in range(0, len(samples), size)])


@pytest.fixture
def recogniser(monkeypatch):
    """It hears "yes" in whatever the ear gives it. Any wave passes for speech."""
    detector = SimpleNamespace(process_array=lambda frame: float(frame.std() > 0.02), reset=str)
    monkeypatch.setattr("host.hearing.frames.SileroVoiceActivityDetector", lambda: detector)
    return SimpleNamespace(recognise=lambda *_: (Guess((Word("yes"),)),))


@pytest.mark.parametrize("offset", [0, 0.03, -0.25])
def test_a_word_is_heard_through_an_offset_live_and_in_a_recording(recogniser, offset):
    sound, ear = phrase() + offset, Ear(recogniser)
    live = [each for block in sound.reshape(-1, 160) for each in ear.hear(block, silence(0.01))]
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


def test_the_doctor_judges_a_microphone_and_an_echo_without_their_offset():
    assert checkup.level(phrase() + 0.08) == checkup.level(phrase())
    assert checkup.level(phrase() + 0.08).good
    assert "too quiet" in checkup.level(silence(3) + 0.08).text
    played = hiss(8, 1, 0.1) * (np.arange(8 * RATE) % 11_000 < 7000)
    heard = 0.3 * np.roll(played, 1024) + hiss(8)
    assert checkup.echo(heard + 0.08, played) == checkup.echo(heard, played)
    assert [each.good for each in checkup.echo(heard, played)] == [True, True]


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
