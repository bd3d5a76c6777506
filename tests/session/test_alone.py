"""One player, or two, with the host's rivals."""

import re

import pytest

from host.dialogue.scene import MenusShown
from scripts.bench.rivals import share_won
from tests.support.modes import GAMES, begun, play_out, told
from tests.support.typed_table import greeted, with_pads


@pytest.mark.parametrize("said", ["just me", "it's only me", "I'm on my own"])
def test_just_me_offers_rivals_or_practice(said):
    table = greeted().say(said, "Ana")
    assert table.options == ["rivals", "practice"]
    assert "Pixel, my hard rival, is green." in table.say("rivals", "a hard one").reply
    assert table.say("ten", "short").positions.keys() == {"Ana", "Pixel"}
    assert "youngest" not in [ask["question"] for ask in table.all("ask")]


def test_practice_is_reached_by_voice_with_the_needs_that_were_given_before_a_name():
    table = greeted(game=None).say("I'm blind", "just me", "Ana", "practise")
    assert "Ana gets cards that need no sight. Practice: 10 cards" in table.reply
    assert table.asked == ("Ana", "ready")


def test_the_same_is_reached_by_a_pad():
    table = greeted(with_pads(), game="four-pictures").say("Ana").tap("red", "that's everyone")
    table.tap("red", "rivals").tap("red", "easy").tap("red", "short")
    assert table.positions.keys() == {"Ana", "Pixel"}
    assert list(table.shown(MenusShown)[-1].menus) == ["red"]


def test_rivals_fill_out_a_table_of_two_and_one_undo_takes_them_off():
    table = greeted().say("Ana and Ben", "add two easy rivals")
    assert "Of my easy rivals, Pixel is yellow and Sprocket is blue." in table.reply
    assert table.options == ["Ana", "Ben"]
    assert "One of you begins" in table.say("Pixel").reply
    assert "Ana is red and Ben is green." in table.say("undo").reply
    assert "room for 4 more" in table.say("add five rivals").reply


def test_a_rival_is_not_given_a_players_name():
    assert "Pixel" not in greeted(players=("pixel",), rivals=5).positions


def test_rivals_change_level_during_a_game():
    table = begun("alone")
    assert "Pixel is now hard." in table.say("harder rivals").reply
    assert "as far as it goes" in table.say("harder rivals").reply
    assert "Pixel is now easy." in table.say("undo", "make Pixel easier").reply


def test_the_last_person_cannot_leave_the_rivals_to_it():
    assert "only my rivals" in begun("five-rivals").say("Ana is leaving").reply


@pytest.mark.parametrize("game", GAMES)
def test_no_one_is_asked_to_agree_to_a_lone_players_skip(game):
    table = begun("alone", game, seed=2)
    assert table.say("skip this card").reply.startswith("A new card.")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_a_rivals_turn_takes_two_sentences_at_most(game, seed):
    events = play_out(begun("alone", game, seed=seed)).events
    lines = (each.get("text") or "" if each["type"] != "ask" else "ASK" for each in events)
    text = " ".join(lines).partition(" wins! ")[0]
    starts = r"(?:Captain )?(?:Ana|Pixel) (?:rolls|lands)|Showdown for|Ana is on a Showdown"
    starts += "|The Final|A wrong answer"
    turns = [each for each in re.split(rf"(?={starts})", text) if "ASK" not in each]
    alone = [
        each for each in turns[1:-1] if "Pixel" in each and "Ana" not in each.partition(".")[2]
    ]
    assert alone
    # These are news for the whole table.
    cheers = r"What a comeback!|From way behind!|Back from nowhere!|[^.]*[cC]oins back\."
    assert max(len(re.findall(r"[.!?]", re.sub(cheers, "", each))) for each in alone) <= 2


def test_a_card_that_only_a_rival_held_is_not_read_out():
    table = play_out(begun("five-rivals", seed=3))
    assert len(table.all("card")) == sum(line.startswith("For ") for line in told(table))
    assert len(table.all("card")) < len(table.verdicts)


@pytest.mark.parametrize("game", GAMES)
def test_a_middling_player_wins_about_half_against_the_medium_rival(game):
    easy, medium, hard = (share_won(game, level, 80) for level in ("easy", "medium", "hard"))
    assert 0.38 <= medium <= 0.62
    assert easy - medium >= 0.15
    assert medium - hard >= 0.15


@pytest.mark.parametrize(
    ("lines", "pawns"),
    [
        (["Ana and two rivals", "hard"], 3),
        (["Ana against the computer", "rivals", "easy"], 2),
        (["Ana", "rivals", "medium"], 2),
        (["Just me, Ana", "three hard rivals"], 4),
    ],
)
def test_a_word_for_rivals_is_no_name(lines, pawns):
    table = greeted().say(*lines, "ten", "short")
    assert list(table.positions) == ["Ana", "Pixel", "Sprocket", "Widget"][:pawns]


def test_practice_takes_house_rules_and_then_sets_no_best():
    table = greeted(game="four-pictures").say("just me", "Ana", "practice")
    assert "Practice is with the cards of Ten Seconds." in table.reply
    assert "Easy cards" in table.say("make it easier").reply
    assert "best" not in play_out(table).reply
