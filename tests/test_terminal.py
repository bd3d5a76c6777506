"""Typed play at a real terminal, where the sand runs by the clock."""

import os
import re
import select
import subprocess

import pytest

from tests.test_command_line import COMMAND, GAME

termios = pytest.importorskip("termios")


def test_a_line_half_typed_at_the_horn_counts_and_ctrl_c_leaves_the_terminal_as_it_was():
    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)

    def screen_until(text):
        shown = ""
        while text not in shown:
            assert select.select([ours], [], [], 20)[0], shown
            shown += os.read(ours, 4096).decode(errors="replace")
        return re.sub(r"\x1b\[[\d;?]*\w", "", shown)

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen([*COMMAND, *GAME, "--seconds", "2"], **streams, env=env)
    try:
        assert re.search(r"··●·+  2  Ana \(red\)", screen_until("accept or pass"))
        os.write(ours, b"accept\r")
        screen_until("sand runs")
        os.write(ours, b"18 and 36")
        assert "Ana moves up" in screen_until("Ben rolls")
        os.write(ours, b"\x03")
        screen_until("Stopped and saved")
        assert process.wait(10) == 0
        assert termios.tcgetattr(theirs) == before
    finally:
        process.kill()
