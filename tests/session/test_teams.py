"""Up to thirty people on six pawns."""

from collections import Counter
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.dialogue.inputs import SitDown
from host.dialogue.scene import SeatsShown, StatusShown
from host.engine.pawns import Person
from host.engine.teams import split
from host.store.players import people
from tests.support.modes import CLASS, GAMES, TEAMS, begun, play_out
from tests.support.ten_seconds import seated
from tests.support.typed_table import greeted, with_pads


def teams(table):
    shown = table.shown(SeatsShown)[-1]
    return {name: set(shown.teams.get(colour, [name])) for colour, name in shown.seats.items()}


@given(st.lists(st.booleans(), min_size=7, max_size=30), st.integers(2, 6), st.integers())
def test_a_split_is_even_in_size_and_in_children(children, count, seed):
    everyone = [Person(name=n, child=child) for n, child in zip(CLASS, children, strict=False)]
    made = split(everyone, count, seed)
    assert Counter(each for team in made for each in team) == Counter(everyone)
    for sizes in (list(map(len, made)), [sum(each.child for each in team) for team in made]):
        assert max(sizes) - min(sizes) <= 1


def test_a_seventh_name_gets_the_offer_of_teams_and_a_class_is_split():
    table = greeted().say(", ".join(CLASS[:7]))
    assert "Shall we play in teams?" in table.reply
    assert "That makes 12." in table.say("yes", ", ".join(CLASS[7:12])).reply
    assert table.say("that's everyone").options == list("23456")
    assert sorted(map(len, teams(table.say("three teams")).values())) == [4, 4, 4]
    assert set().union(*teams(table).values()) == set(CLASS[:12])
    lenas = next(name for name, own in teams(table).items() if "Lena" in own)
    assert f"{lenas} begins" in table.say("Lena", "ten", "short").reply


def test_the_thirty_first_is_told_that_the_table_is_full():
    table = greeted().say(", ".join(CLASS[:29]), "yes", "Declan and Zoltan")
    assert "30 people can play at most" in table.reply
    assert table.say("Declan").asked == (None, "team-count")
    assert "30 people" in table.say("6", "add Zoltan").reply


def test_teams_are_asked_for_changed_and_undone_by_voice():
    table = greeted().say("let's play in two teams", "Ana, Ben, Cleo and Dmitri", "no one else")
    first = teams(table)
    assert list(map(len, first.values())) == [2, 2]
    opponent = next(min(own) for own in first.values() if "Ana" not in own)
    moved = teams(table.say(f"put Ana with {opponent}"))
    assert [own >= {"Ana", opponent} for own in moved.values() if len(own) == 3] == [True]
    assert teams(table.say("undo")) == first
    assert teams(table.say("no teams")) == {name: {name} for name in CLASS[:4]}


def test_a_team_is_renamed_and_so_is_a_member():
    table = begun("teams").say("Owls is called Zorros", "Ben is called Benedikt")
    assert teams(table)["Zorros"] == {"Ana", "Benedikt", "Cleo"}
    assert teams(table.say("undo", "undo")) == {name: set(own) for name, own in TEAMS.items()}


@pytest.mark.parametrize("game", GAMES)
def test_pawns_are_teams_and_members_are_asked_in_turn(game):
    table = play_out(begun("teams", game, track=40))
    assert table.positions.keys() == TEAMS.keys() >= set(table.all("end")[0]["winners"])
    assert {ask["player"] for ask in table.all("ask")} == {None, *CLASS[:5]}
    if game == "four-pictures":
        owls = [ask["player"] for ask in table.all("ask") if ask["player"] in TEAMS["Owls"]]
        assert [name for name, _ in groupby(owls)][:4] == ["Ana", "Ben", "Cleo", "Ana"]


def test_a_need_stays_with_the_person():
    table = begun("teams", track=60).say("give Ben 25 seconds")
    assert (people.needs("Ben").seconds, people.needs("Ana").seconds) == (25, None)
    seconds = {(go["player"], go["seconds"]) for go in play_out(table).all("go")}
    assert {("Ben", 25), ("Ana", 10), ("Cleo", 10)} <= seconds


