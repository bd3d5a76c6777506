"""Four Pictures with the printed box."""

import pytest

from host.dialogue.table import TableConfig
from tests.support.typed_table import greeted, with_pads


def boxed(config=None, players=("Ana", "Ben", "Cleo"), **options):
    return greeted(config, game="four-pictures", players=players, has_box=True, **options)


@pytest.mark.parametrize(
    ("said", "ben", "cleo"),
    [
        ("everyone", 4, 2),
        ("we were right", 4, 2),
        ("Ben and Cleo", 4, 2),
        ("nobody was wrong", 4, 2),
        ("nobody", 0, 0),
        ("no one got it", 0, 0),
        ("we all got it wrong", 0, 0),
        ("Ben", 4, 0),
        ("only Cleo was right", 0, 2),
        ("everyone but Ben", 0, 2),
        ("nobody except Ben", 4, 0),
        ("Ben was wrong", 0, 2),
        ("Ben was wrong, Cleo was right", 0, 2),
        ("Ben was right but not Cleo", 4, 0),
        ("Ben was wrong but Cleo was right", 0, 2),
        ("Ben, I mean Cleo", 0, 2),
    ],
)
def test_those_who_were_right_move_by_their_wagers(said, ben, cleo):
    table = boxed().say("I rolled a three", "4", "2", said)
    assert table.positions == {"Ana": 3, "Ben": ben, "Cleo": cleo}
    assert (table.asked, table.all("card")) == (("Ben", "roll"), [])


def test_the_captain_cannot_be_right_and_coins_are_spent():
    table = boxed().say("3", "4", "2", "Ana")
    assert "Ana isn't in this one" in table.reply
    assert table.say("nobody", "1").options == ["1", "3", "4", "5"]


def test_a_result_is_undone_and_overruled():
    table = boxed().say("3", "4", "2", "Ben", "undo")
    assert (table.positions["Ben"], table.asked[1]) == (0, "result")
    assert table.say("Ben", "that counts").positions == {"Ana": 3, "Ben": 4, "Cleo": 2}


def test_the_castle_brings_the_final_challenge():
    table = boxed(track=8).say("move Ben forward eight")
    assert "Was Ben right?" in table.reply
    assert table.say("no").positions["Ben"] == 3
    assert table.say("6", "yes").all("end")[0]["winners"] == ["Ben"]


def test_a_round_by_pads_and_a_round_by_keys():
    table = boxed(with_pads()).tap("red", "3").tap("green", "4").tap("yellow", "2")
    table.tap("red", "some").tap("red", "no").tap("red", "yes")
    assert table.positions == {"Ana": 3, "Ben": 0, "Cleo": 2}
    table = boxed(TableConfig(single_keys=True)).press("3", "4", "2", "1")
    assert table.positions == {"Ana": 3, "Ben": 4, "Cleo": 2}
