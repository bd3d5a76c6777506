"""Whoever says whatever, a game goes on to its winner, and no print is stored unasked."""

import random

import pytest

from tests.support.voices import CHATTER, VOICES, named, on_disk

ASIDES = (
    *("yes", "no", "yeah", "undo", "that counts", "try again", "skip this card", "repeat"),
    *("three", "that was me", "that was for Cleo", "that wasn't me", "change my wager"),
    *("where am I", "I'm leaving", "add Dmitri", "Ana is called Kwame", "I'm blind", "me"),
    *("forget my voice", "learn my voice", "learn our voices", "Ben can't speak", "Ben can speak"),
)


def play(game, seed):
    chance, table = random.Random(seed), named(game=game, seed=seed, track=8)
    for _ in range(600):
        if table.all("end"):
            break
        voice, luck, (player, question) = chance.choice(VOICES), chance.random(), table.asked
        if [e for e in table.events if e["type"] in ("go", "ask")][-1]["type"] == "go":
            table.attempts((voice, "dog cat one two three"))
        elif question == "keep-voices":
            table.hears(voice, "no")
        elif luck < 0.05:
            table.waits(11)
        elif luck < 0.3:
            table.hears(voice, chance.choice(ASIDES))
        elif question in ("voice", "name", "names"):
            table.hears(voice, CHATTER if question == "voice" else chance.choice(("Yuki", "Omar")))
        else:
            answer = chance.choice(table.options)
            answer = f"we say {answer}" if question == "group" else answer
            voice = player if player in VOICES and luck < 0.7 else voice
            table.hears(voice, answer, final=False).goes_on(voice, answer)
    return table


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["ten-seconds", "four-pictures"])
def test_a_game_in_random_voices_is_won(game, seed):
    assert (bool(play(game, seed).all("end")), on_disk()) == (True, {})
