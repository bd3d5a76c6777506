"""Whole evenings from the pads, with nobody at the computer."""

import math
import random
import shutil

import pytest

from host.dialogue.inputs import Closed, PadText, SitDown, Tap
from host.dialogue.scene import CardShown, Prompted, RevealShown, SeatsShown, StandingsShown
from host.store.players import pads
from tests.support import ten_seconds
from tests.support.paths import SAMPLES
from tests.support.scripted_table import played, said
from tests.support.typed_table import greeted, hosting, resumed, with_pads

NEWCOMERS = ("Dmitri", "Yuki", "Tom", "Tim", "Oluwaseun")


def names(table):
    return list(table.shown(SeatsShown)[-1].seats.values())


def won():
    table = greeted(with_pads(), players=("Ana", "Ben"), track=8, seconds=12)
    while not table.all("end"):
        table.say(table.options[0] if table.options else "")
    return table


def test_alike_names_sit_down_together_and_go_by_their_colours():
    table = greeted(with_pads(), game=None).say(SitDown("Tim"), SitDown("Tom"))
    assert "Aloud, call them red and green." in table.reply
    assert table.tap("green", "that's everyone").asked[1] == "game"
    assert names(table) == ["Tim", "Tom"]


def test_a_pad_adds_a_player_who_has_no_phone():
    assert names(greeted(with_pads()).say(SitDown("Ana")).tap("red", "Gran")) == ["Ana", "Gran"]


def test_a_seat_that_is_taken_over_is_announced():
    table = ten_seconds.seated(config=with_pads()).say(SitDown("Ben", takes_over=True))
    assert table.reply == "Another phone has taken Ben's seat."


@pytest.mark.parametrize("tapped_after", [0.2, 60])
def test_no_tap_keeps_a_taken_seat_from_being_announced_once(tapped_after):
    def play(table):
        table.sends(SitDown("Ana", takes_over=True), 0.1)
        table.sends(SitDown("Ben", takes_over=True), 0.1)
        hosting(ten_seconds.game_of(), ten_seconds.rigged(()), config=with_pads())(table)

    lines = said(played(play, {1: [(tapped_after, ("red", "pass"))]}))
    assert [line for line in lines if "seat" in line] == [
        f"Another phone has taken {name}'s seat." for name in ("Ana", "Ben")
    ]
    assert "Passed to Ben." in lines


def test_a_win_shows_the_standings():
    table = won()
    first, second = table.shown(StandingsShown)[-1].places
    assert ([first.name], first.rank, second.rank) == (table.all("end")[0]["winners"], 1, 2)


def test_an_undo_that_leaves_the_game_won_brings_no_card_back():
    table = won().say(SitDown("Cleo"))
    shown = table.shown(CardShown)
    assert "Undone." in table.choose("green", "undo").reply
    assert table.shown(CardShown) == shown


def test_yes_comes_before_no_on_the_screen_as_on_the_pads():
    assert won().shown(Prompted)[-1].question.options == ("yes", "no")


def test_a_second_game_has_other_settings_and_whoever_came_after_the_win():
    table = won().say(SitDown("Cleo")).tap("green", "other settings")
    asked = []
    for label in ("Ten Seconds", "Cleo", "twenty", "short"):
        asked.append(table.asked[1])
        table.tap("yellow", label)
    assert asked == ["game", "youngest", "seconds", "length"]
    assert list(table.positions) == ["Ana", "Ben", "Cleo"]
    assert table.asked[0] == "Cleo"
    assert table.all("positions")[-1]["finish"] != 8


def test_after_a_win_the_host_waits_while_a_page_is_open_and_says_why_it_stops():
    def play(table):
        config = with_pads("red", "green", is_watched=lambda: table.now() < 200)
        ten_seconds.draw(game := ten_seconds.game_of(at=(21,)))
        ten_seconds.attempt(game, success=True)
        hosting(game, ten_seconds.rigged(()), config=config)(table)
        table.wait(math.inf)

    last = played(play, {})
    assert said(last)[-1] == "No screen or pad is open, so I'm stopping."
    assert 200 <= last.now() < 220


def test_a_reveal_that_a_kill_may_have_cut_is_shown_again(home):
    first = greeted(with_pads(), game="four-pictures", players=("Ana", "Ben"))
    while not first.verdicts:
        first.say(first.options[0])
    first.say(Closed())
    second = resumed(home, config=with_pads())
    assert second.shown(RevealShown) == first.shown(RevealShown)
    assert second.shown(CardShown)[-1] == first.shown(CardShown)[-1]


def test_version_1_of_the_pads_file_is_read(tmp_path):
    shutil.copy(SAMPLES / "pads-1.json", tmp_path / "pads.json")
    kept = pads.read(tmp_path)
    assert (kept.port, kept.code, list(kept.names.values())) == (8770, "40172", ["ana", ""])


def random_input(table, chance):
    """Mostly an answer, and now and then anything in a menu."""
    seats = list(table.shown(SeatsShown)[-1].seats)
    if len(seats) < 2 or chance.random() < 0.01:
        return SitDown(chance.choice(NEWCOMERS))
    if chance.random() < 0.15:
        menu = table.menu(seat := chance.choice(seats))
        if items := [each for each in menu if each != "stop"]:
            return table.command(seat, chance.choice(items), chance.choice(NEWCOMERS))
    assert table.pads, f"no pad can answer {table.asked}"
    seat, prompt = chance.choice(list(table.pads.items()))
    if prompt.text_label and (not prompt.buttons or chance.random() < 0.2):
        return PadText(seat, prompt.question_id, chance.choice(NEWCOMERS))
    return Tap(seat, prompt.question_id, chance.randrange(len(prompt.buttons)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["ten-seconds", "four-pictures"])
def test_whatever_is_tapped_some_pad_can_go_on_until_the_game_is_won(game, seed):
    table, chance = greeted(with_pads(), game=game, seed=seed, track=8), random.Random(seed)
    table.say(SitDown("Ana"))
    for _ in range(3000):
        if table.all("end"):
            break
        table.say(random_input(table, chance))
        assert table.shown(Prompted)[-1].question
    assert table.all("end")
