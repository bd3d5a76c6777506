"""What a pad is asked, and whom it may answer for."""

import pytest

from host.dialogue.inputs import Tap
from host.dialogue.scene import Prompted
from tests.support.ten_seconds import ANIMALS, EIGHT_ANIMALS, seated
from tests.support.typed_table import with_pads


def test_a_pad_answers_only_for_its_own_player():
    table = seated(cards=["themes-1"], task=ANIMALS)
    for seat, text in [("green", "pass"), ("red", "undo"), ("red", "Ben is leaving")]:
        assert table.tap(seat, text).reply == ""
    assert table.tap("red", "accept").tap("red", EIGHT_ANIMALS).verdicts == [("Ana", True)]


def test_a_tap_for_an_earlier_question_never_answers_the_next():
    table = seated(config=with_pads())
    stale = Tap("red", table.pads["red"].question_id, 0)
    table.tap("red", "pass").tap("green", "pass").tap("yellow", "pass").say("June", "no")
    assert table.say(stale).reply == ""
    assert table.notices("red") == ["The game had moved on, so that tap did nothing."]


def test_a_tap_from_before_a_pause_does_not_end_it_nor_count_after_it():
    table = seated(config=with_pads())
    accept = Tap("red", table.pads["red"].question_id, 0)
    assert table.choose("green", "pause").say(accept).asked[1] == "paused"
    assert table.tap("yellow", "go on").say(accept).asked == ("Ana", "offer")


def test_a_pause_is_a_question_on_every_page():
    shown = seated(config=with_pads()).choose("green", "pause").shown(Prompted)[-1]
    assert (shown.question.text, shown.question.covers_card) == ("Paused", True)
    assert {prompt.options for prompt in shown.pads.values()} == {("go on",)}


def test_yes_is_always_on_the_same_side():
    offer = seated(config=with_pads())
    stop = seated(config=with_pads()).choose("green", "stop")
    again = seated(config=with_pads(), at=(23,), finish=24).say("June, May, April, March")
    for table in (offer, stop, again):
        kinds = [button.kind for prompt in table.pads.values() for button in prompt.buttons]
        assert kinds[:2] == ["yes", "no"], table.asked


def test_a_pad_is_shown_what_it_chose_and_no_other_is():
    shown = seated(config=with_pads()).tap("red", "pass").shown(Prompted)
    assert next(each.chosen for each in shown if each.chosen) == {"red": "pass"}
    assert shown[-1].chosen == {}


@pytest.mark.parametrize(
    ("pads", "line"),
    [(("red",), "Ana, tap accept or pass."), (("green",), "Ana, say accept or pass.")],
)
def test_a_player_with_a_pad_is_told_to_tap(pads, line):
    assert seated(config=with_pads(*pads)).say("mumble").reply.endswith(line)
