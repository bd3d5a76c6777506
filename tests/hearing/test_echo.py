"""EchoCanceller cancellation."""

from itertools import groupby

import numpy as np
import pytest

from host.audio import sounds
from host.audio.samples import RATE, decibels, frames, resampled, silence
from host.audio.sounds import Sound
from host.hearing.echo.canceller import EchoCanceller, EchoState
from host.hearing.echo.path import EchoPath
from host.hearing.echo.tones import ToneTracker
from scripts.bench.voices import synthetic
from tests.support.sounds import hiss, hum, room_response, talk


def test_a_half_learnt_echo_path_adds_no_sound_of_its_own():
    chance, echo = np.random.default_rng(0), EchoCanceller()
    bursts = [hum(0.8) * 4 + chance.normal(0, 0.01, 12800) for _ in range(4)]
    played = np.concatenate([part for burst in bursts for part in (burst, silence(0.3))])
    heard = np.append(silence(0.14), played)[: len(played)].astype(np.float32)
    cleaned = echo.remove(heard, played.astype(np.float32))
    pauses = np.flatnonzero(~frames(heard, 512).any(axis=1))
    assert all(cleaned[at][1] or not cleaned[at][0].any() for at in pauses[pauses > 60])


@pytest.mark.parametrize("shift", [1, -3, 40, -700])
def test_an_echo_whose_delay_shifts_is_followed_and_a_player_is_still_heard_over_it(shift):
    chance, echo = np.random.default_rng(0), EchoCanceller()
    swell = np.abs(np.sin(np.arange(10 * RATE) * 7 / RATE)) + 0.1
    played = np.convolve(chance.normal(0, 0.03, 10 * RATE), np.ones(6), "same") * swell
    heard = np.append(silence(0.1), played)[: len(played)]
    heard[8 * RATE :] = np.roll(heard, shift)[8 * RATE :]
    heard[9 * RATE :] += 3 * hum(1)
    own = [own for _, own in echo.remove(heard.astype(np.float32), played.astype(np.float32))]
    assert (sum(own[-70:-32]) >= 36, all(own[-58:-32]), sum(own[-30:-4]) < 3) == (True, True, True)


def delayed(played, seconds):
    return np.append(silence(seconds), played)[: len(played)]


def states(canceller, heard, played):
    """The name of each state that it passes through."""
    found = [canceller.state]
    for pair in zip(frames(heard, 512), frames(played, 512), strict=True):
        canceller.remove(*pair)
        found.append(canceller.state)
    return [state.name for state, _ in groupby(found)]


def test_a_pause_does_not_lose_what_was_learnt():
    canceller, played = EchoCanceller(), np.concatenate([talk(6), silence(3), talk(2)])
    passed = states(canceller, delayed(played, 0.1), played)
    assert passed[-3:] == ["FULL_DUPLEX", "IDLE", "FULL_DUPLEX"]
    assert (canceller.path_changes, canceller.delay) == (0, pytest.approx(0.1, abs=0.032))


def jumping(delay):
    canceller, played = EchoCanceller(), talk(8)
    heard = np.append(delayed(played, 0.1)[: 7 * RATE], delayed(played, delay)[7 * RATE :])
    return states(canceller, heard, played), canceller.path_changes


@pytest.mark.parametrize("delay", [0.02, 0.2])
def test_a_small_jump_in_delay_is_followed_without_converging_again(delay):
    passed, changes = jumping(delay)
    assert (passed.count("CONVERGING"), passed[-1], changes) == (1, "FULL_DUPLEX", 1)


@pytest.mark.parametrize("delay", [0.6, 1.4])
def test_a_large_jump_in_delay_is_followed_too(delay):
    passed, changes = jumping(delay)
    assert (passed.count("CONVERGING"), passed[-1], changes) == (1, "FULL_DUPLEX", 1)


def test_a_speaker_that_is_moved_is_searched_for_and_then_learnt_again():
    played = talk(14)
    moved = np.convolve(delayed(played, 0.2), -room_response()[1:] * 2)[7 * RATE : len(played)]
    passed = states(EchoCanceller(), np.append(delayed(played, 0.1)[: 7 * RATE], moved), played)
    assert passed[-5:] == ["FULL_DUPLEX", "REALIGNING", "CONVERGING", "HALF_DUPLEX", "FULL_DUPLEX"]


def test_an_echo_later_than_the_filter_is_long_is_cancelled():
    canceller, played = EchoCanceller(), talk(8)
    assert states(canceller, delayed(played, 0.9), played)[-1] == "FULL_DUPLEX"
    assert canceller.delay == pytest.approx(0.9, abs=0.032)


