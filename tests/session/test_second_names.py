"""Names as families give them, and players' second names."""

import shutil

from host.store.players import people
from tests.support.paths import SAMPLES
from tests.support.ten_seconds import seated
from tests.support.typed_table import greeted


def test_a_family_introduces_itself_in_one_breath():
    line = "ok so there's me, I'm Sarah, and Tom, and Lily who's seven, and Grandpa Joe"
    table = greeted().say(line)
    assert table.options == ["Sarah", "Tom", "Lily", "Grandpa Joe"]
    assert "Lily gets easier puzzles" in table.reply


def test_a_second_name_names_its_player_until_it_is_forgotten():
    table = seated().say("Ben is also called Daddy")
    assert table.reply.startswith("Ben is Daddy too.")
    assert seated().say("where is Daddy").reply.startswith("Ben is on Start")
    assert (
        seated(cards=["handshakes"])
        .say("yes", "I'll go with Dad today")
        .reply.startswith("Ana and Ben")
    )
    table.say("forget the name Daddy")
    assert table.say("where is Daddy").reply.startswith("Sorry")


def test_a_second_name_is_one_players_alone():
    table = seated().say("Ben is also called Daddy", "Cleo is also called Daddy")
    assert table.say("where is Daddy").reply.startswith("Cleo")
    assert "Ana" in table.say("Cleo is also called Ana").reply
    assert table.say("where is Ana").reply.startswith("Ana")


def test_second_names_of_version_1_open(home):
    home.mkdir()
    shutil.copy(SAMPLES / "nicknames-1.json", home / "nicknames.json")
    assert seated("Tom", "Sarah").say("where is Mummy").reply.startswith("Sarah")


def test_a_second_name_that_cannot_be_stored_holds_for_now(home):
    home.mkdir()
    (home / "nicknames.json").write_text("{damaged")
    table = seated().say("Ben is also called Daddy")
    assert "couldn't store" in table.reply
    assert table.say("where is Daddy").reply.startswith("Ben")
    assert (home / "nicknames.json").read_text() == "{damaged"


def test_everyone_can_be_made_a_child():
    table, names = seated().say("they are all eight"), ("Ana", "Ben", "Cleo")
    assert table.reply.startswith("Everyone gets easier puzzles")
    assert [people.needs(name).child for name in names] == [True] * 3
    table.say("undo")
    assert [people.needs(name).child for name in names] == [False] * 3


def test_an_age_given_before_the_names_is_kept():
    assert "easier puzzles and" not in greeted().say("we are all forty", "Ana and Ben").reply
