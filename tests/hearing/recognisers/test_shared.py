"""The recogniser that all rooms share: its queue, its restarts and its log."""

import logging
import threading
from types import SimpleNamespace

import pytest

from host.base.errors import Trouble
from host.hearing.expectation import Expectation, Urgency
from host.hearing.recognisers.shared import RecognitionFailed, SharedRecogniser
from tests.support.faults import SECRET, blurt, crash, hang, only_hangs_time_out
from tests.support.waiting import eventually


@pytest.mark.parametrize("fault", [crash, hang])
@only_hangs_time_out
def test_a_recogniser_is_restarted_and_then_replaced(fault):
    loads = []
    first = lambda: loads.append(1) or SimpleNamespace(recognise=fault)  # noqa: E731
    shared = SharedRecogniser(
        [first, lambda: SimpleNamespace(recognise=lambda *_: ("heard",))], 0.2
    )
    for _ in range(2):
        with pytest.raises(RecognitionFailed):
            shared.recognise(None, Expectation())
    assert (shared.recognise(None, Expectation()), len(loads)) == (("heard",), 2)


def test_an_only_recogniser_is_given_several_chances():
    shared = SharedRecogniser([lambda: SimpleNamespace(recognise=crash)])
    for fault in [RecognitionFailed] * 6 + [Trouble]:
        with pytest.raises(fault):
            shared.recognise(None, Expectation())


def test_an_attempt_goes_before_an_idle_room():
    order, release = [], threading.Event()
    ear = SimpleNamespace(recognise=lambda name, _: release.wait() and order.append(name))
    shared, threads = SharedRecogniser([lambda: ear]), []
    for name, urgency in [("first", "IDLE"), ("idle", "IDLE"), ("attempt", "ATTEMPT")]:
        arguments = (name, Expectation(urgency=Urgency[urgency]))
        threads.append(threading.Thread(target=shared.recognise, args=arguments))
        threads[-1].start()
        eventually(lambda: shared.pending >= len(threads))
    release.set()
    for thread in threads:
        thread.join()
    assert order == ["first", "attempt", "idle"]


@pytest.mark.parametrize("urgency", Urgency)
def test_a_recognisers_failure_is_logged_but_not_in_words_from_an_idle_room(caplog, urgency):
    with pytest.raises(RecognitionFailed):
        SharedRecogniser([lambda: SimpleNamespace(recognise=blurt)]).recognise(
            None, Expectation(urgency=urgency)
        )
    assert ("KeyError" in caplog.text, "in blurt" in caplog.text) == (True, True)
    assert (SECRET in caplog.text) == (urgency is not Urgency.IDLE)


@pytest.mark.parametrize(("urgency", "lines"), [(Urgency.ANSWER, 2), (Urgency.IDLE, 0)])
def test_timings_are_logged_of_a_game_and_not_of_an_idle_room(caplog, urgency, lines):
    caplog.set_level(logging.INFO)
    shared = SharedRecogniser([lambda: SimpleNamespace(recognise=lambda *_: ())])
    for _ in range(100):
        shared.recognise(None, Expectation(urgency=urgency))
    assert caplog.text.count("50 recognitions: median") == lines
