"""All that can be said can be tapped."""

import re

import pytest

from host.dialogue.inputs import PadCommand
from host.games import registry
from host.language.menu import menu_for
from tests.support.ten_seconds import seated
from tests.support.typed_table import greeted, with_pads

SAME_AS = {
    "age": "child",
    "could-have-said": "last-answer",
    "head-count": "teams",
    "teams-of": "teams",
    "swap": "team-up",
    "last-count": "last-terms",
    "other-talk": "brief",
    "to-go": "where-am-i",
    "where-is": "where-is-everyone",
    "half-speed": "slower",
    "double-speed": "faster",
    "triple-speed": "faster",
}
NOT_COMMANDS = {"go-on", "define", "hint"}
"""The first is the button of a pause. The host only ever declines the others."""


def test_every_command_is_in_a_menu():
    games = registry.games()
    entries = [e for game in games for part in menu_for(game.prompts).values() for e in part]
    offered = {each.command for each in entries} | {each.off for each in entries if each.off}
    spoken = {SAME_AS.get(each.meaning, each.meaning) for each in games.phrasebook.commands()}
    assert offered == spoken - NOT_COMMANDS


@pytest.mark.parametrize("game", ["ten-seconds", "four-pictures"])
def test_every_question_in_the_menu_gets_a_reply_that_never_says_say(game):
    table = greeted(with_pads(), game=game, players=("Ana", "Ben", "Cleo"))
    asked = table.asked
    questions = [id_ for id_, item in table.menu("green").items() if item.is_question]
    assert len(questions) > 15
    for id_ in questions:
        reply = table.choose("green", id_).reply
        assert (id_, table.asked, len(reply) > 30) == (id_, asked, True)
        assert not re.search(r"(?<!we )(?<!I'll )\bsay\b", reply, re.IGNORECASE), reply


def test_a_question_about_me_is_about_the_pads_own_player():
    assert seated(config=with_pads()).choose("yellow", "where-am-i").reply.startswith("Cleo")


def test_what_changes_the_game_is_announced_with_who_did_it():
    table = seated(config=with_pads()).tap("red", "pass")
    assert table.menu("yellow")["undo"].label == "Undo the pass"
    assert table.choose("yellow", "undo").reply.startswith("Cleo tapped: Undo the pass.")
    assert table.asked == ("Ana", "offer")


def test_of_two_undos_at_the_same_instant_only_one_is_done():
    table = seated(config=with_pads()).tap("red", "pass").tap("green", "pass")
    table.say(table.command("red", "undo"), table.command("yellow", "undo"))
    assert table.asked == ("Ben", "offer")
    assert table.notices("yellow") == ["The game had moved on, so that tap did nothing."]


def test_an_undo_that_crosses_a_move_takes_nothing_back():
    table = seated(config=with_pads()).tap("red", "pass")
    undo = table.command("red", "undo")
    assert table.tap("green", "pass").say(undo).asked == ("Cleo", "offer")


def test_what_is_not_in_a_pads_menu_is_refused():
    table = seated(config=with_pads())
    assert not {"undo", "counts", "louder", "microphone"} & table.menu("red").keys()
    for item in ("undo", "louder", "no-such"):
        assert table.say(PadCommand("red", item, 1)).reply == ""
    assert len(table.notices("red")) == 3


def test_a_need_is_a_switch_for_the_pads_own_player():
    table = seated(config=with_pads()).choose("green", "own-without-speech")
    states = [table.menu(seat)["own-without-speech"].is_on for seat in ("red", "green")]
    assert states == [False, True]
    assert (
        table.choose("green", "own-without-speech").menu("green")["own-without-speech"].is_on
        is False
    )


def test_a_mistyped_name_can_be_mended():
    table = seated("Granpda", "Ben", config=with_pads()).choose("red", "own-rename", "Grandpa")
    assert table.asked == ("Grandpa", "offer")
    table.choose("red", "own-rename", "ben")
    assert (table.asked[0], len(table.notices("red"))) == ("Grandpa", 1)
