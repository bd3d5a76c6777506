"""Stalls on the network between the host and a satellite."""

import numpy as np
import pytest

from host.audio.links.jitter import JitterTracker


def behind(arrival, silent=True):
    """For each chunk of a minute, how late the speaker plays its answer. None where it does not."""
    tracker, free_at, found = JitterTracker(), 0.0, []
    for made in np.arange(0, 60, 0.064):
        tracker.record_arrival(now := arrival(made), 0.064)
        if tracker.is_stalled or (silent and tracker.skip_silence(0.064)):
            found.append(None)
        else:
            found.append(max(free_at, now) - made)
            free_at = max(free_at, now) + 0.064
    return found


@pytest.mark.parametrize("stall", [0.5, 1.5, 2.9])
def test_a_long_stall_never_makes_the_speaker_late(stall):
    late = behind(lambda made: 5 + stall if 5 < made < 5 + stall else made, silent=False)
    assert late.count(None) == pytest.approx(stall / 0.064, abs=2)
    assert max(filter(None, late), default=0) < 0.07


def test_a_short_stall_loses_no_sound_and_is_made_up_for_in_a_later_silence():
    def arrival(made):
        return 5.35 if 5 < made < 5.35 else made

    assert None not in behind(arrival, silent=False)
    late = behind(arrival)
    assert late[100] > 0.25
    assert late[-1] < 0.1


@pytest.mark.parametrize(
    ("arrival", "most_lost"),
    [
        (lambda made: made * 1.001, 0),
        (lambda made: made * 0.999, 0),
        (lambda made: np.ceil(made * 4) / 4, 0),
        (lambda made: np.ceil(made * 2) / 2, 8),
        (lambda made: made + (made > 5), 1),
    ],
    ids=["slow clock", "fast clock", "bursts", "long bursts", "microphone skips"],
)
def test_a_satellites_own_ways_are_not_taken_for_stalls(arrival, most_lost):
    assert behind(arrival).count(None) <= most_lost


@pytest.mark.parametrize(
    ("jitter", "last", "prebuffer"),
    [(0, 0, 0.02), (0.04, 0.04, 0.04), (0.04, 0, 0.08), (0.3, 0, 0.1)],
)
def test_the_prebuffer_covers_the_jitter_both_ways_within_limits(jitter, last, prebuffer):
    tracker, lags = JitterTracker(), np.random.default_rng(0).uniform(0, jitter, 150)
    for number, lag in enumerate([*lags, last]):
        tracker.record_arrival(number * 0.064 + lag, 0.064)
    assert tracker.restart() == pytest.approx(prebuffer, abs=0.01)
