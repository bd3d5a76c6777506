"""Speech that comes late, or goes on after it was acted on, touches only its own answer."""

import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from host.sound import RATE, silence
from host.speech import Attempt, Utterance
from host.tables.listening import Listening
from host.tables.reports import Events, Reports
from host.tables.spoken import SpokenTable
from host.talk.kinds import Wishes
from host.talk.table import Fittings
from host.talk.ten_seconds.practice import Practice
from tests import test_four_pictures as trivia
from tests.rigging import Typed, greeted, seated

MONTHS = Attempt((Utterance.of_text("June, May, April, March"),))


def spoken(text, at=None, *, amends=False):
    start = time.monotonic() if at is None else at
    return replace(Utterance.of_text(text), start=start, end=start, typed=False, amends=amends)


def going_on(first, text):
    return replace(spoken(text, first.start, amends=True), end=first.end + 1e-6)


def test_a_cheer_that_goes_on_after_a_verdict_undoes_nothing():
    table = seated(rolls=[2, 3])
    table.say(spoken("yeah"), MONTHS)
    cheer = spoken("Yeah")
    # It began before the next card was read, so it is no answer to that.
    table.say(replace(cheer, start=0), going_on(cheer, "Yeah, she got them all"))
    assert (table.positions["Ana"], table.verdicts) == (5, [("Ana", True)])
    assert "Undone" not in table.reply


def test_an_answer_cannot_be_revised_once_its_attempt_is_over():
    table = seated(rolls=[2, 3])
    table.say(first := spoken("yeah"), MONTHS, going_on(first, "yeah I'll pass"))
    assert (table.positions["Ana"], table.asked) == (5, ("Ben", "offer"))


def test_a_revision_does_not_take_back_what_was_typed_since():
    table = seated(rolls=[4])
    table.say(first := spoken("no"), "pass", going_on(first, "no wait I'll take it"))
    assert table.asked == ("Cleo", "offer")


def test_a_command_that_goes_on_is_not_obeyed_twice():
    table = seated(rolls=[4]).say("pass", "pass")
    table.say(first := spoken("undo"), going_on(first, "undo that"))
    assert table.asked == ("Ben", "offer")


def test_speech_whose_start_was_not_acted_on_is_heard_afresh():
    table = seated()
    table.say(first := spoken("I'll"), going_on(first, "I'll pass"))
    assert table.asked == ("Ben", "offer")


def test_a_revision_takes_back_every_wager_of_its_breath():
    table = trivia.asked("one", players=4)
    table.say(first := spoken("green one, yellow two"))
    assert table.asked == ("Dmitri", "wager")
    assert table.say(going_on(first, "green one yellow two is what they said")).asked[0] == "Ben"


def test_revising_an_answer_that_made_no_move_leaves_the_move_before_it():
    table = trivia.asked("one", players=4).say("3")
    table.say(first := spoken("six"), going_on(first, "six of one and half a dozen"))
    assert table.asked == ("Cleo", "wager")


def test_in_set_up_a_revision_leaves_the_answer_before_it():
    table = greeted(game=None).say("Ana and Ben", "ten seconds")
    table.say(first := spoken("me"), going_on(first, "me and my big mouth"))
    assert table.asked[1] == "youngest"


@pytest.mark.parametrize(
    ("whole", "asked", "won"),
    [("yes, I mean no", "ready", False), ("yes if you like", "referee", True)],
)
def test_in_practice_a_revised_verdict_is_replaced(whole, asked, won):
    table = Typed(lambda table: Practice(table, Wishes(seed=5), Fittings()).run())
    table.say("ready", Attempt(knocks=0, over=True, deaf=True))
    table.say(first := spoken("yes"), going_on(first, whole))
    assert (table.asked[1], table.verdicts[-1][1]) == (asked, won)


def test_silence_is_timed_by_what_the_ear_has_got_through():
    link = SimpleNamespace(rate=RATE, delay=0.0)
    table = SpokenTable(Reports(Events(None), prose=False), link, None, None)
    objection, busy = spoken("no"), threading.Event()

    def hear(*_, **__):
        busy.wait()
        return [objection] if listening.heard_until == 2 else []

    ear = SimpleNamespace(hear=hear, last_speech=0, pending_since=float("inf"))
    listening = table._listening = Listening(ear, RATE, table.post)
    for _ in range(4):
        table.exchange(silence(1))
    (thread := threading.Thread(target=listening.work, daemon=True)).start()
    threading.Timer(0.3, busy.set).start()
    assert (table.now(), table.wait(3.0), table.wait(3.0)) == (4, objection, None)
    listening.close()
    thread.join()
