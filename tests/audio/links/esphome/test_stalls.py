"""A stall after which all the sound comes, and one after which some is missing."""

import pytest

from host.audio.links.esphome.stalls import StallTracker

CHUNK = 0.032


def losses(arrival, dropped=lambda at: False):
    """When a loss is found, and whether the sound is stalled at the end."""
    tracker, now, found = StallTracker(), 0.0, []
    for at in (number * CHUNK for number in range(300)):
        if not dropped(at):
            now = max(now, arrival(at))
            found += [now] * tracker.record_arrival(now, CHUNK)
    return found, tracker.is_stalled


@pytest.mark.parametrize(
    "held_up",
    [lambda at: 4.5, lambda at: 4.5 if at < 3.1 else 4.7, lambda at: 4.5 + (at - 3) / 2],
    ids=["at once", "in two parts", "slowly"],
)
def test_sound_that_all_comes_in_the_end_is_no_loss(held_up):
    assert losses(lambda at: max(at, held_up(at)) if at > 3 else at) == ([], False)


@pytest.mark.parametrize("seconds", [0.8, 1.5, 3])
def test_sound_that_the_device_dropped_is_found_to_be_lost_once(seconds):
    found = losses(
        lambda at: max(at, 3 + seconds) if at > 3 else at, lambda at: 3.5 < at < 3 + seconds
    )
    assert found == ([pytest.approx(3.4 + seconds, abs=0.1)], False)