def test_an_echo_that_is_no_linear_copy_ends_in_half_duplex():
    assert states(EchoCanceller(), delayed(talk(8, seed=1), 0.1), talk(8))[-1] == "HALF_DUPLEX"


def test_in_half_duplex_the_faint_end_of_a_long_reverberation_is_own():
    played = np.append(talk(5), silence(0.7))
    heard = delayed(np.append(talk(5, seed=1), hiss(0.7, level=0.002)), 0.1)
    canceller = EchoCanceller()
    own = [frame.own for frame in canceller.remove(heard, played)]
    assert (canceller.state, all(own[-20:])) == (EchoState.HALF_DUPLEX, True)


def test_a_reset_starts_convergence_again():
    canceller, played = EchoCanceller(), talk(6)
    passed = states(canceller, delayed(played, 0.1), played)
    assert (passed[:2], passed[-1]) == (["IDLE", "CONVERGING"], "FULL_DUPLEX")
    canceller.reset()
    assert (canceller.state, canceller.path_changes) == (EchoState.CONVERGING, 1)
    assert not canceller.is_full_duplex


def test_after_a_reset_the_same_room_is_recognised_at_once_at_another_delay():
    canceller, before, after = EchoCanceller(), talk(6), talk(0.8, seed=1)
    canceller.remove(delayed(before, 0.1), before)
    canceller.reset()
    assert states(canceller, delayed(after, 0.4), after) == ["CONVERGING", "FULL_DUPLEX"]


def drifting(played, ppm, delay=0.1):
    stretched = resampled(delayed(played, delay), RATE, RATE * (1 + ppm / 1e6))
    echo = np.convolve(np.append(stretched, silence(0.1)), room_response())[: len(played)]
    return echo + hiss(len(played) / RATE, level=1e-4)


def erle(cleaned, heard, seconds):
    """The median of the last seconds."""
    left = decibels(np.concatenate([frame.samples for frame in cleaned]), 512)
    return np.median((decibels(heard, 512) - left)[-round(seconds * RATE / 512) :])


@pytest.mark.parametrize("ppm", [0, 50, -50, 200, -200, 400])
def test_a_speaker_on_its_own_clock_is_cancelled_and_a_player_is_heard_over_it(ppm):
    canceller, played = EchoCanceller(), talk(9)
    heard = drifting(played, ppm)
    heard[7 * RATE : 8 * RATE] += 3 * hum(1)
    cleaned = canceller.remove(heard, played)
    own = [frame.own for frame in cleaned]
    assert (all(own[10:218]), sum(own[220:249]), all(own[252:])) == (True, 0, True)
    assert erle(cleaned, heard, 0.8) > 25
    assert canceller.skew * 1e6 == pytest.approx(ppm, abs=2)


def test_long_double_talk_does_not_upset_the_skew():
    canceller, played = EchoCanceller(), talk(13)
    heard = drifting(played, -200)
    heard[6 * RATE : 11 * RATE] += 2 * talk(5, seed=1)
    assert erle(canceller.remove(heard, played), heard, 0.4) > 20
    assert (canceller.is_full_duplex, canceller.skew * 1e6) == (True, pytest.approx(-200, abs=2))


@pytest.mark.parametrize("ppm", [200, -200])
def test_the_drift_is_predicted_through_a_silence(ppm):
    canceller, played = EchoCanceller(), np.concatenate([talk(8), silence(40), talk(0.7, seed=1)])
    heard = drifting(played, ppm)
    cleaned = canceller.remove(heard, played)
    assert (all(frame.own for frame in cleaned[-20:]), canceller.path_changes) == (True, 0)
    assert erle(cleaned, heard, 0.5) > 20


@pytest.mark.parametrize(("ppm", "delay"), [(200, 0.1), (-200, 0.85)])
def test_an_hour_of_drift_moves_the_echo_by_more_than_the_filter_has_room_for(ppm, delay):
    """Nothing is done in a silence, so most of the hour is given to the path as a count."""
    path, errors = EchoPath(), []
    path.reset(round(delay / 0.032))
    for minute in range(0, 61, 10):
        played = np.append(talk(3 if minute else 8, seed=minute), silence(1))
        heard = frames(drifting(played, ppm, delay + minute * 60 * ppm / 1e6), 512)
        left = []
        for at, pair in enumerate(zip(heard, frames(played, 512), strict=True)):
            left.append(path.subtract(*pair))
            if minute and 32 <= at < 40:
                path.realign()
            elif at == len(heard) - 40:
                path.take_snapshot()
        errors.append(np.median(decibels(np.ravel(left), 512)[-70:-35]))
        path.skip(round(600 / 0.032) - len(heard))
    assert max(errors) < -50
    assert path.delay_frames * 0.032 == pytest.approx(delay + 4200 * ppm / 1e6, abs=0.032)


