"""Wagers in any order, and whose voice gives an answer."""

import pytest

from tests.support.voices import quiz


def wagered(kind="one"):
    return quiz(kind).hears("Ana", "Ben one, Cleo two, Dmitri three")


def test_wagers_come_in_any_order_and_are_said_back_by_name():
    table = quiz()
    assert table.listens_for == {"Ben", "Cleo", "Dmitri"}
    assert table.hears("Dmitri", "three").reply == "Dmitri, 3. Ben?"
    assert table.listens_for == {"Ben", "Cleo"}
    assert table.hears("Cleo", "five").reply == "Cleo, 5. Ben?"
    assert table.hears("Ben", "one").asked == ("Ben", "group")


def test_a_wager_out_of_turn_teaches_its_own_players_print():
    prints = quiz().hears("Cleo", "five").prints
    assert (prints["Ben"], prints["Cleo"]) == ({"Ben": 10}, {"Cleo": 11})


def test_a_wager_out_of_turn_stays_its_speakers_when_she_changes_her_mind():
    table = quiz().hears("Cleo", "five", final=False).goes_on("Cleo", "five, no, two")
    assert table.reply.endswith("Cleo, 2. Ben?")


def test_if_the_player_asked_is_unknown_a_bare_number_is_his():
    assert quiz(known=["Cleo", "Dmitri"]).hears("Cleo", "three").reply == "Ben, 3. Cleo?"


def test_a_number_from_someone_who_owes_no_wager_is_checked():
    table = quiz().hears("Ana", "three")
    assert table.reply == "I heard: 3. Is that right, Ben?"
    assert table.hears("Ana", "yes").reply == "Ben, 3. Cleo?"


@pytest.mark.parametrize(("voice", "reply"), [("Ben", "Ben, 2. Cleo?"), ("Cleo", "Cleo, 2. Ben?")])
def test_a_wager_given_during_a_check_is_simply_taken(voice, reply):
    assert quiz().hears("Ana", "three").hears(voice, "no, two").reply == reply


def test_wagers_with_names_are_taken_from_anyone_and_teach_nothing():
    table = wagered()
    assert table.asked == ("Ben", "group")
    assert all(sum(each.values()) == 10 for each in table.prints.values())


@pytest.mark.parametrize(
    ("voice", "mend", "reply"),
    [
        ("Cleo", "no, that was me", "Ben, 3. Cleo?"),
        ("Cleo", "that wasn't me", "Ben, 3. Cleo?"),
        ("Dmitri", "that was me", "Dmitri, 3. Ben?"),
        ("Ana", "that was for Dmitri", "Dmitri, 3. Ben?"),
    ],
)
def test_a_wager_that_went_to_the_wrong_player_is_mended_in_a_word(voice, mend, reply):
    table = quiz().hears("Cleo", "three").hears(voice, mend)
    assert (table.reply, table.prints["Cleo"]) == (reply, {"Cleo": 10})


def test_a_wager_in_turn_that_no_one_claims_is_asked_for_again():
    table = quiz().hears("Ben", "three").hears("Ben", "I didn't say that")
    assert (table.reply, table.asked) == ("Undone. Wager, Ben?", ("Ben", "wager"))


def test_after_an_undo_the_same_mistake_is_not_made_again():
    table = quiz().hears("Cleo", "three").hears("Cleo", "undo").hears("Cleo", "three")
    assert table.hears("Cleo", "yes").reply == "Ben, 3. Cleo?"


def test_my_wager_is_the_speakers_or_else_the_latest():
    assert (
        wagered().hears("Cleo", "change my wager").reply.endswith("Cleo still change their wager?")
    )
    assert "may Dmitri" in wagered().hears("Ana", "change my wager").reply


def test_anyone_may_give_the_groups_answer():
    table = wagered()
    assert table.listens_for == set()
    assert table.hears("Dmitri", "we say the owl").verdicts[0] == ("Ben", True)


def test_a_secret_answer_is_its_players_own():
    table = wagered("solo").hears("Cleo", "ready")
    assert table.hears("Cleo", "owl").reply == "I heard: owl. Is that right, Ben?"
    assert table.hears("Ben", "mosquito").asked == ("Cleo", "solo")
    assert table.hears("Ana", "Cleo owl, Dmitri bat").verdicts[:2] == [
        ("Ben", True),
        ("Cleo", False),
    ]
