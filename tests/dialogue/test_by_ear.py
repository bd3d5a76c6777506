"""What differs when a game is heard and not typed: timing, silence, and talk that is not for us."""

import pytest

from tests.support.scripted_table import played, said
from tests.support.ten_seconds import game_of, rigged
from tests.support.typed_table import hosting


def race(script, roll=2):
    return played(hosting(game_of(), rigged([], [roll])), script)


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
    table = race({1: [(0, "yeah"), (0, whole, "revises")]})
    assert "Undone." in said(table)
    assert said(table, "ask", "player")[-1] == asked


def test_a_cheer_after_an_answer_leaves_it_standing():
    assert "Undone." not in said(race({1: [(0, "Yes!"), (0, "Yes! Good luck.", "revises")]}))


@pytest.mark.parametrize(("words", "obeyed"), [("pause", False), ("hey host pause", True)])
def test_with_no_question_open_a_command_needs_the_wake_phrase(words, obeyed):
    assert ("paused" in said(race({0: [(1, words)]}, roll=1), "ask", "question")) == obeyed
