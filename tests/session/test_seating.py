"""Players and pads that join and leave."""

from host.dialogue.inputs import SitDown
from tests.support.ten_seconds import seated
from tests.support.typed_table import greeted


def test_a_player_joins_on_start_with_a_free_colour():
    table = seated().say("Ben is leaving", "add a player", "Dmitri")
    assert "You are green" in table.reply
    assert table.positions == {"Ana": 2, "Cleo": 0, "Dmitri": 0}


def test_whoever_leaves_hands_on_what_they_held():
    assert "Ben rolls" in seated().say("Ana is leaving").reply
    assert seated().say("pass", "Ben is leaving").asked == ("Cleo", "offer")
    table = seated("Ana", "Ben", "Cleo", "Dmitri", cards=["handshakes"])
    assert table.say("accept", "Ben", "Ben is leaving").options == ["Cleo", "Dmitri"]


def test_the_table_keeps_two_to_six_pawns():
    assert "needs 2 players" in seated("Ana", "Ben").say("Ben is leaving").reply
    assert len(seated(*"ABCDEF").say("add a player", "Gus", "yes").positions) == 6


def test_a_pad_that_sits_down_is_announced_and_after_the_horn_if_need_be():
    assert seated().say(SitDown("Ben")).reply == "Ben is on a pad."
    table = seated(rolls=[2, 3]).say("accept", SitDown("Zeb"))
    assert (table.reply, table.verdicts) == ("", [])
    assert "Welcome, Zeb" in table.say("June, May, April, March").reply
    assert table.verdicts == [("Ana", True)]


def test_a_change_of_seats_does_not_end_a_pause():
    table = seated().say("accept", "pause", "give Ana twenty seconds").say(SitDown("Zeb"))
    assert (table.asked[1], len(table.all("go"))) == ("paused", 1)
    assert table.say("go on").all("go")[-1]["seconds"] == 20


def test_a_newcomer_joins_from_a_pad():
    table = greeted().say(SitDown("Ana")).say(SitDown("Stop the game"))
    assert table.options == ["Ana", "Stop the game"]
