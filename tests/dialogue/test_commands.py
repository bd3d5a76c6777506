"""The any-time commands, typed."""

import pytest

from host.games.ten_seconds.rules.cards import Task
from tests.support.ten_seconds import seated


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("repeat", "say the months backwards"),
        ("where am I", "Ana is on 2, with 22 to go."),
        ("where is Ben", "Ben is on 9, with 15 to go."),
        ("where is everyone", "Ben is on 9, Ana is on 2 and Cleo is on Start."),
        ("who is winning", "Ben leads on 9."),
        ("whose turn is it", "It's Ana's turn."),
        ("what can I say", "Ana, say accept or pass."),
        ("explain the rules", "First to space 24 wins."),
        ("explain the sounds", "Time is up."),
        ("faster", "Faster."),
        ("quieter", "Quieter."),
        ("undo", "nothing to undo"),
        ("that counts", "haven't judged"),
        ("flibble", "didn't catch"),
    ],
)
def test_a_command_is_answered_and_the_question_stands(command, reply):
    table = seated(at=[0, 9]).say(command)
    assert reply in table.reply
    assert [(ask["player"], ask["question"]) for ask in table.all("ask")] == [("Ana", "offer")] * 2


def test_a_pause_takes_no_answer_until_it_ends():
    table = seated().say("pause", "accept")
    assert table.asked == (None, "paused")
    assert table.say("go on").asked == ("Ana", "offer")


def test_stopping_asks_first():
    assert seated().say("stop the game", "no").asked == ("Ana", "offer")
    assert seated().say("stop the game", "yes").ended


def test_a_command_does_not_stack_on_itself_and_undo_cancels_it():
    assert seated().say("skip this card", "skip this card", "no").asked == ("Ana", "offer")
    assert seated().say("pass", "skip this card", "undo").asked == ("Ben", "offer")


def test_a_command_whose_question_is_cut_short_by_another_is_taken_up_again():
    table = seated().say("I'm deaf", "Ben is seven")
    assert table.reply.endswith("Which player can't hear?")
    assert "Cleo won't be asked to judge by ear" in table.say("Cleo").reply
    assert "didn't finish" in table.say("rename Ben", "Cleo is seven").reply
    assert "didn't finish" in table.say("skip this card", "Ana is leaving").reply
    assert table.asked[1] != "referee"


@pytest.mark.parametrize(("typed", "obeyed"), [("pause", False), ("hey host, pause", True)])
def test_a_line_that_counts_in_an_attempt_is_a_command_only_after_the_wake_phrase(typed, obeyed):
    table = seated(cards=["opposites"], task=Task(answer="pause, play, rewind"))
    assert (table.say("accept", typed).asked == (None, "paused")) == obeyed
