"""The captain's call, and what rivals may know."""

import pytest

from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.dealer import deal
from host.games.four_pictures.rules.state import Phase
from tests.support.four_pictures import BOX, CARD, after_reveal, asked, game_of
from tests.support.typed_table import with_pads


@pytest.mark.parametrize(
    ("call", "answer", "reaction"),
    [
        ("thumbs up", "owl", "Well called, Ana."),
        ("they won't get it", "owl", "Ana didn't see that coming."),
    ],
)
def test_a_call_is_answered_at_the_reveal_and_moves_no_pawn(call, answer, reaction):
    table = asked("one").say("3", "2", call)
    assert table.asked == ("Ben", "group")
    assert reaction in table.say(answer).reply
    assert after_reveal(table) == [1, 3, 2]


def test_no_one_waits_for_it():
    table = asked("one").say("3", "2", "owl")
    assert [ask["player"] for ask in table.all("ask")][:3] == ["Ben", "Cleo", "Ben"]
    assert "called" not in table.reply


def test_a_tap_on_the_captains_pad_is_secret_and_interrupts_nothing():
    table = asked("one", config=with_pads()).tap("red", "thumbs down")
    assert (table.reply, table.notices("red")) == ("", ["Your call: thumbs down."])
    assert "Well called, Ana." in table.say("green 3, yellow 2", "we say the bat").reply


def test_it_is_too_late_once_someone_has_answered_or_the_answer_is_out():
    assert "until someone has answered" in asked("solo").say("3", "2", "owl", "thumbs up").reply
    assert "until someone" in asked("one").say("3", "2", "owl", "undo", "thumbs up").reply


def test_a_rivals_wager_and_guess_are_fixed_before_any_secret_and_owe_nothing_to_the_card():
    def guesses(card):
        game = game_of(3, rivals={"yellow": "hard"})
        for move in (moves.Roll(face=4), moves.Draw(card=card)):
            game.play(move)
        assert (game.state.phase, game.state.turn.wagers, game.state.turn.picks) == (
            Phase.GUESSES,
            {},
            {},
        )
        return deal(game.state, BOX, game.setup)

    assert guesses(CARD) == guesses(BOX.cards[0])
