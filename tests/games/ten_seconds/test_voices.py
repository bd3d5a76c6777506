"""Whose voice counts in an attempt, and who may judge it."""

import pytest

from tests.support.attempts import marked
from tests.support.ten_seconds import ANIMALS, CARDS
from tests.support.voices import PLAYERS, race


def card(judging, players=1):
    fit = (c for c in CARDS.values() if getattr(c, "judging", "") == judging)
    return next(each.id for each in fit if each.players == players and not each.prepare)


def begun(judging, players=1, **more):
    table = race(cards=[card(judging, players)], **more).say("accept")
    return table.say("Ben") if table.asked[1] == "partner" else table


def refereed(**more):
    """Cleo is asked whether Ana's odd word counts."""
    table = begun("theme", task=ANIMALS, **more)
    return table.attempts(("Ana", "dog cat cow pig hen fox owl zzyzx"))


def failed():
    return race(rolls=[2, 3]).hears("Ana", "accept").attempts(("Ana", "June May"))


def test_an_attempt_is_listened_for_in_the_players_voice():
    speakers = race().say("accept").room.attempt.speakers
    assert (speakers.asked, set(speakers.prints)) == ({"Ana"}, set(PLAYERS))


def test_a_partner_is_listened_for_too_and_no_one_is_learnt_from_the_two():
    table = begun("order", 2)
    assert table.room.attempt.speakers.asked == {"Ana", "Ben"}
    assert table.attempts(("Ana", "one two three")).prints["Ana"] == {"Ana": 10}


def test_where_the_table_counts_aloud_any_voice_counts_and_none_is_learnt():
    table = begun("count", known=())
    assert table.room.attempt.speakers.asked == set()
    assert table.attempts(("Ben", "one two three four five six")).prints == {}


def test_no_one_can_give_up_for_another():
    table = race().say("accept").attempts(("Ana", "June"), ("Ben", "I give up"))
    assert "Never mind" not in table.reply
    assert "Never mind" in race().say("accept").attempts(("Ana", "June I give up")).reply


@pytest.mark.parametrize("own", ["yes", "that counts", "that was right"])
def test_a_player_cannot_referee_her_own_attempt(own):
    table = refereed().hears("Ana", own)
    assert (table.reply, table.verdicts) == ("That's for Cleo to say. Cleo, does that count?", [])
    assert table.hears("Cleo", "no").verdicts == [("Ana", False)]


def test_nor_can_her_partner():
    table = race(cards=[card("count", 2)]).say("accept", "Ben").attempts()
    assert table.asked == ("Cleo", "referee")
    assert table.hears("Ben", "yes").reply.startswith("That's for Cleo to say.")


def test_a_referee_who_is_taken_for_the_player_still_gets_through():
    table = refereed().hears("Ana", "yes").hears("Ana", "yes")
    assert (table.reply, table.verdicts) == ("I heard: yes. Is that right, Cleo?", [])
    assert table.hears("Ana", "yes").verdicts == [("Ana", True)]


def test_a_bystanders_verdict_is_only_checked():
    assert refereed().hears("Ben", "no").reply == "I heard: no. Is that right, Cleo?"


def test_a_referee_whose_voice_is_unknown_is_taken_as_before():
    assert refereed(known=["Ana"]).hears("Ana", "yes").verdicts == [("Ana", True)]


def test_with_no_one_left_to_referee_either_player_judges():
    table = race(cards=[card("count", 2)], names=("Ana", "Ben")).say("accept").attempts()
    assert table.listens_for == {"Ana", "Ben"}
    assert table.hears("Ben", "yes").verdicts == [("Ana", True)]


def test_a_players_own_that_counts_needs_the_referee():
    table = failed().hears("Ana", "that counts")
    assert table.reply == "Cleo, do you agree that it counts for Ana?"
    assert table.hears("Cleo", "it does").verdicts[-1] == ("Ana", True)


def test_so_it_does_when_the_next_attempt_has_already_begun():
    table = race().hears("Ana", "accept").attempts(("Ana", "June May"))
    assert table.all("go")[-1]["player"] == "Ben"
    assert table.hears("Ana", "that counts").asked == ("Cleo", "referee")


def test_if_the_referee_says_nothing_the_verdict_stands():
    table = failed().hears("Ana", "that counts").waits(11)
    assert (table.verdicts, table.asked) == ([("Ana", False)], ("Ben", "offer"))


@pytest.mark.parametrize("voice", ["Ben", "Cleo", "Gran"])
def test_anyone_elses_that_counts_stands(voice):
    assert failed().hears(voice, "that counts").verdicts[-1] == ("Ana", True)


def test_a_player_may_own_up():
    table = race().say("accept").attempts(("Ana", "June May April March"))
    assert table.hears("Ana", "that doesn't count").verdicts[-1] == ("Ana", False)


def test_a_player_cannot_give_herself_leave_to_skip_or_try_again():
    table = race().hears("Ana", "skip this card").hears("Ana", "yes")
    assert table.reply.startswith("That's for Cleo to say.")
    assert failed().hears("Ana", "try again").hears("Ana", "yes").reply.startswith("That's for")


@pytest.mark.parametrize(
    ("text", "unheard", "lines"),
    [
        ("!yak", 0, "I counted 7. I think someone else said yak. Cleo, does that count?"),
        ("", 1, "I counted 7. Some of it I couldn't make out. Cleo, did Ana do it?"),
        ("zzyzx", 1, "I counted 7. Some of it I couldn't make out. Cleo, did Ana do it?"),
    ],
)
def test_the_referee_is_told_why_an_attempt_is_in_doubt(text, unheard, lines):
    table = begun("theme", task=ANIMALS).say(marked(f"dog cat cow pig hen fox owl {text}", unheard))
    assert " ".join(each["text"] for each in table.all("say")).endswith(lines)
    assert table.hears("Cleo", "yes").all("verdict")[-1]["success"]
