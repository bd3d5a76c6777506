"""The few seconds of set-up in which the host learns the players' voices."""

import pytest

from host.dialogue.inputs import Key
from tests.support.typed_table import greeted
from tests.support.voices import CHATTER, PLAYERS, enrolled, keep, named, on_disk

EVERYONE = {name: {name: 10} for name in PLAYERS}


def test_each_player_says_something_and_is_then_known():
    table = named()
    assert table.reply.endswith("Or say: skip. Ana, launch a rocket: count down from ten!")
    assert (table.asked, table.listens_for) == (("Ana", "voice"), {"Ana"})
    assert table.hears("Ana", CHATTER).reply.startswith("Got you, Ana. Ben, tell me")
    table.hears("Ben", CHATTER).hears("Cleo", CHATTER)
    assert (table.asked, table.prints) == ((None, "keep-voices"), EVERYONE)


def test_too_little_is_asked_for_once_more_and_adds_up():
    table = named().hears("Ana", "ten nine eight")
    assert table.reply == "A little more, Ana: say the days of the week."
    assert table.hears("Ana", "Monday Tuesday Wednesday").prints == {"Ana": {"Ana": 6}}
    assert table.hears("Ben", "cheese").hears("Ben", "Monday").asked == ("Cleo", "voice")


@pytest.mark.parametrize(
    "words",
    [
        "skip",
        "no",
        "no thanks",
        "can we just play",
        "oh we don't need to do this",
        "skip this card",
    ],
)
def test_the_table_skips_it_in_its_own_words(words):
    table = named().hears("Ben", words)
    assert (table.reply, table.prints) == ("I'll learn as we play. Who is youngest?", {})


@pytest.mark.parametrize("given", [Key("enter"), Key("n"), "whatever"])
def test_a_key_or_a_typed_line_skips_it(given):
    assert named().say(given).asked == (None, "youngest")


@pytest.mark.parametrize("words", ["pass", "skip Ana", "she's a bit shy", "I don't want to"])
def test_one_player_can_be_passed_over(words):
    table = named().hears("Ben", words)
    assert (table.asked, table.prints) == (("Ben", "voice"), {})


def test_silence_passes_a_player_over_and_a_second_silence_ends_it():
    table = named().waits(9)
    assert table.asked == ("Ben", "voice")
    assert table.waits(9).asked == (None, "youngest")


def test_a_parents_coaxing_is_not_learnt_as_the_child():
    table = named().hears("Ben", "come on Ana say something to the nice speaker")
    assert (table.asked, table.reply) == (("Ana", "voice"), "")
    assert table.hears("Ana", "I'm Ana and I like rockets").prints == {"Ana": {"Ana": 6}}


def test_a_player_who_runs_on_is_not_learnt_as_the_next():
    table = named().hears("Ana", CHATTER)
    table.hears("Gran", "and lift off we have lift off", start=table.last.end, end=0)
    assert set(table.hears("Ben", CHATTER).prints["Ben"]) == {"Ben"}


def test_a_known_voice_that_speaks_for_another_is_asked_to_let_them():
    table = named().hears("Ana", CHATTER).hears("Ana", CHATTER)
    assert (table.reply, "Ben" in table.prints) == (
        "Just Ben this time: say the days of the week.",
        False,
    )


def test_two_who_sound_alike_are_both_learnt_and_neither_is_then_named():
    table = named().hears("Ana", CHATTER).hears("Ana", CHATTER).hears("Ana", CHATTER)
    assert table.asked == ("Cleo", "voice")
    assert table.hears("Ana", "repeat").all("heard")[-1]["speaker"] is None


def test_only_those_whose_voices_are_unknown_are_invited():
    keep({"Ana": "Ana", "Cleo": "Cleo"})
    table = named()
    assert table.asked == ("Ben", "voice")
    assert table.hears("Ben", CHATTER).reply.endswith("remember Ben by voice next time?")


def test_a_table_that_is_known_is_asked_nothing():
    keep({name: name for name in PLAYERS})
    assert named().questions == ["names", "youngest"]


def test_a_player_who_does_not_speak_is_not_invited():
    assert named().hears("Ben", "Ana can't speak").asked == ("Ben", "voice")


def test_a_host_that_cannot_tell_voices_apart_asks_for_none():
    assert greeted().say("Ana and Ben").asked == (None, "youngest")


def test_a_name_can_be_mended_on_the_way():
    table = named().hears("Ana", CHATTER).hears("Ana", "Ana is called Kwame")
    assert (table.asked, table.prints) == (("Ben", "voice"), {"Kwame": {"Ana": 10}})


def test_a_print_that_was_kept_under_a_misheard_name_stays_its_owners():
    keep({"Ana": "Gran", "Ben": "Ben", "Cleo": "Cleo"})
    table = named().say("Ana is called Kwame")
    assert ("Kwame" in table.prints, on_disk()["ana"]) == (False, {"Gran": 10})


def test_undo_takes_the_last_voice_back():
    table = named().hears("Gran", CHATTER).hears("Ana", "undo")
    assert (table.asked, table.prints) == (("Ana", "voice"), {})


def test_whoever_joins_afterwards_is_not_invited():
    table = enrolled().hears("Ana", "no").say("add Dmitri")
    assert table.asked == (None, "youngest")


def test_the_voices_are_known_in_the_next_game_and_nothing_is_asked_again():
    table = enrolled(track=1, seconds=10).hears("Ana", "no").say("Ana")
    assert table.hears("Ana", "yes").asked == (None, "game")
    assert (table.prints, table.questions.count("voice")) == (EVERYONE, 3)


def test_consent_is_not_taken_from_half_a_sentence():
    table = enrolled().hears("Ana", "yeah", final=False)
    table.goes_on("Ana", "yeah, no wait, no")
    assert (table.asked, on_disk()) == ((None, "youngest"), {})
