"""What the dialogue does with what was inferred from a sentence."""

import pytest

from tests.support.classifier import labelling
from tests.support.scripted_table import played, said
from tests.support.ten_seconds import game_of, rigged, seated
from tests.support.typed_table import Typed, greeted, hosting

LABELS = {
    "rewind": "undo",
    "hip": "without-standing",
    "mumbling": "louder",
    "german": "unsupported",
    "knees": "offer.pass",
    "whirl": "offer.accept",
    "longer": "time",
    "bonus": "explain-bonus",
    "hmm": "undecided",
}


def play():
    return hosting(game_of(), rigged(()), config=labelling(LABELS))


def test_an_inferred_command_that_changes_the_game_is_confirmed_first():
    table = Typed(play()).say("pass", "oh rewind that")
    assert (table.asked[1], table.reply) == ("confirm", "Shall I take back the last move?")
    assert table.say("no").asked == ("Ben", "offer")
    assert table.say("oh rewind that", "yes").asked == ("Ana", "offer")


def test_a_command_in_set_words_and_one_that_changes_nothing_are_not():
    table = Typed(play()).say("pass", "undo")
    assert table.asked == ("Ana", "offer")
    assert table.say("you are mumbling").reply.startswith("Louder.")


def test_a_need_is_confirmed_for_the_player_meant_and_not_the_one_spoken_to():
    table = Typed(play()).say("Ana, Cleo has a bad hip")
    assert table.reply == "Shall I give Cleo cards that can be done sitting down?"
    assert "Cleo stays seated." in table.say("yes").reply


def test_what_a_command_lacks_is_asked_for():
    table = Typed(play()).say("let Ben take longer")
    assert table.reply == "How many seconds for Ben?"
    assert "Ben gets 25 seconds." in table.say("twenty five").reply


def test_silence_does_not_confirm_what_may_have_been_overheard():
    table = played(play(), {1: [(0, "pass")], 2: [(0, "shall we rewind the film")]})
    assert said(table, "ask", "question")[:4] == ["offer", "offer", "confirm", "offer"]
    assert "Undone." not in said(table)


def test_a_request_that_cannot_be_met_is_declined_and_the_game_goes_on():
    table = Typed(play()).say("can you speak German?")
    assert table.reply.startswith("I can't do that yet.")
    assert table.reply.endswith("Ana, accept or pass?")


def test_thinking_aloud_and_table_talk_get_no_reply():
    table = played(play(), {1: [(0, "hmm, it's a tricky business"), (4, "the dog wants out")]})
    assert said(table)[-2:] == ["Ana, accept or pass?", "Ana, say accept or pass."]


def test_a_sentence_that_goes_on_from_an_answer_can_turn_it_into_a_question():
    table = played(play(), {1: [(0, "no"), (0, "no, what does a bonus do", True)]})
    assert said(table, "ask", "player")[:3] == ["Ana", "Ben", "Ana"]
    assert any(line.startswith("A bonus card adds") for line in said(table))


def test_a_partner_and_a_bonus_can_come_with_the_answer():
    assert "Ana and Cleo." in seated(cards=["handshakes"]).say("sure, with Cleo").reply
    assert "Bonus on." in seated(bonuses=1).say("sure, and I'm using my bonus").reply
    assert seated(bonuses=1).say("sure, I'm not using my bonus").asked == ("Ana", "bonus")


def test_an_early_answer_is_only_for_the_player_who_gave_it_and_only_once():
    assert seated(cards=["handshakes"]).say("sure, with Ana").asked == ("Ana", "partner")
    table = seated(cards=["handshakes"]).say("no, not with Cleo around", "accept")
    assert table.asked == ("Ben", "partner")
    table = seated(cards=["handshakes"]).say("sure, with Cleo", "undo")
    assert table.asked == ("Ana", "partner")


def test_an_answer_and_a_need_in_one_breath_both_count():
    table = greeted().say("Sarah, Tom and Lily", "Lily", "let's do ten, but twenty for Lily")
    assert table.reply == "10 seconds. Lily gets 20 seconds. A short game, or a full one?"


def test_each_miss_is_met_in_another_way():
    table, replies = seated(), []
    for _ in range(6):
        replies.append(table.say("florp").reply)
    assert replies[0] == "Sorry, I didn't catch that. Ana, say accept or pass."
    assert replies[1].endswith("Ana, will you try it? Just say yes or no.")
    apologies = [reply.partition(".")[0] for reply in replies]
    assert all(map(str.__ne__, apologies, apologies[1:]))


@pytest.mark.parametrize(
    ("before", "way", "answer"),
    [
        ((), "One name at a time.", "Ana"),
        (("Ana and Ben",), "Just say first, or second.", "second"),
        (("Ana and Ben", "first"), "Say just their colour: red or green.", "green"),
    ],
)
def test_the_simpler_way_works(before, way, answer):
    table = greeted(game=None).say(*before, "is it on?", "is it on?")
    assert way in table.reply
    assert "Sorry" not in table.say(answer).reply
    assert "Sorry" in table.say("is it on?").reply


def test_undo_calls_a_confirmation_off_and_the_command_again_confirms_it():
    table = Typed(play()).say("pass", "Cleo has a bad hip", "undo")
    assert (table.reply, table.asked) == (
        "We'll leave it as it is. Ben, accept or pass?",
        ("Ben", "offer"),
    )
    assert table.say("Cleo has a bad hip", "Cleo has a bad hip").reply.startswith(
        "Cleo stays seated."
    )
    assert table.asked == ("Ben", "offer")


def test_a_need_that_comes_with_an_accept_holds_for_that_attempt():
    table = seated().say("accept, give Ana twenty seconds")
    assert [go["seconds"] for go in table.all("go")] == [20]


def test_a_pass_names_no_partner_for_a_card_that_comes_back():
    table = seated(cards=["handshakes"]).say("no, Ben would do better with Cleo", "pass", "pass")
    assert table.asked == ("Ana", "partner")
