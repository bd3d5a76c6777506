"""Whole games in real time, through sounddevice, with the host's voice coming back at it."""

import itertools
import signal
import subprocess
import time
from contextlib import ExitStack

import pytest

from scripts.bench import satellites
from scripts.bench.network import STALL, poor_network
from scripts.bench.players import sitting
from scripts.bench.serving import CALL
from scripts.bench.timing import hourglass_lengths
from scripts.bench.voices import human, synthetic, trimmed
from tests.support.program import COMMAND
from tests.support.spoken_games import SPOKEN, plain_answers, play, right_answers

pytestmark = pytest.mark.long


def test_by_speech_alone_from_launch_to_a_winner_though_the_sound_server_restarts(kitchen):
    first = ["Green is blind."]

    def answer(ask):
        return synthetic(
            first.pop() if first and ask["question"] == "game" else SPOKEN[ask["question"]]
        )

    def restart():
        kitchen.stop()
        game.until("sound")
        kitchen.start()

    with sitting(kitchen, "play", "--seed", "119", "--track", "5") as game:
        play(kitchen, game, answer, restart)
    assert [event["working"] for event in game.of("sound")] == [False, True]
    assert any("need no sight" in line["text"] for line in game.of("say")), game.transcript()
    assert game.of("go")[1]["t"] < game.of("verdict")[0]["t"]
    youngest = next(ask for ask in game.of("ask") if ask["question"] == "youngest")
    assert game.of("go")[0]["player"] == youngest["options"][1]
    assert game.of("go")[0]["theme"]
    first_verdict = game.of("verdict")[0]
    assert first_verdict["success"]
    assert not [
        ask
        for ask in game.of("ask")
        if ask["question"] == "referee" and ask["t"] < first_verdict["t"]
    ]


def test_a_blind_player_goes_from_launch_to_a_win_against_a_rival_by_speech_alone(kitchen):
    first = ["I'm blind."]
    spoken = SPOKEN | {"names": "It's just me.", "name": "Sophie.", "alone": "Against your rivals."}
    spoken |= {"level": "A medium one."}

    def answer(ask):
        is_first = first and ask["question"] == "game"
        return synthetic(first.pop() if is_first else spoken[ask["question"]])

    with sitting(kitchen, "play", "--seed", "257", "--track", "6") as game:
        play(kitchen, game, answer)
    (name,) = {ask["player"] for ask in game.of("ask")} - {None}
    assert game.of("end")[0]["winners"] == [name], game.transcript()
    assert game.of("positions")[-1]["positions"]["Pixel"] > 0
    assert any("need no sight" in line["text"] for line in game.of("say")), game.transcript()


def test_a_whole_game_answered_by_human_voices(kitchen, recordings):
    clips = {word: iter(human(recordings, "word", word)) for word in ("yes", "no")}
    words = itertools.chain(["no", "yes", "no"], itertools.repeat("yes"))
    answered = []

    def answer(ask):
        """A player who was not understood says the same again."""
        asked = (ask["player"], ask["question"], len(game.of("go")))
        if not answered or answered[-1][0] != asked:
            answered.append((asked, next(words)))
        return trimmed(next(clips[answered[-1][1]])[1])

    arguments = ("--players", "Ana,Ben,Cleo", "--seed", "762", "--track", "4", "--seconds", "3")
    with sitting(kitchen, "play", *arguments) as game:
        game.solution = str
        play(kitchen, game, answer)
    assert [asked[:2] for asked, _ in answered[:2]] == [("Ana", "offer"), ("Ben", "offer")]
    assert [verdict["success"] for verdict in game.of("verdict")][:2] == [False, True], (
        game.transcript()
    )
    assert hourglass_lengths(kitchen, game, with_dropouts=False)[0] == pytest.approx(3, abs=0.05)


def test_left_alone_the_host_asks_again_once_and_never_answers_itself(kitchen):
    with sitting(
        kitchen, "play", "--players", "Ana,Ben", "--seed", "119", "--voice", "system"
    ) as game:
        game.until("ask")
        game.until("ask")
        time.sleep(2)
        game.process.send_signal(signal.SIGINT)
        rest = list(game)
        assert game.process.wait(10) == 0
    assert (rest, game.of("heard")) == ([], [])


@pytest.fixture
def network():
    with poor_network(satellites.free_uri()) as made:
        yield made


def test_a_whole_game_through_a_real_satellite_that_lags_stalls_and_is_killed(kitchen, network):
    uri, running, stalls = str(network.far), ExitStack(), [STALL, 0.3]

    def stall(line):
        """Early in a long line, which waits, so that no answer or attempt falls into a stall."""
        if len(line) > 40 and network.stalls < len(stalls):
            network.stall(stalls[network.stalls])

    def restart():
        running.close()
        game.until("sound")
        running.enter_context(satellites.satellite(kitchen, uri))

    arguments = ("--satellite", network.uri, "--players", "Ana,Ben", "--seed=119", "--track=5")
    running.enter_context(satellites.satellite(kitchen, uri))
    with running, sitting(kitchen, "serve", *arguments) as game:
        game.until("waiting")
        time.sleep(1)
        kitchen.play(synthetic("The secret is in the biscuit tin."))
        time.sleep(1)
        kitchen.play(synthetic(CALL))
        play(kitchen, game, plain_answers, restart, stall)
        game.until("ask")
        kitchen.play(synthetic("No, thank you."))
        game.until("waiting")
        game.process.terminate()
        assert game.process.wait(10) == 0
    assert [event["type"] for event in game.events[:2]] == ["waiting", "woken"]
    assert [event["working"] for event in game.of("sound")] == [False, True]
    assert [(v["player"], v["success"]) for v in game.of("verdict")] == [("Ana", True)]
    assert "biscuit" not in game.transcript()
    assert network.stalls == len(stalls)


def test_the_doctor_measures_the_room_and_a_device_is_chosen_by_part_of_its_name(kitchen):
    command = [*COMMAND, "doctor", "--mic", "PULS"]
    with subprocess.Popen(command, env=kitchen.env, stdout=subprocess.PIPE, text=True) as doctor:
        told = ""
        for line in doctor.stdout:
            told += line
            if "count to five" in line:
                time.sleep(3)
                kitchen.play(synthetic("One, two, three, four, five."))
            if "The microphone" in line and "The echo" in told:
                doctor.kill()
    for finding in ("The speaker works", "The echo is cancelled", "The microphone is good"):
        assert f"OK: {finding}" in told


def test_a_whole_game_of_four_pictures(kitchen):
    arguments = ("--players", "Ana,Ben,Cleo", "--seed", "3", "--track", "5")
    with sitting(kitchen, "play", "four-pictures", *arguments) as game:
        play(kitchen, game, right_answers(game))
    questions = [ask["question"] for ask in game.of("ask")]
    assert list(dict.fromkeys(questions)) == ["wager", "group", "ready", "final"], game.transcript()
    assert game.of("end")[0]["winners"] == ["Ben", "Cleo"]