def test_the_host_asks_which_member_is_meant():
    table = begun("teams", config=with_pads()).choose("green", "own-without-sight")
    assert table.options == ["Dmitri", "Eve", "never mind"]
    assert "Eve gets cards that need no sight" in table.tap("green", "Eve").reply


def test_a_member_leaves_and_the_pawn_stays():
    table = begun("teams", seed=119).say("Ana is leaving")
    assert (teams(table)["Owls"], table.asked[0]) == ({"Ben", "Cleo"}, "Ben")
    assert table.say("undo").asked[0] == "Ana"


def test_a_latecomer_joins_the_smallest_team_by_voice_or_by_pad():
    table = begun("teams", config=with_pads()).say("add Farid", SitDown("Gus"), SitDown("Eve"))
    assert sorted(map(len, teams(table).values())) == [3, 4]
    assert "Eve is on a pad." in table.reply


def test_a_seventh_player_in_a_game_is_offered_a_share_of_the_hindmost_pawn():
    table = seated(*CLASS[:6], at=[3, 3, 0, 3, 3, 3]).say("add Gus", "yes")
    assert teams(table)["Thunder"] == {"Cleo", "Gus"}


def test_the_screen_shows_who_is_up_and_the_teams_pads_answer_for_them():
    table = begun("teams", config=with_pads(), seed=119)
    assert table.shown(StatusShown)[-1].statuses["green"].role == "Dmitri is up"
    assert table.tap("red", "pass").asked == ("Dmitri", "offer")


def test_undo_takes_back_only_the_last_names():
    table = greeted().say("two teams", "Ana, Ben, Cleo, Dmitri", "Eve, Farid, Gus", "undo")
    assert table.reply.startswith("Undone. That makes 4.")
    assert sorted(map(len, teams(table.say("Eve", "that's everyone")).values())) == [2, 3]


@pytest.mark.parametrize(("said", "sizes"), [("three teams", [2, 3, 3]), ("in pairs", [2] * 4)])
def test_the_offer_of_teams_is_answered_with_how_many_and_no_name_is_lost(said, sizes):
    table = greeted().say(", ".join(CLASS[:7]), said, "Hana", "that's everyone")
    assert sorted(map(len, teams(table).values())) == sizes


def test_a_head_count_keeps_the_host_asking_for_names():
    table = greeted().say("there are twelve of us", "Ana, Ben, Cleo", "Dmitri and Eve")
    assert (table.asked[1], "That makes 5." in table.reply) == ("names", True)


def test_teams_are_named_in_one_breath_and_two_people_swap():
    table = greeted().say("Ana and Ben against Cleo and Dmitri")
    assert list(teams(table).values()) == [{"Ana", "Ben"}, {"Cleo", "Dmitri"}]
    assert list(teams(table.say("swap Ben and Cleo")).values()) == [
        {"Ana", "Cleo"},
        {"Ben", "Dmitri"},
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ("rename Foxes to the badgers",),
        ("call our team the badgers", "Foxes"),
        ("change a name", "green", "Foxes", "badgers"),
    ],
)
def test_a_team_takes_an_everyday_word_for_its_name(lines):
    assert list(begun("teams", seed=119).say(*lines).positions) == ["Owls", "Badgers"]


def test_a_latecomer_may_choose_a_team():
    assert "Zoltan" in teams(begun("teams", seed=119).say("add Zoltan to the Owls"))["Owls"]


def test_teams_and_the_game_are_chosen_when_another_is_offered():
    table = play_out(greeted(players=CLASS[:4], track=3))
    assert "Teams are made before a game" in greeted(players=CLASS[:4]).say("two teams").reply
    assert len(teams(table.say("two teams"))) == 2
    play_out(table.say("Ten Seconds"))
    assert "first captain" in table.say("let's play Four Pictures").reply
