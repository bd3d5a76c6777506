"""Voice prints reach the disk only if the table agrees, and go when a player asks."""

import json
import os
import shutil

import numpy as np
import pytest

from host.base import notices
from host.hearing.speakers.prints import VoicePrint
from host.language.wording import render
from host.store.players import voices
from tests.support.paths import SAMPLES
from tests.support.ten_seconds import seated
from tests.support.voices import (
    CHATTER,
    PLAYERS,
    enrolled,
    keep,
    named,
    on_disk,
    race,
    sitting,
)

EVERYONE = {name.lower(): {name: 10} for name in PLAYERS}


def stopped(table):
    return table.say("stop the game", "yes")


def test_a_yes_keeps_the_voices_for_next_time():
    table = enrolled()
    assert on_disk() == {}
    assert table.hears("Ben", "yes please").reply.startswith("I will.")
    assert (on_disk(), named().asked) == (EVERYONE, (None, "youngest"))


def test_a_no_keeps_nothing_and_is_not_asked_for_again():
    stopped(enrolled().hears("Ben", "no"))
    assert (on_disk(), enrolled().asked) == ({}, (None, "youngest"))


def test_silence_keeps_nothing(home):
    assert enrolled().waits(9).asked == (None, "youngest")
    assert not list(home.glob("voices*"))


def test_undo_takes_the_consent_back():
    table = enrolled().hears("Ben", "yes").hears("Ana", "undo")
    assert (table.asked, on_disk()) == ((None, "keep-voices"), {})


def test_each_room_has_its_own_voices():
    enrolled(room="den").hears("Ana", "yes")
    assert (on_disk("den"), named(room="hall").asked) == (EVERYONE, ("Ana", "voice"))


def test_on_request_they_are_kept_with_all_that_play_adds():
    table = sitting(players=("Ana", "Ben")).hears("Ben", "remember our voices")
    assert table.reply.startswith("I'll remember Ana and Ben by voice next time.")
    stopped(table.hears("Ana", "I'll pass"))
    assert on_disk() == {"ana": {"Ana": 2}}


def test_one_player_can_have_only_their_own_kept():
    enrolled().hears("Ana", "no").hears("Ben", "remember my voice")
    assert set(on_disk()) == {"ben"}


@pytest.mark.parametrize(
    ("voice", "words"),
    [
        ("Ana", "forget my voice"),
        ("Ana", "can you delete my voice print please"),
        ("Ana", "I don't want you to remember my voice"),
        ("Ben", "forget Ana's voice"),
    ],
)
def test_a_voice_is_forgotten_in_memory_and_on_disk(voice, words):
    table = race().hears(voice, words)
    assert table.reply.startswith("I've forgotten Ana's voice")
    assert (set(table.prints), set(on_disk())) == ({"Ben", "Cleo"}, {"ben", "cleo"})


def test_an_unknown_speaker_is_asked_whose_voice():
    table = race().hears("Gran", "forget my voice")
    assert table.reply == "Whose voice?"
    assert set(table.hears("Gran", "Cleo").prints) == {"Ana", "Ben"}


def test_a_forgotten_voice_does_not_come_back_by_play_or_undo_or_next_time():
    keep({name: name for name in PLAYERS})
    table = sitting(players=PLAYERS).hears("Ana", "pass").hears("Ana", "forget my voice")
    table.say("undo", "remember our voices").hears("Ana", "I'll pass it on")
    assert "Ana" not in table.prints
    stopped(table)
    assert ("ana" in on_disk(), named().asked) == (False, (None, "youngest"))


def test_a_forgotten_voice_is_learnt_again_on_request_and_not_kept():
    table = race().hears("Ana", "forget my voice").hears("Ana", "learn my voice").say("Ana")
    assert (table.hears("Ana", CHATTER).asked, table.prints["Ana"]) == (
        ("Ana", "offer"),
        {"Ana": 10},
    )
    assert "ana" not in on_disk()


def test_a_wish_to_be_forgotten_holds_once_a_misheard_name_is_mended():
    race({"Kwame": "Ana"}).say("forget Kwame's voice")
    table = race(()).hears("Ana", "I'll pass").say("Ana is called Kwame")
    assert table.prints == {}


def test_everyones_voices_go_with_those_of_players_who_are_not_here():
    table = race([*PLAYERS, "Gran"]).hears("Ana", "forget all our voices")
    assert (table.hears("Ana", "I'll pass").prints, on_disk()) == ({}, {})


def test_a_voice_can_be_forgotten_in_its_owners_absence_and_by_typing():
    keep({"Dmitri": "Dmitri", "Ana": "Ana"})
    table = seated().say("forget Dmitri's voice")
    assert (table.reply[:29], set(on_disk())) == ("I've forgotten Dmitri's voice", {"ana"})
    assert table.say("forget Kwame's voice").reply.startswith("I don't know a voice for Kwame.")
    assert table.say("remember our voices").reply.startswith("I can't tell voices apart")


def test_a_print_that_another_host_has_removed_is_not_written_back():
    keep({"Ana": "Ana"})
    table = sitting(players=PLAYERS).hears("Ana", "pass")
    seated().say("forget Ana's voice")
    stopped(table)
    assert on_disk() == {}


def test_the_host_tells_whose_voices_it_has():
    table = enrolled().hears("Ana", "no").say("keep Ben's voice", "whose voices do you know")
    assert table.reply.startswith(
        "I know Ana, Ben and Cleo by voice. For next time, I remember Ben."
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_file(home):
    enrolled().hears("Ana", "yes")
    assert (home / "voices.json").stat().st_mode & 0o077 == 0


def test_the_file_of_version_1_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "voices-1.json", home / "voices.json")
    table = named()
    assert (table.prints, table.asked) == ({"Ana": {"Ana": 5}}, ("Ben", "voice"))
    assert table.hears("Ben", CHATTER).asked == (None, "youngest")


def test_a_print_comes_back_as_it_was_stored():
    rows = np.random.default_rng(1).uniform(-1, 1, (6, 256 + 39)).astype(np.float32)
    back = voices.StoredPrint.of(VoicePrint(rows[:, :256], rows[:, 256:])).decoded()
    assert np.allclose(np.hstack([back.embeddings, back.cepstra]), rows, atol=1e-3)


def with_print(embeddings):
    stored = {"wish": "keep", "print": {"embeddings": embeddings, "cepstra": ""}}
    return json.dumps({"version": 1, "players": {"ana": stored}})


@pytest.mark.parametrize(
    "text", ['{"version": 2}', '{"play', with_print("AAAA"), with_print("?"), with_print("")]
)
def test_a_damaged_or_newer_file_is_told_of_and_left_as_it_is(home, caplog, text):
    home.mkdir()
    (home / "voices.json").write_text(text)
    table = enrolled().hears("Ana", "yes")
    assert table.reply.startswith("I couldn't store that")
    assert "couldn't change my file" in table.hears("Ana", "forget my voice").reply
    assert (set(table.prints), (home / "voices.json").read_text()) == ({"Ben", "Cleo"}, text)
    (notice,) = [record.msg for record in caplog.records if record.name == notices.LOGGER.name]
    assert render(notice).startswith(f"Cannot read {home / 'voices.json'}")
