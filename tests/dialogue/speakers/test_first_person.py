"""A command in the first person is about whoever gave it."""

from dataclasses import replace

import pytest

from host.language.en.first_person import is_about_self
from tests.support.classifier import labelling
from tests.support.ten_seconds import game_of, rigged
from tests.support.typed_table import hosting
from tests.support.voices import PLAYERS, Spoken, config, enrolled, keep, quiz, race


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("where am I", "Ben is on 9, with 15 to go. Ana, accept"),
        ("how far have I got to go", "Ben is on 9"),
        ("who is behind me", "Next behind Ben"),
        ("what colour am I", "Ben is green. Ana, accept"),
        ("how many have I got right", "Ben has got 0 of 0. Ana, accept"),
        ("how long have I got", "Ben gets 10 seconds."),
        ("I'm blind", "Ben gets cards that need no sight."),
        ("I can't stand up", "Ben stays seated."),
        ("I'm only seven", "Ben gets easier puzzles"),
        ("I need more time", "How many seconds for Ben?"),
        ("my nickname is Benji", "Ben is Benji too."),
        ("that's not my name", "What is green's name?"),
        ("I'm leaving", "Is Ben leaving the game?"),
        ("where is Cleo", "Cleo is on Start"),
        ("someone is leaving", "Who is leaving?"),
        ("someone can't speak", "Which player is that?"),
    ],
)
def test_i_am_whoever_spoke(command, reply):
    assert race(at=[0, 9]).hears("Ben", command).reply.startswith(reply)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("where am I", "Ana is on 2, with 22 to go. Ben is on 9 and Cleo is on Start."),
        ("I'm blind", "Which player can't see?"),
    ],
)
def test_in_an_unknown_voice_the_host_does_not_guess(command, reply):
    assert race(at=[0, 9]).hears("Gran", command).reply.startswith(reply)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("I have no eyesight", "Shall I give Ben cards that need no sight?"),
        ("I think she has no eyesight", "Which player can't see?"),
    ],
)
def test_a_sentence_is_about_its_speaker_only_in_the_first_person(text, reply):
    keep({name: name for name in PLAYERS})
    model = labelling({"eyesight": "without-sight"}).sentence_model
    table = Spoken(hosting(game_of(), rigged([]), config=replace(config(), sentence_model=model)))
    assert table.hears("Ben", text).reply == reply


@pytest.mark.parametrize(
    "text", ["my son can't see", "I think that's a child", "tell me the coins", "how did we do"]
)
def test_these_are_not_about_their_speaker(text):
    assert not is_about_self(text)


def test_how_many_did_i_get_is_about_my_own_attempt():
    table = race().hears("Ana", "accept").attempts(("Ana", "June May April March"))
    assert "no attempt" in table.hears("Ben", "how many did I get").reply
    assert "4 of 4 for Ana" in table.hears("Ana", "how many did I get").reply


def test_my_coins_are_those_of_whoever_asks():
    assert quiz().hears("Cleo", "my coins").reply.startswith("Cleo has 1, 2, 3, 4 and 5. Ben,")


def test_me_answers_who_is_youngest():
    table = enrolled().hears("Ana", "no").hears("Gran", "me")
    assert table.reply.startswith("I can't tell who that was")
    assert table.hears("Cleo", "me").reply.startswith("Cleo it is.")


def test_me_answers_which_player():
    table = race().hears("Ana", "someone is leaving").hears("Gran", "me")
    assert table.asked == (None, "player")
    assert table.hears("Cleo", "me").reply.startswith("Goodbye, Cleo.")
