"""What every command shares: errors, interruption and spoken progress."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.paths import ROOT
from tests.support.program import COMMAND, GAME, run
from tests.support.waiting import PATIENCE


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
        (["serve", "--sound-port", "9000"], "for ESPHome devices"),
        (["satellites", "--address", "nowhere"], "has no address"),
        (["satellites", "--ask-key", "tcp://127.0.0.1:1"], "Only an ESPHome device"),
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
        assert process.wait(PATIENCE) == 0
    assert [message.split()[0].strip(".") for message in messages] == ["Stopped"]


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


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("arguments", None),
        ("store", None),
        ("cli", b"key = "),
        ("cli", b"\xff"),
        ("store", b'save-not-found = "{unknown} {"'),
        ("store", b"save-not-found = 3"),
    ],
)
def test_a_missing_or_damaged_file_of_messages_gets_one_message(tmp_path, monkeypatch, name, text):
    monkeypatch.chdir(tmp_path)
    for folder in ("host", "prompts", "cards"):
        shutil.copytree(ROOT / folder, folder)
    (file := tmp_path / f"prompts/messages/{name}.toml").unlink()
    if text:
        file.write_bytes(text)
    status, prose, complaint = run("resume", "--text")
    assert (status, prose, complaint.count("\n")) == (2, "", 1)
    assert complaint.startswith(f"Cannot use {file.parent}")


BUSY_AT_EXIT = """
import threading
import numpy as np, onnx.parser, onnxruntime
from host.cli import main

graph = '<ir_version: 8, opset_import: ["": 17]> g (float[N] x) => (float[N] y) { y = Exp(x) }'
model = onnxruntime.InferenceSession(onnx.parser.parse_model(graph).SerializeToString())

def work():
    while True:
        model.run(None, {"x": np.ones(100_000, np.float32)})

threading.Thread(target=work, daemon=True).start()
main.run()
"""


def test_it_ends_cleanly_while_a_thread_is_still_inside_a_model():
    command = [sys.executable, "-c", BUSY_AT_EXIT, "models"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert "whisper-tiny" in done.stdout
