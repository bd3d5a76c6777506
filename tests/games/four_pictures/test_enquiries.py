"""Questions about the game, mending a wager, and giving up."""

import pytest

from host.games import registry
from host.games.four_pictures.host import Host
from host.games.four_pictures.rules import moves
from host.language.script import Script
from tests.support.four_pictures import BOX, CARD, ROLL, asked, dealer, game_of
from tests.support.interpreter import BOOK
from tests.support.typed_table import Typed, hosting

CHANGES_OR_ASKS = ("stop", "pause", "skip", "undo", "give-up", "change-wager", "lesson")


def test_the_last_answer_is_told_with_who_had_it():
    def deal(state):
        move = dealer(ROLL["one"])(state)
        return (
            moves.Draw(card=CARD.model_copy(update={"id": "day"}))
            if state.draws and isinstance(move, moves.Draw)
            else move
        )

    table = Typed(hosting(game_of(), deal, Host, "four-pictures")).say("1", "2", "owl")
    told = "The last question was: Which has feathers? The answer was owl. It is a bird."
    assert table.say("what was the answer").reply.startswith(told)
    assert "right for Ben and Cleo" in table.say("what just happened").reply
    assert table.say("how many has Ben got right").reply.startswith("Ben has got 1 of 1.")


def test_no_question_gives_away_an_answer_or_a_wager():
    table = asked("solo").say("4", "5", "owl")
    phrases = {p.meaning: p.words for p in BOOK.commands() if "{" not in "".join(p.words)}
    for name, words in phrases.items():
        if name not in CHANGES_OR_ASKS and table.say(" ".join(words)).asked[1] != "solo":
            table.say("never mind")
        reply = table.reply
        assert [secret for secret in ("wriggles", "wagered", "chose owl") if secret in reply] == []
        assert reply.count("mosquito") == reply.count("hedgehog")
    assert (table.asked, table.verdicts) == (("Cleo", "solo"), [])


def test_an_answer_stays_secret_while_its_card_is_in_play_again():
    table = asked("one").say("1", "2", "owl", "what was the answer")
    assert table.reply.startswith("That's a secret")


def test_a_wager_can_be_mended_and_a_typed_one_stays_hidden():
    table = asked("one").say("1", "change my wager to four")
    assert (table.reply, table.all("heard")[-1]["text"]) == ("Shall we change Ben's wager?", None)
    assert "4" not in table.say("yes").reply
    assert "Ben wagered 4 and Cleo wagered 2" in table.say("2", "owl").reply


def test_once_the_question_is_out_the_captain_must_agree():
    table = asked("one").say("1", "2", "change Ben's wager")
    assert table.asked == ("Ana", "confirm")
    assert table.say("yes").asked == ("Ben", "wager")
    assert "Ben wagered 3 and Cleo wagered 2" in table.say("3", "owl").reply


def test_wagers_stand_once_anyone_has_answered():
    assert "wagers stand" in asked("solo").say("1", "2", "owl", "change my wager").reply


@pytest.mark.parametrize("kind", ["one", "two", "three"])
def test_the_table_can_give_up(kind):
    table = asked(kind).say("1", "2", "we don't know")
    assert table.reply == "Give up, and hear the answer?"
    assert "2. It's " in table.say("yes").reply
    assert table.verdicts == [("Ben", False), ("Cleo", False)]


def test_the_lengths_that_are_told_are_the_boards():
    line = Script(registry.games()["four-pictures"].prompts).line("tell-game-length")
    assert f"over {BOX.board.short} spaces, and a full one over {BOX.board.full}" in line


def test_wagers_stand_after_an_answer_that_was_undone_or_whose_player_has_left():
    assert "wagers stand" in asked("one").say("1", "2", "owl", "undo", "change my wager").reply
    table = asked("solo").say("4", "5", "owl", "Ben is leaving", "change my wager")
    assert "wagers stand" in table.reply


def test_a_wager_is_not_lost_to_a_coin_that_is_not_held_nor_shown_at_the_question():
    table = asked("one").say("1", "2", "change my wager to 9")
    assert (table.all("heard")[-1]["text"], table.asked) == (None, ("Ben", "group"))
    assert table.reply.startswith("There is no such coin.")
