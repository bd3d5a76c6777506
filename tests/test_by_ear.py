"""What differs when a game is heard and not typed: timing, silence, and talk that is not for us."""

from contextlib import suppress

import pytest

from host.speech import Guess, Utterance, Word
from host.talk.four_pictures.host import Host
from host.talk.table import Stop
from scripts.bench.scripted import ScriptedTable
from tests import test_four_pictures as trivia
from tests.rigging import game_of, hosting, rigged


def played(play, script):
    """`script` maps the number of a question to what is heard after it: (seconds later, words)."""
    table = ScriptedTable()

    def on_ask(ask):
        for after, words, *amends in script.get(len(said(table, "ask")), ()):
            table.hears(words, table.now() + after, amends=bool(amends))

    table.on_ask = on_ask
    for at, words in script.get(0, ()):
        table.hears(words, at)
    with suppress(Stop):
        play(table)
    return table


def said(table, kind="say", field="text"):
    return [event.get(field) for event in table.events if event["type"] == kind]


def race(script, roll=2):
    return played(hosting(game_of(), rigged([], [roll])), script)


def quiz(kind, script):
    play = hosting(trivia.game_of(), trivia.dealer(trivia.ROLL[kind]), Host, "four-pictures")
    return played(play, {1: [(0, "green one, yellow two")], **script})


def test_silence_gets_one_reminder_and_no_choice_is_made():
    table = race({})
    assert said(table, "ask", "player") == ["Ana", "Ana"]
    assert said(table)[-1] == "Ana, say accept or pass."


def test_table_talk_is_passed_over_in_silence():
    assert said(race({1: [(1, "I can't believe you passed")]})) == said(race({}))


def test_a_cheer_before_the_card_is_read_accepts_nothing():
    assert "Ana takes it." not in said(race({0: [(0.2, "yeah")]}))


def test_an_answer_over_the_host_cuts_it_short():
    lines = said(race({0: [(2.5, "pass")]}))
    assert "Passed to Ben." in lines
    assert "Ana, accept or pass?" not in lines


@pytest.mark.parametrize(
    ("whole", "asked"), [("yeah I'll pass", "Ben"), ("yeah she did that", "Ana")]
)
def test_speech_that_goes_on_takes_an_early_answer_back(whole, asked):
    table = race({1: [(0, "yeah"), (0, whole, "amends")]})
    assert "Undone." in said(table)
    assert said(table, "ask", "player")[-1] == asked


def test_a_cheer_after_an_answer_leaves_it_standing():
    assert "Undone." not in said(race({1: [(0, "Yes!"), (0, "Yes! Good luck.", "amends")]}))


@pytest.mark.parametrize(("words", "obeyed"), [("pause", False), ("hey host pause", True)])
def test_with_no_question_open_a_command_needs_the_wake_phrase(words, obeyed):
    assert ("paused" in said(race({0: [(1, words)]}, roll=1), "ask", "question")) == obeyed


def test_spoken_wagers_are_said_back():
    assert {"Ben, 1.", "Cleo, 2."} <= set(said(quiz("one", {})))


def test_13_a_final_answer_is_taken_at_once_and_the_argument_before_it_is_not():
    argument = [
        (0, "the bat"),
        (1.5, "no it can't be the bat"),
        (4, "owl or hedgehog"),
        (7, "we say the owl"),
    ]
    table = quiz("one", {2: argument})
    assert [line for line in said(table) if line.startswith(("You say", "I heard"))] == [
        "You say: owl."
    ]


def test_13_a_bare_pick_is_said_back_and_stands_after_three_seconds():
    table = quiz("one", {2: [(0, "the owl")]})
    assert "I heard owl." in said(table)
    assert said(table, "verdict", "t")[0] - said(table, "ask", "t")[2] >= 3


@pytest.mark.parametrize("objection", ["no", "hang on that isn't right at all, is it, though"])
def test_13_an_objection_keeps_a_bare_pick_from_standing(objection):
    assert not said(quiz("one", {2: [(0, "the owl")], 3: [(2, objection)]}), "verdict")


def test_the_wrong_number_of_picks_gets_a_short_correction():
    assert "I need exactly 2 of the four. What do you say?" in said(
        quiz("two", {2: [(0, "we say the owl")]})
    )


def test_secrets_are_fixed_on_fingers_before_the_roll_is_called():
    table = quiz("solo", {2: [(0, "ready")], 3: [(0, "green four, yellow owl")]})
    assert said(table, "ask", "question")[:3] == ["wager", "ready", "solo"]
    assert "Three, two, one, show!" in said(table)
    assert said(table, "verdict", "success")[:2] == [True, False]


def test_a_faint_reading_cannot_turn_a_suggestion_into_the_final_answer():
    readings = [("We say the owl.", -5.0), ("Should we say the owl?", -0.1)]
    guesses = tuple(Guess(tuple(map(Word, text.split())), 0.5, fit) for text, fit in readings)
    assert not said(quiz("one", {2: [(0, Utterance(guesses, 40, 41))]}), "verdict")
    assert said(quiz("one", {2: [(0, Utterance(guesses[:1], 40, 41))]}), "verdict")


@pytest.mark.parametrize(("more", "success"), [([], False), ([(1, "we say the owl")], True)])
def test_an_okay_to_what_was_said_back_waits_for_what_follows_it(more, success):
    table = quiz("one", {2: [(0, "the bat")], 3: [(0, "okay"), *more]})
    assert said(table, "verdict", "success")[0] == success
