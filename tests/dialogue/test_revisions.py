"""Speech that comes late, or goes on after it was acted on, touches only its own answer."""

from dataclasses import replace

from host.hearing.utterance import Attempt, Utterance
from tests.support.ten_seconds import seated
from tests.support.typed_table import greeted
from tests.support.utterances import going_on, spoken

MONTHS = Attempt((Utterance.of_text("June, May, April, March"),))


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


def test_in_set_up_a_revision_leaves_the_answer_before_it():
    table = greeted(game=None).say("Ana and Ben", "ten seconds")
    table.say(first := spoken("me"), going_on(first, "me and my big mouth"))
    assert table.asked[1] == "youngest"
