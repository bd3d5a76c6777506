"""Pads and the screen during an attempt."""

import pytest

from host.dialogue.inputs import PadCommand
from host.dialogue.scene import CardShown, TaskShown
from host.games.ten_seconds.rules.cards import Task
from tests.support.ten_seconds import ANIMALS, EIGHT_ANIMALS, seated
from tests.support.typed_table import greeted


@pytest.mark.parametrize(("seat", "text"), [("green", EIGHT_ANIMALS), ("red", "Ben is leaving")])
def test_in_an_attempt_a_pad_gives_only_its_own_terms(seat, text):
    table = seated(cards=["themes-1"], task=ANIMALS).say("accept").tap(seat, text)
    assert (("Ana", True) in table.verdicts, len(table.positions)) == (False, 3)


def test_only_the_attempting_pad_can_stop_the_sand():
    table = seated(cards=["themes-1"], task=ANIMALS).say("accept")
    assert "Paused" not in table.say(PadCommand("green", "pause")).reply
    table = seated(cards=["themes-1"], task=ANIMALS).say("accept")
    assert table.say(PadCommand("red", "repeat")).verdicts == [("Ana", False)]
    assert "Paused" in seated().say("accept").say(PadCommand("red", "pause")).reply


@pytest.mark.parametrize(
    ("tell", "answer", "shown"),
    [
        ("From thirty down to twenty-eight.", "30, 29, 28", True),
        ("Your word is cat.", "T, A, C", False),
        ("Nine, four, one.", "1, 4, 9", False),
        ("Milk, ice cream.", "milk, ice cream", False),
    ],
)
def test_a_task_stays_on_the_screen_unless_it_gives_itself_away(tell, answer, shown):
    table = seated(cards=["doubling"], task=Task(tell=tell, answer=answer)).say("accept")
    assert table.shown(TaskShown)[-1].text == (tell if shown else None)


def test_after_an_undo_the_screen_shows_the_card_that_is_asked_about():
    table = greeted(game="four-pictures", players=("Ana", "Ben")).say("1")
    table.say(table.options[0], "undo")
    shown = table.shown(CardShown)[-1].card
    assert [name for name, _ in shown.pictures] == table.options
