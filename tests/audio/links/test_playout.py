"""A satellite over a simulated network, with its echo coming back to the canceller."""

import numpy as np
import pytest

from host.audio.playlist import Clip, Playlist
from host.audio.samples import RATE, silence
from host.hearing import frames
from host.hearing.echo.canceller import EchoCanceller
from scripts.bench.simulated_link import Conditions, SimulatedLink, Stall
from tests.support.sounds import hiss, hum, room_response, talk

PAUSE = frames.count(0.26)
"""Frames of quiet after which the ear gives what it has heard."""


def sounds_heard(conditions, lines, player_at=None):
    """When each sound began that the ear would give as a player's, and the link."""
    playlist, canceller, room = Playlist(RATE), EchoCanceller(), hiss(15, level=4e-4)
    playlist.add(Clip(silence(2)))
    for seed, (gap, seconds) in enumerate(lines):
        playlist.add(Clip(talk(seconds, seed), gap=gap, sentence="Hello."))
    if player_at:
        room[round(player_at * RATE) :][: RATE // 2] += 3 * hum(0.5)
    passed, found, count = [], [], 0

    def hear(heard, played):
        nonlocal count
        changes, cleaned = canceller.path_changes, canceller.remove(heard, played)
        if canceller.path_changes > changes:
            passed.clear()
        for samples, own in cleaned:
            if not own and np.std(samples) > 0.005:
                passed.append(count)
            elif passed and count - passed[-1] >= PAUSE:
                found.extend([passed[0] * frames.SECONDS] * (len(passed) >= 3))
                passed.clear()
            count += 1

    link = SimulatedLink(conditions, room_response(), room)
    link.run(playlist, hear, canceller.reset)
    return found, link


@pytest.mark.parametrize("seed", range(3))
def test_jitter_does_not_let_the_speaker_run_dry(seed):
    found, link = sounds_heard(Conditions(seed=seed), [(0, 12)])
    assert (found, link.underruns) == ([], 0)


@pytest.mark.parametrize("start", [8.0, 8.7, 8.9], ids=["middle", "last word", "last sound"])
@pytest.mark.parametrize(
    ("seconds", "both_ways"), [(0.35, True), (1.5, True), (2.8, True), (0.7, False), (1.2, False)]
)
def test_a_line_that_a_stall_holds_up_is_not_heard_and_a_player_over_the_next_is(
    start, seconds, both_ways
):
    conditions = Conditions([Stall(start, seconds, both_ways)], ppm=100)
    found, link = sounds_heard(conditions, [(0, 7), (2, 4)], player_at=13.8)
    assert link.underruns
    assert found == [pytest.approx(13.8, abs=0.1)]


@pytest.mark.parametrize("both_ways", [True, False])
def test_a_stall_before_the_echo_has_been_learnt_is_not_heard_either(both_ways):
    found, link = sounds_heard(Conditions([Stall(2.9, 0.45, both_ways)]), [(0, 1.5), (2, 1.5)])
    assert (found, link.underruns > 0) == ([], True)
