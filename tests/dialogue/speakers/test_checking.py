"""An answer is taken from the player who was asked, and checked if it is in another voice."""

from dataclasses import replace

import pytest

from host.dialogue.inputs import Key
from host.hearing.utterance import Utterance
from scripts.bench.scripted import ScriptedTable
from tests.support.scripted_table import said
from tests.support.ten_seconds import game_of, rigged
from tests.support.typed_table import hosting
from tests.support.voices import PLAYERS, config, keep, race

CHECK = "I heard: pass. Is that right, Ana?"


def test_the_player_who_was_asked_is_listened_for_and_simply_taken():
    table = race()
    assert (table.listens_for, set(table.prints)) == ({"Ana"}, set(PLAYERS))
    assert table.hears("Ana", "pass").asked == ("Ben", "offer")
    assert table.listens_for == {"Ben"}
    assert [heard["speaker"] for heard in table.all("heard")] == ["Ana"]


@pytest.mark.parametrize("other", ["Ben", "Gran"])
@pytest.mark.parametrize("agrees", ["Ana", "Ben", "Gran"])
def test_an_answer_in_another_voice_is_checked_and_anyone_may_confirm_it(other, agrees):
    table = race().hears(other, "I'll pass")
    assert (table.reply, table.asked, table.options) == (CHECK, ("Ana", "check"), ["yes", "no"])
    assert table.hears(agrees, "yeah").reply.startswith("Passed to Ben.")


@pytest.mark.parametrize("yes", ["yes", Key("y")])
def test_a_check_can_be_confirmed_at_the_keyboard(yes):
    assert race().hears("Ben", "pass").say(yes).asked == ("Ben", "offer")


def test_a_check_can_be_confirmed_on_the_players_pad():
    table = race().hears("Ben", "pass").tap("red", "yes")
    assert (table.asked, table.all("heard")[-1]["speaker"]) == (("Ben", "offer"), "Ana")


def test_to_say_it_again_confirms_it():
    assert race().hears("Ben", "pass").hears("Ben", "pass").asked == ("Ben", "offer")


@pytest.mark.parametrize("no", ["no", "that wasn't me", "undo"])
def test_a_no_goes_back_to_the_question(no):
    table = race().hears("Ben", "pass").hears("Ana", no)
    assert (table.reply, table.asked) == ("Ana, accept or pass?", ("Ana", "offer"))


def test_silence_goes_back_to_the_question_without_a_word():
    table = race().hears("Ben", "pass").waits(9)
    assert (table.reply, table.asked) == ("", ("Ana", "offer"))
    assert table.hears("Ana", "yes").reply.startswith("Ana takes it.")


@pytest.mark.parametrize("own", ["accept", "no, I'll take it"])
def test_the_players_own_answer_meanwhile_is_simply_taken(own):
    assert race().hears("Ben", "pass").hears("Ana", own).reply.startswith("Ana takes it.")


def test_a_yes_that_was_on_its_way_answers_the_question_and_not_the_check():
    table = race().hears("Ben", "no")
    assert table.hears("Ana", "yes", start=table.last.start).reply.startswith("Ana takes it.")


def test_more_talk_that_was_on_its_way_confirms_nothing():
    table = race().hears("Ben", "no")
    assert table.hears("Cleo", "yeah", start=table.last.start).asked == ("Ana", "check")


def test_a_command_calls_the_check_off():
    table = race().hears("Ben", "pass").hears("Ana", "whose turn is it")
    assert table.asked == ("Ana", "offer")
    assert table.hears("Ana", "yes").reply.startswith("Ana takes it.")


def test_an_interim_result_in_another_voice_waits_for_its_end():
    table = race().hears("Ben", "yeah", final=False)
    assert table.goes_on("Ben", "yeah so I told her that").questions == ["offer"]
    assert table.hears("Ben", "pass", final=False).goes_on("Ben", "pass").reply == CHECK
    assert len(table.all("heard")) == 2


def test_a_voice_that_turns_out_to_be_the_players_own_needs_no_check():
    table = race().hears("Gran", "pass", final=False).goes_on("Ana", "pass")
    assert (table.asked, table.questions) == (("Ben", "offer"), ["offer", "offer"])


def test_a_table_that_says_yeah_all_the_time_is_seldom_checked():
    table = race()
    for _ in range(12):
        table.hears("Ben", "yeah")
        table.waits(9 if table.asked[1] == "check" else 3)
    assert (table.questions.count("check"), table.asked) == (3, ("Ana", "offer"))


def test_meanwhile_a_plain_answer_or_a_call_is_still_checked():
    for text in ("pass", "hey host, no"):
        table = race().hears("Ben", "yeah").waits(9)
        assert table.hears("Ben", "no").reply == ""
        assert table.hears("Ben", text).reply == CHECK


def test_talk_over_the_host_does_not_cut_it_short():
    keep({name: name for name in PLAYERS})
    table = ScriptedTable()
    talk = replace(Utterance.of_text("pass"), typed=False, speaker="Ben", is_other=True)
    table.hears(replace(talk, start=2.5, end=2.8))
    hosting(game_of(), rigged([]), config=config())(table)
    assert "Ana, accept or pass?" in said(table)
    assert set(said(table, "ask", "question")) == {"offer"}


def test_a_parent_who_always_answers_for_a_child_is_soon_trusted():
    table = race(names=("Ana", "Ben"), rolls=[2] * 9)
    for _ in range(3):
        table.hears("Ben", "pass").hears("Ben", "yes").hears("Ben", "undo")
    assert table.hears("Ben", "pass").asked == ("Ben", "offer")
    table.hears("Ben", "undo").hears("Ana", "pass").hears("Ben", "undo")
    assert table.hears("Ben", "pass").reply == CHECK


@pytest.mark.parametrize("known", [(), ("Ben", "Cleo"), {"Ana": "Ben", "Ben": "Ben"}])
def test_where_voices_are_unknown_or_alike_any_answer_is_taken(known):
    assert race(known).hears("Ben", "pass").asked == ("Ben", "offer")


def test_anyone_answers_for_a_player_who_does_not_speak():
    table = race().hears("Ben", "Ana can't speak")
    assert "Ana" not in table.prints
    assert table.hears("Ben", "pass").asked == ("Ben", "offer")
