"""A saved game goes on where it stopped."""

import pytest

from host.dialogue.inputs import Closed
from tests.support.saves import THREE
from tests.support.typed_table import greeted, resumed


@pytest.mark.parametrize(
    ("lines", "question"),
    [(["pass"], "offer"), (["accept"], "attempt"), (["accept", "18, banana", "undo"], "referee")],
)
def test_a_game_resumes_at_the_same_question_with_one_line_of_recap(home, lines, question):
    first = greeted(**THREE).say(*lines, Closed())
    second = resumed(home)
    assert (second.asked, second.positions) == (first.asked, first.positions)
    assert second.asked[1] == question
    assert second.all("say")[0]["text"].startswith("Welcome back to Ten Seconds: Ana is on")


def test_continue_our_game(home):
    assert "no saved game" in greeted().say("continue our game").reply
    greeted(**THREE).say("pass", "stop the game", "yes")
    second = greeted()
    assert "Ana, Ben and Cleo have a saved game of Ten Seconds" in second.reply
    assert second.say("continue our game").asked == ("Ben", "offer")
