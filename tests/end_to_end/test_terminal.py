"""Typed play at a real terminal, where the sand runs by the clock."""

import json
import os
import re
import select
import subprocess
import time
from contextlib import contextmanager
from functools import partial

import pytest

from tests.support.program import COMMAND, GAME

termios = pytest.importorskip("termios")


@contextmanager
def terminal(*arguments):
    """Yields a way to type, and one to read the screen up to some text. Ends with Ctrl-C."""
    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)

    def screen_until(text):
        shown = ""
        while text not in shown:
            assert select.select([ours], [], [], 20)[0], shown
            shown += os.read(ours, 4096).decode(errors="replace")
        time.sleep(0.2)
        return re.sub(r"\x1b\[[\d;?]*\w", "", shown)

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(
        [*COMMAND, *arguments], **streams, env=os.environ | {"TERM": "xterm"}
    )
    try:
        yield partial(os.write, ours), screen_until
        os.write(ours, b"\x03")
        screen_until("Stopped and saved")
        assert process.wait(10) == 0
        assert termios.tcgetattr(theirs) == before
    finally:
        process.kill()


def test_a_line_half_typed_at_the_horn_counts():
    with terminal(*GAME, "--seconds", "3") as (press, screen_until):
        assert re.search(r"··●·+  2  Ana \(red\)", screen_until("accept or pass"))
        press(b"accept\r")
        screen_until("sand runs")
        press(b"18 and 36")
        assert "Ana leads on 4" in screen_until("Ben rolls")


def test_a_word_that_runs_past_the_horn_is_not_taken_for_keys():
    with terminal(*GAME, "--keys", "--seconds", "1") as (press, screen_until):
        screen_until("P for pass")
        press(b"a")
        screen_until("sand runs")
        for letter in "pineapple pie":
            press(letter.encode())
            time.sleep(0.1)
        time.sleep(1.1)
        press(b"w")
        assert not re.search("Ben takes it|Passed to", screen_until("Cleo is on"))


def test_a_secret_is_not_shown_and_a_digit_needs_no_enter():
    with terminal("play", "four-pictures", *GAME[2:]) as (press, screen_until):
        screen_until("your wager?")
        press(b"4")
        assert "4" not in screen_until("Cleo?")
        press(b"three\r")
        assert not re.search("thr|\\*", screen_until("Is it"))


@pytest.mark.parametrize("game", ["1", "2"])
def test_by_keys_alone_from_launch_to_a_winner_in_plain_lines(game, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError")
    ours, theirs = os.openpty()
    reading, writing = os.pipe()
    command = [*COMMAND, "--keys", "--no-voice", "--seed", "119", "--track", "5", "--seconds", "2"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    keys = {"names": "Ana, Ben\r", "game": game, "offer": "a", "attempt": " " * 8, "again": "n"}
    keys |= {"referee": "y", "ready": "\r", "bonus": "n"}
    events, shown = [], b""
    with subprocess.Popen(
        [*command, "--events", f"/dev/fd/{writing}"], **streams, env=env, pass_fds=[writing]
    ) as run:
        os.close(writing)
        for event in map(json.loads, os.fdopen(reading)):
            events.append(event)
            assert len(events) < 2000
            while select.select([ours], [], [], 0)[0]:
                shown += os.read(ours, 65536)
            if event["type"] == "ask":
                time.sleep(1.1 * (event["question"] == "game"))
                question, options = event["question"], event["options"]
                count = options[0].count(",") + options[0].count(" and ") + 1 if options else 0
                digits = options[-1] if question == "wager" else "123"[:count]
                os.write(ours, keys.get(question, digits).encode())
    assert (run.returncode, sum(event["type"] == "end" for event in events)) == (0, 1)
    assert b"Host: Keys are on" in shown
    assert not re.search(rb"[\x1b\x08\x80-\xff]|\r(?!\n)", shown)
