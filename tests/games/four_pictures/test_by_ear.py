"""Spoken wagers and picks, and the talk around them."""

import pytest

from host.games.four_pictures.host import Host
from host.hearing.recognisers.whisper.priors import PRIORS
from host.hearing.utterance import Hypothesis, Utterance, Word
from tests.support import four_pictures
from tests.support.classifier import labelling
from tests.support.scripted_table import played, said
from tests.support.typed_table import hosting


def quiz(kind, script):
    play = hosting(
        four_pictures.game_of(),
        four_pictures.dealer(four_pictures.ROLL[kind]),
        Host,
        "four-pictures",
    )
    return played(play, {1: [(0, "green one, yellow two")], **script})


def test_spoken_wagers_are_said_back():
    assert {"Ben, 1.", "Cleo, 2."} <= set(said(quiz("one", {})))


def test_13_a_final_answer_is_taken_at_once_and_the_argument_before_it_is_not():
    argument = [
        (0, "the bat"),
        (1.5, "no it can't be the bat"),
        (4, "owl or hedgehog"),
        (7, "we say the hedgehog"),
    ]
    table = quiz("one", {2: argument})
    assert [line for line in said(table) if line.startswith(("You say", "I heard"))] == [
        "You say: hedgehog."
    ]


def test_13_a_bare_pick_is_said_back_and_stands_after_three_seconds():
    table = quiz("one", {2: [(0, "the owl")]})
    assert "I heard owl." in said(table)
    assert said(table, "verdict", "t")[0] - said(table, "ask", "t")[2] >= 3


@pytest.mark.parametrize("objection", ["no", "hang on that isn't right at all, is it, though"])
def test_13_an_objection_keeps_a_bare_pick_from_standing(objection):
    assert not said(quiz("one", {2: [(0, "the owl")], 3: [(2, objection)]}), "verdict")


def test_the_wrong_number_of_picks_gets_a_short_correction():
    assert "I need exactly 2. What do you say?" in said(quiz("two", {2: [(0, "we say the owl")]}))


def test_secrets_are_fixed_on_fingers_before_the_roll_is_called():
    table = quiz("solo", {2: [(0, "ready")], 3: [(0, "green four, yellow owl")]})
    assert said(table, "ask", "question")[:3] == ["wager", "ready", "solo"]
    assert "Three, two, one, show!" in said(table)
    assert said(table, "verdict", "success")[:2] == [True, False]


def test_a_faint_reading_cannot_turn_a_suggestion_into_the_final_answer():
    readings = [("We say the owl.", -5.0), ("Should we say the owl?", -0.1)]
    hypotheses = tuple(
        Hypothesis(tuple(map(Word, text.split())), 0.5, fit, PRIORS) for text, fit in readings
    )
    assert not said(quiz("one", {2: [(0, Utterance(hypotheses, 40, 41))]}), "verdict")
    assert said(quiz("one", {2: [(0, Utterance(hypotheses[:1], 40, 41))]}), "verdict")


@pytest.mark.parametrize(("more", "success"), [([], False), ([(1, "we say the owl")], True)])
def test_an_okay_to_what_was_said_back_waits_for_what_follows_it(more, success):
    table = quiz("one", {2: [(0, "the bat")], 3: [(0, "okay"), *more]})
    assert said(table, "verdict", "success")[0] == success


def test_we_say_with_a_word_that_is_no_picture_is_asked_about():
    play = hosting(
        four_pictures.game_of(),
        four_pictures.dealer(1),
        Host,
        "four-pictures",
        labelling({"we say": "picture.choice"}),
    )
    table = played(play, {1: [(0, "green one, yellow two")], 2: [(0, "we say the florp")]})
    assert "I need exactly 1. What do you say?" in said(table)
