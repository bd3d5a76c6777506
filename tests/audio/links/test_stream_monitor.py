"""Streams that end by themselves, stall, lag or drop out."""

import logging
from types import SimpleNamespace

import pytest

from host.base.errors import Trouble
from tests.support.messages import refused
from tests.support.sound_devices import Flaky, Lagging


def test_a_stream_that_ends_by_itself_is_restarted_and_the_device_is_not_lost(monkeypatch, caplog):
    (library := Flaky(monkeypatch, 0, 0, 12, 30)).run()
    assert (len(library.heard), library.delay_changes) == (42, [0, 0, 12])
    assert sum("dropout" in message for message in caplog.messages) == 3


def test_restarts_that_are_far_apart_never_add_up_to_a_loss(monkeypatch):
    (library := Flaky(monkeypatch, *[100] * 15)).run()
    assert len(library.delay_changes) == 14


@pytest.mark.parametrize("runs", [(30, None), (3,) * 15], ids=["gone", "never steady"])
def test_a_stream_that_cannot_be_kept_running_is_lost(monkeypatch, runs):
    with refused("has stopped", Trouble):
        Flaky(monkeypatch, *runs).run()


def test_a_stream_that_gives_no_more_blocks_is_lost(monkeypatch):
    Flaky(monkeypatch, 30).run(checks=20)
    with refused("has stopped", Trouble):
        Flaky(monkeypatch, 30).run(checks=21)


def test_dropouts_are_counted_in_the_callback_and_logged_outside_it(monkeypatch, caplog):
    pairs = [(True, False), (True, True), (True, False), (False, False)]
    flags = [SimpleNamespace(output_underflow=a, input_overflow=b) for a, b in pairs]
    with caplog.at_level(logging.WARNING):
        Flaky(monkeypatch, 30, flags=flags).run()
    assert caplog.messages == ["Sound dropout: 3 output underflows, 1 input overflows"]


FELL_BEHIND = [0.01] * 20 + [0.11] * 60


def test_a_microphone_that_a_dropout_left_behind_is_opened_again_at_the_next_pause(monkeypatch):
    library = Lagging(monkeypatch, FELL_BEHIND, pauses=[False, False, True])
    assert library.run() == ["start", "busy", "busy", "pause", "delay change", "start"]


@pytest.mark.parametrize(
    ("latencies", "drops_out"),
    [
        pytest.param([*FELL_BEHIND, 0.01], True, id="caught up"),
        pytest.param([0.01] * 20 + [0.04] * 60, True, id="hardly behind"),
        pytest.param([0.3] * 80, True, id="slow from the start"),
        pytest.param([None] * 80, True, id="no time stamps"),
        pytest.param(FELL_BEHIND, False, id="no dropout"),
    ],
)
def test_any_other_stream_is_left_open(monkeypatch, latencies, drops_out):
    assert Lagging(monkeypatch, latencies, drops_out=drops_out).run() == ["start"]
