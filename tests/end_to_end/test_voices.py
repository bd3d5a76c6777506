"""Two synthetic voices at one table, through sounddevice."""

import time

import pytest

from host.cli.fetching import fetch
from host.cli.optional_models import SpeakerLoader
from scripts.bench.players import sitting
from scripts.bench.voices import mixed, synthetic

pytestmark = pytest.mark.long

VOICES = {"Benjamin": "john", "Sophie": "ljspeech"}
HELLO = "Ten, nine, eight, seven, six, five, four, three, two, one, lift off."
TALK = "We had better get the washing in before it starts to rain again this evening."
SET_UP = {
    "keep-voices": "No, thank you.",
    "youngest": "Benjamin.",
    "seconds": "Ten seconds.",
    "length": "A short game.",
}


def test_voices_are_learnt_checked_and_picked_out_of_talk(kitchen):
    def says(player, text):
        kitchen.play(synthetic(text, VOICES[player]))

    def asked():
        ask = game.until("ask")
        time.sleep(0.3)
        return ask["player"], ask["question"]

    fetch(SpeakerLoader.name)
    arguments = ("play", "ten-seconds", "--seed", "119", "--voice", "system")
    with sitting(kitchen, *arguments) as game:
        asked()
        says("Benjamin", "Benjamin and Sophie.")
        while (ask := asked())[1] != "offer":
            player = ask[0] if ask[1] == "voice" else "Benjamin"
            says(player, HELLO if ask[1] == "voice" else SET_UP[ask[1]])
        says("Sophie", "Where am I?")
        assert asked() == ("Benjamin", "offer"), game.transcript()
        says("Sophie", "No way, pass it on.")
        assert asked() == ("Benjamin", "check"), game.transcript()
        says("Sophie", "No, it isn't.")
        assert asked() == ("Benjamin", "offer"), game.transcript()
        kitchen.play(mixed([(0, 0.5 * synthetic(TALK, "ljspeech")), (1.5, synthetic("Yes."))]))
        assert game.until("go")["player"] == "Benjamin"
        says("Benjamin", game.solution())
        assert game.until("verdict")["success"], game.transcript()
    speakers = {each["text"]: each["speaker"] for each in game.of("heard")}
    assert (speakers["Where am I?"], speakers["Yes."]) == ("Sophie", "Benjamin"), game.transcript()
    assert any(line["text"].startswith("Sophie is on") for line in game.of("say")), (
        game.transcript()
    )
