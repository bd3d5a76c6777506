"""Corrections, overrulings and requests in Four Pictures."""

from host.games.four_pictures.deck import SEEN
from tests.support import four_pictures
from tests.support.four_pictures import BOX, NAMES, asked
from tests.support.typed_table import greeted


def test_once_the_answer_is_out_undo_corrects_what_was_heard():
    table = asked("one").say("1", "2", "bat", "undo")
    assert "What was your answer?" in table.reply
    assert "feathers" not in table.reply
    assert table.say("owl").positions == {"Ana": 1, "Ben": 2, "Cleo": 2}


def test_the_table_overrules_the_card():
    assert asked("one").say("1", "2", "bat", "that counts").positions["Cleo"] == 2
    table = asked("solo").say("4", "5", "owl", "bat", "that counts", "Cleo")
    assert (table.positions["Ben"], table.positions["Cleo"]) == (2, 5)
    assert table.say("undo", "bat").positions["Cleo"] == 0


def test_the_pictures_are_named_again_on_request():
    assert "hedgehog" in asked("one").say("what are the pictures").reply


def test_cards_seen_lately_come_last_unless_there_is_a_seed():
    def first_card(seed):
        return greeted(game="four-pictures", players=NAMES[:2], seed=seed).all("pictures")[0]

    seeded = first_card(5)
    for card in BOX.cards[1:]:
        SEEN.note(card.id)
    assert first_card(None)["pictures"] == BOX.cards[0].pictures
    assert first_card(5) == seeded


def test_a_final_challenge_is_reopened_after_the_next_turn_has_begun():
    table = asked("two", at=[29]).say("owl", "my highest", "that counts", "undo", "bat")
    assert table.positions["Ana"] == 25


def test_a_coin_that_does_not_exist_gets_a_correction():
    table = asked("one").say("I bet six")
    assert table.reply.startswith("There is no such coin. Ben has 1, 2, 3, 4 and 5.")


def test_those_who_reach_the_castle_are_told_of_together():
    table = four_pictures.asked("one", players=4, at=(0, 28, 9, 27)).say("5", "5", "5", "owl")
    assert "Cleo moves to 14. Ben and Dmitri reach the castle." in table.reply
