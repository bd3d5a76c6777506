"""`tablehost satellites`: the search, kept to loopback, and the keys."""

import json
import os
import shutil
import socket
import stat
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from zeroconf import ServiceInfo, Zeroconf

from host.audio.links.address import Address
from host.cli.arguments import parse
from host.cli.commands.serve import serve as run_serve
from host.cli.rooms import keys as room_keys
from host.store import keys, places
from tests.support.esphome import KEY, OTHER_KEY, device
from tests.support.messages import refused
from tests.support.paths import SAMPLES
from tests.support.program import COMMAND, run

VARIABLE = "TABLEHOST_ESPHOME_KEY"
LOOPBACK = "127.0.0.1"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="tried only there")


@contextmanager
def wyoming_service(**facts):
    def answer():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as line:
                    line.recv(4096)
                    line.sendall(json.dumps({"type": "info", "data": facts}).encode() + b"\n")

    with socket.create_server((LOOPBACK, 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        yield listener.getsockname()[1]


def service(kind, name, port, server=None, **facts):
    kind, where = f"_{kind}._tcp.local.", [socket.inet_aton(LOOPBACK)]
    server = f"{server or name}.local."
    return ServiceInfo(
        kind, f"{name}.{kind}", port, properties=facts, server=server, addresses=where
    )


@on_linux
@pytest.mark.long
def test_both_kinds_are_found_with_the_line_to_run_and_no_esphome_device_is_touched():
    assert "No speaker was found" in run("satellites", "--address", LOOPBACK, "--seconds", "1")[1]
    with (
        Zeroconf([LOOPBACK]) as network,
        wyoming_service(satellite={"name": "den"}) as den,
        wyoming_service(asr=[{"name": "whisper"}]) as whisper,
        socket.create_server((LOOPBACK, 0)) as untouched,
    ):
        port = untouched.getsockname()[1]
        voice = {"project_name": "Home Assistant Voice PE", "api_encryption": "Noise"}
        for each in (
            service("esphomelib", "kitchen-09ab", port, friendly_name="Kitchen\x1b[2J", **voice),
            service("esphomelib", "lva-01", port, "odd; name $(x)"),
            service("esphomelib", "lamp", port),
            service("wyoming", "den", den),
            service("wyoming", "whisper", whisper),
        ):
            network.register_service(each, cooperating_responders=True)
        status, told, _ = run("satellites", "--address", LOOPBACK)
        untouched.setblocking(False)
        with pytest.raises(BlockingIOError):
            untouched.accept()
    flags = [
        f"esphome://kitchen-09ab.local:{port}",
        f"tcp://{LOOPBACK}:{den}",
        f"esphome://{LOOPBACK}:{port}",
    ]
    lines = [[each] for each in flags] + [flags, [f"esphome://lamp.local:{port}"]]
    assert [line.strip() for line in told.splitlines() if line.startswith(" ")] == [
        " --satellite ".join(["tablehost serve", *each]) for each in lines
    ]
    assert (status, told.count("asked for its encryption key"), "\x1b" in told) == (0, 1, False)
    assert told.index("may have no microphone") < told.index("lamp")


def kept(speaker):
    return keys.read(places.room(Address.of(speaker.uri).room))


def files_with(key, home):
    return [
        path for path in home.rglob("*") if path.is_file() and key.encode() in path.read_bytes()
    ]


@pytest.mark.parametrize(
    "given",
    [{"typed": f' "{KEY}"\r\n'}, {"env": {VARIABLE: f"{OTHER_KEY}, {KEY}"}}],
    ids=["pipe", "env"],
)
def test_a_key_is_given_once_kept_for_its_owner_alone_and_can_be_forgotten(home, given):
    with device(key=KEY) as speaker:
        status, told, errors = run("satellites", "--ask-key", speaker.uri, **given)
        assert (status, f"serve --satellite {speaker.uri}" in told) == (0, True), errors
        assert "is kept" in run("satellites", "--ask-key", speaker.uri)[1]
    (file,) = files_with(KEY, home)
    assert (KEY in told + errors, files_with(OTHER_KEY, home)) == (False, [])
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "forgotten" in run("satellites", "--forget-key", speaker.uri)[1]
    assert files_with(KEY, home) == []


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"typed": ""}, "No key was given"),
        ({"typed": OTHER_KEY}, "key is wrong"),
        ({"typed": KEY[:-5]}, "no encryption key"),
        ({"env": {VARIABLE: OTHER_KEY}}, "key is wrong"),
        ({"env": {VARIABLE: KEY[:-5]}}, f"{VARIABLE} holds something"),
    ],
)
def test_a_bad_key_gets_its_message_and_is_neither_shown_nor_kept(home, given, cause):
    with device(key=KEY) as speaker:
        status, told, errors = run("satellites", "--ask-key", speaker.uri, **given)
    assert (status, cause in errors, kept(speaker)) == (2, True, None), errors
    assert not [
        key for key in (KEY[:20], OTHER_KEY) if key in told + errors or files_with(key, home)
    ]


@pytest.mark.parametrize(
    "before", [("satellites", "--ask-key"), ("serve", "--satellite"), ("serve", "--key")]
)
def test_a_key_on_the_command_line_is_refused_and_not_quoted(before):
    status, told, errors = run(*before, KEY)
    assert (status, "never given on the command line" in errors) == (2, True)
    assert KEY[:8] not in told + errors


@on_linux
def test_serve_asks_at_a_terminal_shows_nothing_and_hides_the_variable_from_ps():
    ours, theirs = os.openpty()
    shown = []

    def until(words, times=1):
        while "".join(shown).count(words) < times:
            shown.append(os.read(ours, 4096).decode())

    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with device(key=KEY) as speaker:
        # The model's name is refused only after the key has been asked for.
        command = [*COMMAND, "serve", "--satellite", speaker.uri, "--model", "none"]
        env = os.environ | {VARIABLE: OTHER_KEY}
        with subprocess.Popen(command, env=env, start_new_session=True, **ends) as serve:
            os.close(theirs)
            until("It is not shown")
            assert OTHER_KEY.encode() not in Path(f"/proc/{serve.pid}/environ").read_bytes()
            os.write(ours, b"nonsense\n")
            until("It is not shown", 2)
            os.write(ours, f"{KEY}\n".encode())
            until("none")
    os.close(ours)
    assert (kept(speaker), KEY in "".join(shown), "nonsense" in "".join(shown)) == (
        KEY,
        False,
        False,
    )


def test_serve_refuses_a_wrong_flag_before_it_asks_for_a_key(monkeypatch):
    asked = []
    monkeypatch.setattr(room_keys, "ask_if_needed", lambda *arguments: asked.append(arguments))
    with refused("wake phrase"):
        run_serve(parse(["serve", "--satellite=esphome://127.0.0.1:1", "--wake=a"]))
    assert asked == []


def test_a_key_of_version_1_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "key-1.json", keys.path(home))
    assert keys.read(home) == KEY
