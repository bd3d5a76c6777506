"""What the table asks for is done, or it is told why not; and an undo leaves nothing behind."""

import pytest

from host.games.pawns import Needs
from host.speech import Attempt, Utterance
from host.store import learnt, own_decks, people
from host.talk.kinds import Wishes
from host.talk.script import Script
from host.talk.table import Fittings, Stop
from host.talk.ten_seconds.practice import Practice
from tests import test_four_pictures as trivia
from tests.rigging import ANIMALS, BOX, SEVEN_ANIMALS, Typed, greeted, resumed, seated
from tests.test_command_line import run

LESSON = Script("ten-seconds").lesson[0].say


def test_a_need_and_a_lesson_asked_for_in_the_middle_of_each_other_both_come():
    table = greeted(game=None).say("Rosa, Kit and Omar", "I'm blind", "teach me", "Rosa is blind")
    assert "Rosa gets cards that need no sight." in table.reply
    assert LESSON in table.say("ten seconds").reply
    assert people.needs("Rosa").without == ("sight",)


def test_a_lesson_asked_for_before_the_game_is_chosen_outlasts_other_changes():
    table = greeted(game=None).say("Rosa and Kit", "teach me")
    assert "as soon as you've picked a game" in table.reply
    assert LESSON in table.say("Kit is seven", "add Omar", "ten seconds").reply
    assert LESSON not in table.say("Kit").reply


def test_a_need_given_before_any_name_is_asked_about_after_them():
    table = greeted().say("I'm blind")
    assert table.asked[1] == "names"
    assert table.say("Rosa and Kit").reply.endswith("Which player can't see?")
    assert "Kit gets cards that need no sight." in table.say("Kit").reply


def test_a_command_whose_question_is_cut_short_by_another_is_taken_up_again():
    table = seated().say("I'm deaf", "Ben is seven")
    assert table.reply.endswith("Which player can't hear?")
    assert "Cleo won't be asked to judge by ear" in table.say("Cleo").reply
    assert "didn't finish" in table.say("rename Ben", "Cleo is seven").reply
    assert "didn't finish" in table.say("skip this card", "Ana is leaving").reply
    assert table.asked[1] != "referee"


@pytest.mark.parametrize("in_set_up", [True, False])
def test_undoing_a_need_and_a_new_name_leaves_both_names_as_they_were(in_set_up):
    people.remember("Omar", Needs(without=("standing",)))
    table = greeted().say("Ana and Kit") if in_set_up else seated("Ana", "Kit")
    table.say("Kit is a child", "Kit is called Omar")
    assert (people.needs("Omar").child, people.needs("Kit").child) == (True, None)
    table.say("undo")
    assert (people.needs("Omar"), people.needs("Kit").child) == (Needs(without=("standing",)), True)
    table.say("undo")
    assert (people.needs("Omar").child, people.needs("Kit").child) == (None, False)
    assert "Kit gets the usual cards" in table.say("what does green need").reply


@pytest.mark.parametrize("command", ["undo", "that doesn't count"])
def test_a_verdict_takes_its_word_back_from_its_own_theme_only(command):
    learnt.remember("pets", ["zorblat"])
    table = seated(cards=["themes-1"] * 2, task=ANIMALS, rolls=[2, 3])
    table.say("accept", f"{SEVEN_ANIMALS}, zorblat", "yes")
    assert set(learnt.terms()) == {"pets", "animals"}
    table.say(command)
    assert learnt.terms() == {"pets": ["zorblat"]}


def test_a_word_goes_with_its_verdict_however_far_back_that_is():
    table = seated(cards=["themes-1"] * 3, task=ANIMALS, rolls=[2, 3])
    table.say("accept", f"{SEVEN_ANIMALS}, zorblat", "yes", "accept", "dog", "undo")
    assert learnt.terms() == {"animals": ["zorblat"]}
    table.say("undo", "undo")
    assert learnt.terms() == {}


