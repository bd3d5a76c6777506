"""A dead microphone, and an ear that falls behind."""

from types import SimpleNamespace

import numpy as np
import pytest

from host.audio.samples import RATE, silence
from host.tables.ear_thread import DeadMicrophoneDetector, EarThread


@pytest.mark.parametrize(
    ("seconds", "notices"),
    [
        ("0" * 60 + "1", ["DEAF"]),
        (("1" * 15 + "0" * 9) * 2, ["DEAF", "BACK", "DEAF"]),
        ("1" * 30 + "0" + "1" * 5 + "0" * 30, []),
    ],
    ids=["no permission", "unplugged", "gated"],
)
def test_a_microphone_of_zeros_is_noticed(seconds, notices):
    microphone = DeadMicrophoneDetector()
    found = (microphone.check(np.full(1, int(each)), 1.0) for each in seconds)
    assert [notice.name for notice in found if notice] == notices


def test_an_ear_that_is_far_behind_skips_answers_until_it_has_caught_up():
    skipped = []
    ear = SimpleNamespace(hear=lambda *_, **__: (), skip_answer=lambda: skipped.append(1))
    ear.pending_since = np.inf
    for seconds, skips in ((5, 0), (20, 19)):
        thread = EarThread(ear, RATE, str)
        for _ in range(seconds):
            thread.give(silence(1), silence(1))
        thread.then(thread.close)
        thread.work()
        assert len(skipped) == thread.skipped_until == skips


@pytest.mark.parametrize("is_busy", [False, True])
def test_partial_results_are_put_off_while_another_table_has_the_recogniser(is_busy):
    told = []
    ear = SimpleNamespace(hear=lambda *_, hurried: told.append(hurried) or (), pending_since=np.inf)
    thread = EarThread(ear, RATE, str, lambda: is_busy)
    thread.give(silence(0.1), silence(0.1))
    thread.then(thread.close)
    thread.work()
    assert told == [is_busy]
