"""Terms that the referee allowed are learnt, and can be forgotten."""

import pytest

from host.store import learnt
from tests.support.ten_seconds import ANIMALS, SEVEN_ANIMALS, seated


def allowing_zorblat():
    table = seated(cards=["themes-1"] * 2, task=ANIMALS, rolls=[2, 3])
    return table.say("accept", f"{SEVEN_ANIMALS}, zorblat", "yes")


def test_a_term_that_was_allowed_counts_in_later_games():
    allowing_zorblat()
    later = seated(cards=["themes-1"], task=ANIMALS).say("accept", f"{SEVEN_ANIMALS}, zorblats")
    assert later.verdicts == [("Ana", True)]


@pytest.mark.parametrize("command", ["forget the word zorblat", "that doesn't count", "undo"])
def test_a_learnt_term_can_be_forgotten(command):
    table = allowing_zorblat()
    assert learnt.terms() == {"animals": ["zorblat"]}
    table.say(command)
    assert learnt.terms() == {}


@pytest.mark.parametrize("command", ["undo", "that doesn't count"])
def test_a_verdict_takes_its_word_back_from_its_own_theme_only(command):
    learnt.remember("pets", ["zorblat"])
    table = seated(cards=["themes-1"] * 2, task=ANIMALS, rolls=[2, 3])
    table.say("accept", f"{SEVEN_ANIMALS}, zorblat", "yes")
    assert set(learnt.terms()) == {"pets", "animals"}
    table.say(command)
    assert learnt.terms() == {"pets": ["zorblat"]}


def test_a_word_goes_with_its_verdict_however_far_back_that_is():
    table = seated(cards=["themes-1"] * 3, task=ANIMALS, rolls=[2, 3])
    table.say("accept", f"{SEVEN_ANIMALS}, zorblat", "yes", "accept", "dog", "undo")
    assert learnt.terms() == {"animals": ["zorblat"]}
    table.say("undo", "undo")
    assert learnt.terms() == {}
