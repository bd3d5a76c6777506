"""Voices are learnt from play, never from the wrong person, and a stale print heals."""

import pytest

from tests.support.voices import on_disk, race, sitting

MONTHS = "June May April March"
TEN = 10


def test_a_voice_is_learnt_from_its_answers_and_its_attempts():
    table = race(()).hears("Ana", "I'll take it").attempts(("Ana", MONTHS))
    assert table.prints == {"Ana": {"Ana": 7}}
    assert table.all("heard")[0]["speaker"] is None
    assert table.hears("Ana", "where am I").all("heard")[-1]["speaker"] == "Ana"


def test_an_interim_result_and_its_final_are_learnt_once():
    table = race(()).hears("Ana", "I'll pass", final=False).goes_on("Ana", "I'll pass")
    assert table.prints == {"Ana": {"Ana": 2}}


def test_nothing_is_learnt_from_speech_that_is_revised():
    table = race(()).hears("Ben", "no", final=False).goes_on("Ben", "no she never did")
    assert (table.asked, table.prints) == (("Ana", "offer"), {})


def test_nothing_is_learnt_from_an_answer_that_is_undone():
    table = race(()).hears("Ana", "I'll pass").hears("Gran", "pass it on").hears("Ben", "undo")
    assert table.prints == {"Ana": {"Ana": 2}}


def test_nothing_is_learnt_from_commands_and_table_talk():
    assert race(()).hears("Ben", "where is everyone").hears("Ben", "nice cake").prints == {}


def test_a_known_parent_who_answers_for_a_child_is_not_learnt_as_the_child():
    assert "Ana" not in race(["Ben"]).hears("Ben", "I'll pass").prints
    assert race().hears("Ben", "pass").hears("Ben", "yes").prints["Ana"] == {"Ana": TEN}


def test_a_visitors_answer_that_the_player_confirms_leaves_her_print_alone():
    assert race().hears("Gran", "pass").hears("Ana", "yes").prints["Ana"] == {"Ana": TEN}


def test_words_that_another_calls_out_in_an_attempt_are_not_learnt():
    table = race(["Ben"]).say("accept").attempts(("Ben", "June May"), ("Ana", "April March"))
    assert table.prints["Ana"] == {"Ana": 2}


def test_a_print_from_another_day_is_checked_once_and_then_begun_anew():
    far = "Ana, far off"
    table = race(rolls=[2, 3]).hears(far, "I'll take it").hears(far, "yes").attempts((far, MONTHS))
    assert table.prints["Ana"] == {far: 7}
    table.hears("Ben", "pass").hears("Cleo", "pass").hears(far, "pass")
    assert (table.questions.count("check"), table.prints["Ana"]) == (1, {far: 8})


def test_a_print_that_matched_today_outlasts_one_answer_in_a_strange_voice_but_not_two():
    table = race(rolls=[2, 3, 4]).hears("Ana", "accept").attempts(("Ana", MONTHS))
    table.say("pass", "pass").hears("Gran", "pass").hears("Gran", "yes")
    assert table.prints["Ana"] == {"Ana": 15, "Gran": 1}
    table.attempts(("Ben", MONTHS)).say("pass").hears("Gran", "I'll pass").hears("Gran", "yes")
    assert table.prints["Ana"] == {"Gran": 2}


def test_undo_brings_back_a_print_that_was_begun_anew():
    table = race().hears("Gran", "pass").hears("Gran", "yes")
    assert table.prints["Ana"] == {"Gran": 1}
    assert table.hears("Ana", "undo").prints["Ana"] == {"Ana": TEN}


def test_a_print_that_an_attempt_does_not_bear_out_is_dropped():
    table = race({"Ana": "Gran"}).say("accept").attempts(("Ana", MONTHS))
    assert "Ana" not in table.prints


def test_a_winner_who_sounds_like_another_player_gets_a_print_so_neither_is_mistaken():
    table = race({"Ben": "Ana"}).say("accept").attempts(("Ana", f"um {MONTHS}"))
    assert table.hears("Ana", "where am I").all("heard")[-1]["speaker"] is None


def test_a_print_follows_its_player_through_a_change_of_name_and_back():
    table = race().say("Ana is called Kwame")
    assert (table.prints["Kwame"], table.listens_for) == ({"Ana": TEN}, {"Kwame"})
    assert set(on_disk()) == {"kwame", "ben", "cleo"}
    assert table.say("undo").prints["Ana"] == {"Ana": TEN}
    assert set(on_disk()) == {"ana", "ben", "cleo"}


def test_a_player_who_is_renamed_to_a_kept_name_gets_that_print():
    table = race({"Kwame": "Ana"}).say("Ana is called Kwame")
    assert table.prints == {"Kwame": {"Ana": TEN}}
    assert (table.say("undo").prints, set(on_disk())) == ({}, {"kwame"})


@pytest.mark.parametrize("back", ["undo", "add Cleo"])
def test_a_player_who_leaves_is_known_again_on_coming_back(back):
    table = race().say("Cleo is leaving")
    assert set(table.prints) == {"Ana", "Ben"}
    assert table.say(back).prints["Cleo"] == {"Cleo": TEN}


def test_whoever_takes_a_seat_that_was_left_is_learnt_from_play():
    table = race(rolls=[4]).say("Cleo is leaving", "add Dmitri", "pass", "pass")
    assert (table.asked, set(table.prints)) == (("Dmitri", "offer"), {"Ana", "Ben"})
    assert table.hears("Dmitri", "I'll pass").prints["Dmitri"] == {"Dmitri": 2}


def test_with_the_players_given_nothing_is_asked_and_nothing_is_stored(home):
    table = sitting(players=("Ana", "Ben")).hears("Ana", "I'll pass")
    assert table.prints == {"Ana": {"Ana": 2}}
    assert table.say("stop the game", "yes").questions[0] == "offer"
    assert {"voice", "keep-voices"}.isdisjoint(table.questions)
    assert not list(home.glob("voices*"))
