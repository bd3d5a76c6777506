"""The flags for rivals, teams and the box, `tablehost scores`, and what released scripts expect."""

import json

import pytest

from host.cli.arguments import parse
from host.cli.options import game_options
from tests.support.messages import refused
from tests.support.modes import CLASS, play_out
from tests.support.paths import SAMPLES
from tests.support.program import COMMAND, play_to_the_end, run
from tests.support.released import digest_of
from tests.support.typed_table import greeted

RELEASED = json.loads((SAMPLES / "released-games.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players Ana", "add --rivals 1"),
        (f"--players {','.join(CLASS[:7])}", "--split 2"),
        (f"--players {','.join(CLASS)},Zoltan --split 3", "30 people"),
        ("--players Ana,Ben --split 2", "too few for 2 teams"),
        ("--players Ana --rivals 6", "from 1 to 5"),
        ("--players Ana,Ben --rivals 5", "room for 4 more"),
        ("--rival-level hard", "Give --rivals"),
        ("--team Owls", "Owls=Ana,Ben"),
        ("--team =Ana", "Owls=Ana,Ben"),
        ("--team Owls=Ana,Ben", "2 to 6 teams, not 1"),
        ("--team Owls=Ana --team Foxes=ana", "Two players are called"),
        ("--team Owls=Ana --team Owls=Ben", "Two players are called"),
        (
            "--team Owls=Ana --team Foxes=Ben --players Cleo,Eve",
            "--team cannot be given with --players",
        ),
        ("--box --rivals 1", "--box cannot be given with --rivals"),
        ("--as-last-time --no-sums", "cannot be given with --no-sums"),
        ("--team Owls=Ana --team Foxes=Ben --needs Cleo=blind", "Cleo"),
    ],
)
def test_flags_that_make_no_table_are_refused_with_the_way_out(flags, cause):
    with refused(cause):
        game_options(parse(["play", *flags.split()]))


def test_finished_games_are_listed_the_oldest_first_and_can_be_forgotten():
    assert json.loads(run("scores", "--json")[1]) == {"games": []}
    games = []
    for game, who in (
        ("ten-seconds", "--players Ana --rivals 2"),
        ("four-pictures", "--team Owls=Ana,Ben --team Foxes=Cleo --needs Ben=child"),
    ):
        events = play_to_the_end(
            [*COMMAND, "play", game, "--text", "--track=6", "--seed=1", *who.split()]
        )
        last = {event["type"]: event for event in events}
        positions, winners = last["positions"]["positions"], last["end"]["winners"]
        games.append(
            {"game": game, "players": list(positions), "winners": winners, "positions": positions}
        )
    assert [each["players"] for each in games] == [["Ana", "Pixel", "Sprocket"], ["Owls", "Foxes"]]
    assert json.loads(run("scores", "--json")[1]) == {"games": games}
    assert "Cleo has won" in run("scores")[1]
    assert run("scores", "--forget", "cleo")[0] == 0
    assert "Cleo" not in run("scores")[1]
    assert run("scores", "--forget", "Cleo")[0] == 2
    assert run("scores", "--forget-all")[0] == 0
    assert run("scores")[1] == "No game has been finished yet.\n"


@pytest.mark.parametrize("released", RELEASED, ids=lambda each: f"{each['game']}-{each['seed']}")
def test_a_seeded_game_deals_and_asks_as_the_first_release_did(released):
    table = greeted(
        game=released["game"], players=tuple(released["players"]), seed=released["seed"], track=12
    )
    assert digest_of(play_out(table).events) == released["steps"]
