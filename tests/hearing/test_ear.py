"""What reaches the recogniser, and what does not."""

import numpy as np
import pytest

from host.audio import sounds
from host.audio.samples import RATE, silence
from host.audio.sounds import Sound
from host.cli.hear_questions import quiz
from host.hearing import recording
from host.hearing.ear import Ear
from host.hearing.expectation import Expectation
from host.referee.noises import Silence
from scripts.bench.voices import synthetic, trimmed


def test_the_hosts_own_sounds_are_neither_claps_nor_speech():
    played = sounds.hourglass(6, RATE)
    for at in range(RATE, 5 * RATE, RATE // 2):
        tick = sounds.made(Sound.TICK, RATE)
        played[at : at + len(tick)] += tick
    ear = Ear(None)
    ear.begin_attempt(None, 6)
    *_, attempt = ear.hear(np.roll(played, 800), played)
    assert Silence().tally(attempt).won


def test_silence_and_hiss_never_reach_the_recogniser():
    hiss = np.random.default_rng(0).normal(0, 0.02, 3 * RATE).astype(np.float32)
    assert recording.utterances(np.append(silence(1), hiss), None, Expectation()) == []


@pytest.mark.long
@pytest.mark.parametrize("delay", [0.03, 0.08, 0.2])
def test_what_is_left_of_the_countdown_never_reaches_the_recogniser(delay):
    lines = ("Shrug your shoulders up to your ears, twelve times.", "Three, two, one, go!")
    speech = np.concatenate([synthetic(line, "ljspeech") for line in lines])
    played = np.concatenate([speech, sounds.hourglass(3, RATE), silence(1)])
    heard, go, ear = np.append(silence(delay), played)[: len(played)], len(speech), Ear(None)
    assert list(ear.hear(heard[:go], played[:go])) == []
    ear.begin_attempt(Expectation(), 3)
    *_, attempt = ear.hear(heard[go:], played[go:])
    assert (attempt.over, attempt.utterances, attempt.speech) == (True, (), 0)


@pytest.mark.long
@pytest.mark.parametrize(("early", "terms"), [(0.25, ["tiger", "elephant"]), (-0.4, ["tiger"])])
def test_a_term_counts_if_it_is_begun_before_the_horn(whisper, early, terms):
    animals, first = quiz("theme:animals"), np.append(synthetic("Tiger."), silence(1.5))
    sound = np.concatenate([first, trimmed(synthetic("Elephant.")), silence(2)])
    ear = Ear(whisper)
    ear.begin_attempt(animals.expectation, len(first) / RATE + early)
    attempt = next(each for each in ear.hear(sound, 0 * sound) if each.over)
    assert list(animals.result(attempt.utterances).answers) == terms