@pytest.mark.parametrize("samples", [160, -160])
def test_a_block_that_is_dropped_or_repeated_does_not_upset_the_skew(samples):
    canceller, played = EchoCanceller(), talk(9)
    heard = drifting(played, 200)
    heard[7 * RATE :] = drifting(played, 200, 0.1 + samples / RATE)[7 * RATE :]
    cleaned = canceller.remove(heard, played)
    assert (all(frame.own for frame in cleaned[228:]), canceller.path_changes) == (True, 1)
    assert erle(cleaned, heard, 1) > 25
    assert canceller.skew * 1e6 == pytest.approx(200, abs=2)


def test_a_fraction_of_a_sample_of_delay_does_not_spill_vowels_into_the_filter_for_a_hiss():
    def under(hertz, sound):
        return resampled(resampled(sound, RATE, 2 * hertz), 2 * hertz, RATE)[: 20 * RATE]

    vowel, ess = under(1000, hiss(21, level=0.4)), under(7500, np.diff(hiss(21, 1, 0.02), 2))
    played = np.where(np.arange(20 * RATE) % (2 * RATE) > 1.8 * RATE, ess, vowel)
    heard, path = drifting(played, 5, 0.096), EchoPath()
    pairs = zip(frames(heard, 512), frames(played, 512), strict=True)
    residual = np.concatenate([path.subtract(*pair) for pair in pairs])
    last_ess = slice(round(17.94 * RATE), round(18.06 * RATE))
    assert residual[last_ess].std() < heard[last_ess].std() / 10


def tones_in(played):
    """For each frame, whether its echo counts as a tone's."""
    tracker = ToneTracker()
    return [tracker.add(frame) or tracker.is_heard(0) for frame in frames(played, 512)]


@pytest.mark.parametrize("sound", [sound for sound in Sound if sound is not Sound.SAND])
def test_each_of_the_hosts_sounds_but_the_sand_is_a_tone(sound):
    assert np.mean(tones_in(np.tile(sounds.made(sound, RATE), 10))) > 0.9


@pytest.mark.parametrize("rate", [RATE, 22_050, 48_000])
@pytest.mark.parametrize("volume", [0.2, 1])
def test_a_tick_or_a_beep_over_the_sand_is_a_tone_too(rate, volume):
    played, tick = sounds.hourglass(5, rate), sounds.made(Sound.TICK, rate)
    ticks, beeps = np.arange(0.3, 4.9, 0.41), [2, 3, 4]
    for at in ticks:
        played[round(at * rate) :][: len(tick)] += tick
    found = tones_in(resampled(volume * played, rate, RATE))
    assert [at for at in (*ticks, *beeps) if not found[round(at * RATE / 512) + 1]] == []


@pytest.mark.long
@pytest.mark.parametrize("voice", ["ljspeech", "john"])
def test_speech_is_hardly_ever_taken_for_a_tone(voice):
    text = "Ana wins! Nine, ten, eleven. Many moons and onions remain."
    assert np.mean(tones_in(synthetic(text, voice))) < 0.05


def test_a_new_filter_is_judged_by_a_second_of_speech_and_not_by_tones():
    tones = [sounds.made(sound, RATE) for sound in (Sound.CHIME, Sound.FANFARE)]
    played = np.concatenate([silence(1), *tones, silence(0.2), talk(0.6)])
    heard = delayed(played, 0.1) + hiss(10, level=4e-4)[: len(played)]
    assert states(EchoCanceller(), heard, played) == ["IDLE", "CONVERGING"]


@pytest.mark.parametrize("seed", range(3))
def test_the_fanfare_does_not_spoil_the_filter_for_the_sentence_after_it(seed):
    def left_after(between):
        before = np.concatenate([talk(20, seed), silence(0.2), between, silence(0.2)])
        played = np.append(before, talk(1, 9))
        heard = delayed(played, 0.1) + hiss(30, seed, 4e-4)[: len(played)]
        cleaned = np.concatenate([frame for frame, _ in EchoCanceller().remove(heard, played)])
        return 20 * np.log10(cleaned[len(before) + RATE // 10 :][: RATE // 8].std())

    fanfare = sounds.made(Sound.FANFARE, RATE)
    assert left_after(fanfare) < left_after(np.zeros_like(fanfare)) + 2
