"""Typed play at a real terminal."""

import json
import os
import re
import select
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.support import manual_clock
from tests.support.program import COMMAND, GAME
from tests.support.waiting import PATIENCE, eventually

termios = pytest.importorskip("termios")


@pytest.fixture
def clock(tmp_path):
    return manual_clock.ManualClock(tmp_path / "clock")


@contextmanager
def terminal(clock, *arguments):
    """Yields a way to type, and one to read the screen up to some text. Ends with Ctrl-C."""
    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)

    def press(keys):
        # Between its prompts, and while it prints, the line editor lets go of the terminal.
        eventually(lambda: not termios.tcgetattr(theirs)[3] & termios.ICANON)
        os.write(ours, keys)

    def screen_until(text):
        shown = ""
        while text not in (plain := re.sub(r"\x1b\[[\d;?]*\w", "", shown)):
            assert select.select([ours], [], [], PATIENCE)[0], shown
            shown += os.read(ours, 4096).decode(errors="replace")
        return plain

    command = [sys.executable, "-P", manual_clock.__file__, clock.path, *arguments]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(command, **streams, env=os.environ | {"TERM": "xterm"})
    try:
        yield press, screen_until
        press(b"\x03")
        screen_until("Stopped and saved")
        assert process.wait(PATIENCE) == 0
        assert termios.tcgetattr(theirs) == before
    finally:
        process.kill()


def test_a_line_half_typed_at_the_horn_counts(clock):
    with terminal(clock, *GAME, "--seconds", "3") as (press, screen_until):
        assert re.search(r"··●·+  2  Ana \(red\)", screen_until("accept or pass"))
        press(b"accept\r")
        screen_until("sand runs")
        press(b"18 and 36")
        screen_until("36")
        clock.advance(3)
        assert re.search("(?s)Ana leads on 4.*Ben rolls", screen_until("sand runs"))


def test_a_word_that_runs_past_the_horn_is_not_taken_for_keys(clock):
    ben_may_pass = (*GAME[:-1], "2")
    with terminal(clock, *ben_may_pass, "--keys", "--seconds", "3") as (press, screen_until):
        screen_until("P for pass")
        press(b"a")
        screen_until("sand runs")
        clock.advance(2.9)
        press(b"pine")
        screen_until("pine")
        clock.advance(0.2)
        screen_until("Ben, accept or pass?")
        press(b"apple pie/where is everyone\r")
        assert not re.search("Ben takes it|Passed to", screen_until("Cleo is"))
        clock.advance(1.1)
        press(b"a")
        screen_until("Ben takes it")


def test_a_secret_is_not_shown_and_a_digit_needs_no_enter(clock):
    with terminal(clock, "play", "four-pictures", *GAME[2:]) as (press, screen_until):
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
