"""The questions before a game."""

import pytest

from tests.support.typed_table import greeted


def test_set_up_asks_four_things_and_uses_the_answers():
    table = greeted().say("Ana, Ben and 李明", "green", "twenty", "a short one")
    assert [ask["question"] for ask in table.all("ask")[:4]] == [
        "names",
        "youngest",
        "seconds",
        "length",
    ]
    assert "First to space 12 wins. Ben begins." in table.reply
    assert list(table.positions) == ["Ana", "Ben", "李明"]
    while not table.all("go"):
        table.say(table.options[0])
    assert table.all("go")[0]["seconds"] == 20


def test_names_may_come_one_at_a_time():
    table = greeted().say("Ana")
    assert "Who else? Or say: just me." in table.reply
    assert table.say("that's everyone").options == ["rivals", "practice"]
    assert table.say("never mind", "Ben", "Cleo").asked == (None, "names")
    assert table.say("that's everyone").options == ["Ana", "Ben", "Cleo"]


def test_of_seven_players_who_want_no_teams_six_are_seated():
    table = greeted().say("Ana, Ben, Cleo, Dmitri, Eve, Farouk, Gus", "no")
    assert "six can play, and that leaves out Gus" in table.reply
    assert table.options == ["Ana", "Ben", "Cleo", "Dmitri", "Eve", "Farouk"]


@pytest.mark.parametrize(
    ("second", "warning"), [("Ana", "Two players are called"), ("Hannah", "sound alike")]
)
def test_names_that_clash_are_caught_and_a_colour_serves(second, warning):
    table = greeted().say(f"Anna and {second}".replace("Anna and Ana", "Ana and Ana"))
    assert warning in table.reply
    assert table.say("never mind").options[1] == "Green"


@pytest.mark.parametrize(
    "lines",
    [
        ["green is Kwame"],
        ["not Ben, Kwame"],
        ["change a name", "green", "K W A M E"],
        ["change Ben to Kwame"],
    ],
)
def test_a_wrong_name_can_be_corrected(lines):
    assert greeted().say("Ana and Ben", *lines).options == ["Ana", "Kwame"]


def test_undo_in_set_up_goes_back_one_question():
    table = greeted().say("Ana and Ben", "Ben")
    assert [table.say("undo").asked[1] for _ in range(2)] == ["youngest", "names"]


def test_a_speaker_who_gives_only_the_others_names_is_asked_for_their_own():
    table = greeted().say("Mum, me and Dad")
    assert table.asked == (None, "name")
    assert "Mum is red, Cleo is green and Dad is yellow" in table.say("Cleo").reply
