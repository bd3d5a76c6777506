"""Whose voice an utterance is, and when that is left open."""

import pytest

from host.hearing.attribution import attributed
from host.hearing.speakers.prints import Speakers, VoicePrint
from host.hearing.utterance import Utterance
from tests.support.syllables import print_of, speakers, syllable, talk


def whose(syllables, known):
    said = attributed(Utterance(()), syllables, known)
    return said.speaker, said.is_other


@pytest.mark.parametrize(
    ("voice", "known", "expected"),
    [
        ("Ana", speakers("Ana"), ("Ana", False)),
        ("Ben", speakers("Ana"), ("Ben", True)),
        ("Ben", speakers("Ana", "Ben"), ("Ben", False)),
        ("Ben", speakers(), ("Ben", False)),
        ("stranger", speakers("Ana"), (None, True)),
        ("stranger", speakers("Ana", known=()), (None, False)),
        ("Ben", speakers("Ana", known=("Ben",)), ("Ben", False)),
        ("Cleo", speakers("Ana", "Ben", known=("Ana", "Cleo")), ("Cleo", False)),
    ],
)
def test_a_voice_is_another_only_where_all_who_were_asked_are_known(voice, known, expected):
    assert whose([syllable(voice)], known) == expected


def test_voices_that_are_alike_are_neither_named_nor_suspected():
    twins = Speakers({"Ana": print_of("Ana"), "Amy": print_of("Ana")}, frozenset(["Amy"]))
    assert whose([syllable("Ana")], twins) == (None, False)


@pytest.mark.parametrize(
    "voice_print", [VoicePrint.of(talk("Ana", 0, 2)), print_of("Ana", "Ben", "Cleo", "stranger")]
)
def test_a_print_that_is_short_or_mixed_is_not_used(voice_print):
    assert whose([syllable("Ben")], Speakers({"Ana": voice_print}, frozenset(["Ana"]))) == (
        None,
        False,
    )


def test_talk_far_behind_a_speaker_is_left_out_of_their_print():
    heard = [syllable("Ana", 1), *talk("Ben", 0, 6, level=-40)]
    said = attributed(Utterance(()), heard, speakers("Ana"))
    assert (said.speaker, len(said.voice.embeddings)) == ("Ana", 1)


def test_with_no_encoder_nothing_is_known():
    said = attributed(Utterance(()), [syllable("Ben")._replace(embedding=None)], speakers("Ana"))
    assert (said.speaker, said.is_other, said.voice) == (None, False, None)


def test_a_print_stops_growing_and_follows_the_latest_speech():
    voice = print_of("Ben")
    for _ in range(40):
        voice = voice.plus(print_of("Ana"))
    assert (len(voice.embeddings), len(voice.cepstra)) == (48, 600)
    assert voice.similarity(syllable("Ben")) < 37 < 42 < voice.similarity(syllable("Ana"))