def test_in_practice_a_skipped_card_comes_back_and_scores_nothing():
    table = Typed(lambda table: Practice(table, Wishes(seed=5), Fittings()).run())
    card = table.reply.partition("For ")[2]
    assert "was skipped" in table.say("skip this card", "that counts").reply
    assert table.say("undo").reply == f"Undone. For {card}"
    assert "Your score is 0." in table.say("what's the score").reply


@pytest.mark.parametrize(
    ("wake", "call", "paused"),
    [
        (None, "hey host", True),
        (None, "Okay, host,", True),
        (None, "hello host", True),
        (None, "they host", False),
        ("hey Jeeves", "hey Jeeves", True),
        ("hey Jeeves", "okay host", False),
    ],
)
def test_every_wake_phrase_works_while_the_sand_runs(wake, call, paused):
    table = greeted(Fittings(wake=wake), players=("Ana", "Ben"), seed=119).say("accept")
    table.say(Attempt((Utterance.of_text(f"Peru, {call} pause"),)))
    assert (table.asked[1] == "paused") == paused


@pytest.mark.parametrize(
    "card", [c for c in BOX.cards if getattr(c, "pool", "")], ids=lambda c: c.id
)
def test_no_numbers_are_counted_down_after_numbers_that_must_be_kept_in_mind(card):
    table = seated("Ana", "Ben", cards=[card.id]).say("accept")
    in_numbers = BOX.pools[card.pool].hard[0].answer[0].isdigit()
    assert table.reply.endswith("Ready, steady, go!" if in_numbers else "Three, two, one, go!")


def test_those_who_reach_the_castle_are_told_of_together():
    table = trivia.asked("one", players=4, at=(0, 28, 9, 27)).say("5", "5", "5", "owl")
    assert "Cleo moves to 14. Ben and Dmitri reach the castle." in table.reply


@pytest.mark.parametrize("fault", ["newer", "unwritable"])
def test_needs_hold_for_the_run_though_they_cannot_be_stored(home, fault):
    home.mkdir()
    if fault == "newer":
        (home / "players.json").write_text('{"version": 2}')
    else:
        (home / "players.json.lock").mkdir()
    flags = ("--text", "--players", "Ana,Ben", "--needs", "Ana=blind", "--needs", "Ana=20s")
    _, prose, complaint = run(*flags, typed="what does Ana need\nBen is seven\n")
    assert "no sight.\nHost: Ana gets 20 seconds." in prose
    assert ("this run only" in complaint, "won't remember it" in prose) == (True, True)


def test_a_setting_or_a_forgetting_that_cannot_be_stored_is_told(home):
    learnt.remember("fruit", ["oca"])
    for name in ("settings", "terms"):
        (home / f"{name}.json.lock").unlink(missing_ok=True)
        (home / f"{name}.json.lock").mkdir()
    assert "won't remember it" in seated().say("faster").reply
    assert "couldn't forget oca" in seated().say("forget the word oca").reply


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["play", "four-pictures", "--seconds", "20"], "--seconds does nothing"),
        (["play", "--mix"], "--mix does nothing"),
        (["practice", "--track", "5"], "--track does nothing"),
    ],
)
def test_a_flag_that_does_nothing_is_told(flags, told):
    status, _, complaint = run(*flags, "--text")
    assert (status, told in complaint) == (0, True)


@pytest.mark.parametrize("fault", ["damaged", "removed"])
def test_a_game_that_has_lost_its_deck_says_so(home, fault):
    theme = {"name": "pasta", "scope": "open", "terms": "penne\nfusilli"}
    own_decks.add("camp", own_decks.OwnDeck(themes={"pasta": theme}))
    table = greeted(players=("Ana", "Ben"), decks=("camp",))
    assert "deck" not in table.reply
    table.say(Stop)
    file = home / "decks/camp-deck.json"
    file.write_text('{"them') if fault == "damaged" else file.unlink()
    told = resumed(home).reply
    assert "I can't open your deck camp" in told
    assert "no cards for Ten Seconds, so we use mine" in told
