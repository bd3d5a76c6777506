"""Every kind of input becomes an intent, which says who gave it and what it answers."""

import time
from dataclasses import replace

import pytest

from host.dialogue.inputs import Closed, Key, PadText, Tap
from host.dialogue.intent import Source
from host.dialogue.question import Option, Prompt, Question, yes_or_no
from host.dialogue.scope import Scope
from host.engine.pawns import Pawn
from host.language.grammar import Meaning
from tests.support.interpreter import BOOK
from tests.support.typed_table import Typed, conversation
from tests.support.utterances import going_on, spoken

SEATS = {"red": "Ana", "green": "Ben"}
SHALL_WE = yes_or_no(BOOK, "again", Prompt("Shall we?"))


def asking(question=SHALL_WE):
    """A table that is asked it for ever, and the intents that have answered."""
    intents = []

    def play(table):
        talk = conversation(table)
        talk.enter(Scope(pawns=lambda: [Pawn(name, colour) for colour, name in SEATS.items()]))
        while intent := talk.ask(question):
            intents.append(intent)

    return Typed(play), intents


def test_speech_a_line_a_key_and_a_tap_give_the_same_meaning_and_their_own_source():
    table, intents = asking()
    table.say(spoken("yeah"), "yep", Key("y")).tap("green", "yes")
    assert {intent.meaning for intent in intents} == {Meaning("yes")}
    assert [(intent.source, intent.speaker) for intent in intents] == [
        (Source.SPEECH, None),
        (Source.TEXT, None),
        (Source.KEY, None),
        (Source.PAD, "green"),
    ]
    assert len({intent.question_id for intent in intents}) == 4


def test_a_button_means_its_option_whatever_its_label_says():
    options = (Option("stop the game", Meaning("first")), Option("no", Meaning("second")))
    table, intents = asking(Question("odd", Prompt("Which?"), options=options))
    table.tap("red", "stop the game").press("2")
    assert [intent.name for intent in intents] == ["first", "second"]


def test_a_tap_for_a_question_that_has_closed_does_not_answer_the_next():
    table, intents = asking()
    late = Tap("green", table.pads["green"].question_id, 1)
    table.tap("red", "yes").say(late)
    assert [intent.speaker for intent in intents] == ["red"]


@pytest.mark.parametrize("option", [-1, 2])
def test_a_pad_cannot_give_what_it_was_not_offered(option):
    table, intents = asking(replace(SHALL_WE, player="Ana"))
    id_ = table.pads["red"].question_id
    table.say(Tap("red", id_, option), Tap("green", id_, 0), PadText("red", id_, "yes"))
    assert intents == []


def test_the_end_of_the_call_that_woke_the_host_is_not_heard_again():
    call = spoken("hey host let's play", time.monotonic())
    table, _ = asking()
    assert table.say(going_on(call, "hey host let's play please")).all("heard") == []


def test_when_input_ends_the_question_is_withdrawn_and_nothing_is_raised():
    table, intents = asking()
    assert (table.say(Closed()).ended, intents) == (True, [])
