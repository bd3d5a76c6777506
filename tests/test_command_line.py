"""The public surface, through the real command."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from host.store import models, seen

COMMAND = [sys.executable, "-m", "host"]
GAME = ("play", "ten-seconds", "--text", "--players", "Ana,Ben,Cleo", "--seed", "3")
SAMPLES = Path(__file__).parent / "samples"
NO_NETWORK = dict.fromkeys(("https_proxy", "HTTPS_PROXY"), "http://127.0.0.1:1") | dict.fromkeys(
    ("no_proxy", "NO_PROXY"), ""
)


def run(*arguments, typed="", env=None):
    lines = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        [*COMMAND, *arguments],
        input=lines,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=60,
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def play_to_the_end(command, **how):
    """Answer each question with its first option, as a program would."""
    events = []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--events", "-"], **pipes, **how) as process:
        for line in process.stdout:
            events.append(json.loads(line))
            if events[-1]["type"] == "ask":
                print(
                    events[-1]["options"][0] if events[-1]["options"] else "",
                    file=process.stdin,
                    flush=True,
                )
    assert process.returncode == 0
    return events


def test_a_whole_game_writes_its_events_and_the_same_seed_gives_the_same_game():
    games = [play_to_the_end([*COMMAND, *GAME, "--track", "8"]) for _ in range(2)]
    first, second = ([event | {"t": 0} for event in game] for game in games)
    assert first == second
    fields = {
        "say": {"text"},
        "heard": {"text"},
        "ask": {"player", "question", "options"},
        "go": {"player", "seconds", "theme"},
        "verdict": {"player", "success"},
        "positions": {"positions"},
        "end": {"winners"},
    }
    assert {event["type"] for event in first} == set(fields)
    assert all(fields[event["type"]] <= set(event) for event in first)
    last = {event["type"]: event for event in first}
    assert last["positions"]["positions"][last["end"]["winners"][0]] >= 8


def test_typed_play_loads_no_model_and_no_sound(tmp_path):
    status, prose, imports = run(
        *GAME, env={"PYTHONPROFILEIMPORTTIME": "1", "TABLEHOST_MODELS": str(tmp_path / "m")}
    )
    assert (status, prose.startswith("Host: Hello")) == (0, True)
    assert "sounddevice" not in imports
    assert not (tmp_path / "m").exists()


def test_with_no_sound_device_it_says_so_and_goes_on_typed(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    status, prose, complaint = run(typed="Ana and Ben\n", env={"PYTHONPATH": str(tmp_path)})
    assert (status, "No sound device" in complaint, "Which game" in prose) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "Ana"], "2 to 6 players, not 1"),
        (["--players", "A,B,C,D,E,F,G"], "2 to 6 players, not 7"),
        (["--players", "Ana, ana"], "Two players are called"),
        (["--players", "Ana,\x1b[2JBen"], "only plain text"),
        (["--players", "Ana," + "n" * 50], "at most"),
        (["--seconds", "0"], "from 1 to"),
        (["play", "chess"], "chess"),
        (["--text", "--events", "no/such/folder/file"], "Cannot write events"),
        (["resume"], "no saved game"),
        (["--rate", "4"], "from 0.5 to 3"),
        (["--rate", "nan"], "from 0.5 to 3"),
        (["--needs", "Ana=tall"], "NAME=NEED"),
        (["--lan"], "--screen"),
        (["--address", "192.0.2.1"], "--screen and --lan"),
        (["--text", "--screen", "0", "--lan", "--address", "nowhere"], "no network address"),
        (["--deck", "../nothing"], "no deck called"),
        (["practice", "--players", "Ana,Ben"], "one player"),
        (["serve", "--satellite", "kitchen:10700"], "tcp://HOST:PORT"),
        (["serve", *["--satellite=tcp://127.0.0.1:1"] * 2], "each satellite once"),
        (["models", "fetch", "whisper-huge"], "Choose from"),
        (["hear", "--for", "yes-no", __file__], "is not audio"),
        (["hear", "--for", "yes-no", "missing.wav"], "no file"),
        (["hear", "--for", "theme:anmals", "--text"], "animals"),
        (["hear", "--for", "digits"], "Give either"),
    ],
)
def test_bad_input_gets_one_clear_message(arguments, cause):
    status, prose, complaint = run(*arguments)
    assert (status, prose, complaint.count("\n")) == (2, "", 1)
    assert cause in complaint


def test_a_missing_model_with_no_network_names_the_way_out(tmp_path):
    import soundfile

    soundfile.write(tmp_path / "a.wav", [0.0] * 800, 16000)
    env = NO_NETWORK | {"TABLEHOST_MODELS": str(tmp_path)}
    status, _, complaint = run("hear", "--for", "yes-no", str(tmp_path / "a.wav"), env=env)
    assert (status, "Traceback" in complaint) == (2, False)
    assert "Connect to the internet once" in complaint.splitlines()[-1]


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.parametrize("while_loading", [True, False])
def test_ctrl_c_gets_one_message(while_loading):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with subprocess.Popen([*COMMAND, *GAME], **pipes, text=True, env=env) as process:
        if while_loading:
            next(line for line in process.stderr if "pydantic" in line)
        else:
            next(line for line in process.stdout if "accept or pass" in line)
        process.send_signal(signal.SIGINT)
        messages = [line for line in process.stderr if not line.startswith("import time")]
        assert process.wait(20) == 0
    assert [message.split()[0].strip(".") for message in messages] == ["Stopped"]


def test_odd_bytes_and_endless_lines_do_no_harm():
    status, prose, _ = run(*GAME, typed=b"\xff\x00\x1b[2J\n" + b"a " * 100_000 + b"\npass\r\n")
    assert (status, "\x1b" in prose, "Passed to Ben" in prose) == (0, False, True)


@pytest.mark.parametrize(
    ("question", "lines", "answers"),
    [
        ("yes-no", "yeah\nnope\nno idea\n", [["yes"], ["no"], []]),
        ("offer", "go on then\ngive it to Green\npast\n", [["accept"], ["pass"], []]),
        ("wager", "for\n5\nsix\n", [["4"], ["5"], []]),
        ("digits", "four oh 7\n123\n", [["4", "0", "7"], ["1", "2", "3"]]),
        ("theme:fruit", "apples, apple, pear\n\n", [["apple", "pear"], []]),
    ],
)
def test_hear_typed(question, lines, answers):
    records = [
        json.loads(line)
        for line in run("hear", "--for", question, "--text", typed=lines)[1].splitlines()
    ]
    assert [record["answers"] for record in records] == answers
    assert set(records[0]) == {"file", "transcript", "answers", "unsure"}


def saved(home, text):
    (home / "saves").mkdir(parents=True)
    (home / "saves/game.jsonl").write_text(text, "utf-8")
    return home / "saves/game.jsonl"


def test_a_save_of_version_1_opens(home):
    saved(home, (SAMPLES / "save-1-ten-seconds.jsonl").read_text())
    events = [json.loads(line) for line in run("resume", "--text", "--events", "-")[1].splitlines()]
    assert events[0]["positions"] == {"Ana": 2, "Ben": 4, "Cleo": 0}
    assert (events[-1]["player"], events[-1]["question"]) == ("Cleo", "offer")


def test_learnt_terms_of_version_1_count_and_can_be_listed_and_forgotten(home):
    home.mkdir()
    (home / "terms.json").write_text((SAMPLES / "terms-1.json").read_text())
    assert (
        '["ulluco"], "unsure": []'
        in run("hear", "--for", "theme:vegetables", "--text", typed="ulluco")[1]
    )
    assert run("terms")[1] == "vegetables: ulluco\n"
    assert [run("terms", "--forget", "Ulluco")[0] for _ in range(2)] == [0, 2]


def test_the_wake_phrase_can_be_changed():
    prose = run(*GAME, "--wake", "Hey Jeeves", typed="hey host, faster\nhey jeeves, slower\n")[1]
    assert ("Faster." in prose, "Slower." in prose) == (False, True)


def test_the_readmes_transcript_is_what_happens():
    readme = (SAMPLES.parents[1] / "README.md").read_text("utf-8")
    command, transcript = re.search(
        r"<!-- tablehost (.*?) -->\n```text\n(.*?)```", readme, re.S
    ).groups()
    typed = "".join(f"{line[2:]}\n" for line in transcript.splitlines() if line.startswith("> "))
    assert transcript in run(*command.split(), typed=typed)[1]


def test_a_save_of_four_pictures_and_the_seen_cards_of_version_1_open(home):
    saved(home, (SAMPLES / "save-1-four-pictures.jsonl").read_text("utf-8"))
    (home / "seen.json").write_text((SAMPLES / "seen-1.json").read_text())
    assert seen.cards() == ("nature-fables", "home-time")
    last = json.loads(run("resume", "--text", "--events", "-")[1].splitlines()[-1])
    assert (last["player"], last["question"], last["options"]) == ("Ana", "wager", list("12345"))


@pytest.fixture
def spoken(tmp_path):
    """The environment for a system voice that writes down what it is given."""
    voice = tmp_path / ("say" if sys.platform == "darwin" else "espeak-ng")
    voice.write_text(f"#!/bin/sh\ncat >> '{tmp_path}/spoken'\n")
    voice.chmod(0o755)
    (tmp_path / "spoken").touch()
    return {"TABLEHOST_QUIET": "", "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}


@pytest.mark.skipif(os.name == "nt", reason="uses a shell script")
def test_errors_and_progress_are_spoken_but_not_in_typed_play(spoken, tmp_path):
    run("--text", "--players", "Ben", env=spoken)
    run("--players", "$(id),$(id)", env=spoken)
    (tmp_path / "sounddevice.py").write_text("raise OSError")
    env = spoken | {"PYTHONPATH": str(tmp_path), "TABLEHOST_MODELS": str(tmp_path)}
    status, told, _ = run("doctor", env=env)
    said = (tmp_path / "spoken").read_text()
    assert said.startswith("Two players are called $(id).")
    assert (status, "Fault: No sound device" in told) == (1, True)
    assert "is missing. Run: tablehost models fetch" in said


def test_models_are_listed_verified_and_copied_for_a_machine_with_no_network(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "here"))
    models._made("piper-john", lambda draft: (draft / "voice.onnx").write_text("weights"))
    shutil.copy(SAMPLES / "checksums-1.json", models.folder_of("piper-john") / "checksums.json")
    assert re.search(r"piper-john +on disk", run("models")[1])
    stick = ("--folder", str(tmp_path / "stick"))
    assert run("models", "fetch", "piper-john", *stick, env=NO_NETWORK)[0] == 0
    assert run("models", "verify", "piper-john", *stick)[:2] == (0, "piper-john: intact\n")
    assert re.search("whisper.*missing.*--folder", run("models", "verify", *stick)[1])
    next(tmp_path.glob("stick/piper-john-*/voice.onnx")).write_text("weighs")
    assert run("models", "verify", "piper-john", *stick)[0] == 1
    shutil.rmtree(tmp_path / "here")
    assert run("models", "fetch", "piper-john", *stick, env=NO_NETWORK)[0] == 2
    assert next(tmp_path.glob("stick/piper-john-*/voice.onnx")).exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_the_events_does_not_end_the_game():
    status, prose, complaint = run(*GAME, "--events", "/dev/full", typed="pass\n")
    assert (status, "Passed to Ben" in prose, complaint.count("\n")) == (0, True, 1)
