"""EchoCanceller cancellation."""

from itertools import groupby

import numpy as np
import pytest

from host.audio.samples import RATE, frames, silence
from host.hearing.echo.canceller import EchoCanceller, EchoState
from tests.support.sounds import hum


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


def talk(seconds):
    """Noise that swells and fades as speech does."""
    noise = np.random.default_rng(0).normal(0, 0.03, seconds * RATE)
    swell = np.abs(np.sin(np.arange(seconds * RATE) * 7 / RATE)) + 0.1
    return (np.convolve(noise, np.ones(6), "same") * swell).astype(np.float32)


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


def test_a_small_jump_in_delay_is_followed_without_converging_again():
    passed, changes = jumping(0.2)
    assert (passed.count("CONVERGING"), passed[-1], changes) == (1, "FULL_DUPLEX", 1)


def test_a_large_jump_in_delay_is_searched_for_and_then_learnt_again():
    assert jumping(0.6)[0][-3:] == ["FULL_DUPLEX", "REALIGNING", "CONVERGING"]


def test_an_echo_later_than_the_filter_is_long_ends_in_half_duplex():
    played = talk(8)
    assert states(EchoCanceller(), delayed(played, 0.9), played)[-1] == "HALF_DUPLEX"


def test_a_reset_starts_convergence_again():
    canceller, played = EchoCanceller(), talk(6)
    passed = states(canceller, delayed(played, 0.1), played)
    assert (passed[:2], passed[-1]) == (["IDLE", "CONVERGING"], "FULL_DUPLEX")
    canceller.reset()
    assert (canceller.state, canceller.path_changes) == (EchoState.CONVERGING, 1)
    assert not canceller.is_full_duplex
