"""Runs the real command in a process of its own."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "host"]
GAME = ("play", "ten-seconds", "--text", "--players", "Ana,Ben,Cleo", "--seed", "3")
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
