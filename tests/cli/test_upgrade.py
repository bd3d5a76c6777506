"""A game begins with the small recogniser, and the larger one comes behind it."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from host.base import runtime
from host.base.errors import Message
from host.cli import loading, upgrade
from host.dialogue.table import Acuity, TableConfig
from host.hearing.expectation import Expectation
from host.hearing.recognisers.shared import SharedRecogniser
from host.store import models
from tests.support.messages import refused
from tests.support.ten_seconds import game_of, rigged
from tests.support.typed_table import Typed, hosting


def ear(name):
    return SimpleNamespace(recognise=lambda *_: name)


@pytest.mark.parametrize(
    ("on_disk", "model", "first", "behind"),
    [
        ([], None, "whisper-tiny", "whisper-small"),
        (["tiny"], "base", "whisper-tiny", "whisper-base"),
        ([], "tiny", "whisper-tiny", None),
        (["base"], None, "whisper-base", None),
        (["small", "tiny"], None, "whisper-small", None),
    ],
)
def test_only_the_small_recogniser_is_waited_for(
    tmp_path, monkeypatch, on_disk, model, first, behind
):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    for size in on_disk:
        models.folder_of(f"whisper-{size}").mkdir()
    fetched = []
    monkeypatch.setattr(loading, "cores", lambda: 2)
    monkeypatch.setattr(upgrade, "fetch_in_background", fetched.append)
    monkeypatch.setattr(upgrade.Upgrade, "start", upgrade.Upgrade.work)
    hearing = loading.hearing("whisper", model, load=lambda name, _: ear(name))
    assert hearing.between_turns(str) is (Acuity.IMPROVING if behind else Acuity.FULL)
    hearing.start_upgrade()
    assert hearing.recogniser.recognise(None, Expectation()) == first
    assert (hearing.between_turns(str), fetched) == (Acuity.FULL, [behind] if behind else [])
    assert hearing.recogniser.recognise(None, Expectation()) == (behind or first)


def test_a_fetch_that_fails_is_told_once_and_tried_until_it_comes(monkeypatch, capsys):
    cause = Message("model-worker-failed", cause="It cannot be downloaded.")
    seen, failures = [], [models.NotFetched(cause)] * 2

    def fetch():
        if failures:
            raise failures.pop()

    better = upgrade.Upgrade(SharedRecogniser([lambda: ear("small")]), fetch, lambda: ear("large"))
    monkeypatch.setattr(time, "sleep", lambda _: seen.append(better.between_turns(str)))
    better.work()
    assert (seen, better.between_turns(str)) == ([Acuity.REDUCED] * 2, Acuity.FULL)
    assert capsys.readouterr().err.count("cannot be downloaded") == 1


def test_where_loading_would_stop_the_sound_it_waits_for_the_host_to_fall_silent(monkeypatch):
    monkeypatch.setattr(runtime, "LOADING_STOPS_SOUND", True)
    said_by_then = []

    def load():
        said_by_then.append(table.all("say")[-1]["text"])
        return ear("large")

    better = upgrade.Upgrade(shared := SharedRecogniser([lambda: ear("small")]), str, load)
    config = TableConfig(acuity=better.between_turns)
    table = Typed(hosting(game_of(), rigged([], [2, 3]), config=config))
    better.work()
    table.say("accept", "")
    assert said_by_then == ["One moment, while I change to my better hearing."]
    assert shared.recognise(None, Expectation()) == "large"


def test_the_workers_failure_reaches_its_parent_in_words(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "file/{models}"))
    with refused(r"^Cannot store the model whisper-small in .*\{models\}", models.NotFetched):
        upgrade.fetch_in_background("whisper-small")


class Endless(BaseHTTPRequestHandler):
    """Sends a megabyte of what is asked for, and then holds the line."""

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.end_headers()
        self.wfile.write(bytes(1 << 20))
        with suppress(ConnectionError):
            self.rfile.read(1)
        self.server.hung_up.release()

    def log_message(self, *_):
        pass


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_fetch_gives_way_ends_with_a_killed_host_and_goes_on_at_the_next_start(
    tmp_path, monkeypatch
):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Endless)
    server.starts, server.hung_up = [], threading.Semaphore(0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    (downloads := models.folder_of("whisper-small").with_suffix(".download")).mkdir()
    for name in ("generation_config.json", "tokenizer.json", "model.safetensors.part"):
        (downloads / name).touch()
    program = "from host.cli import upgrade; upgrade.fetch_in_background('whisper-small')"
    for megabytes in (1, 2):
        with subprocess.Popen([sys.executable, "-c", program]) as host:
            while (downloads / "model.safetensors.part").stat().st_size < megabytes << 20:
                assert host.poll() is None
                time.sleep(0.05)
            worker = int(Path(f"/proc/{host.pid}/task/{host.pid}/children").read_text())
            priority = os.getpriority(os.PRIO_PROCESS, worker), os.sched_getscheduler(worker)
            host.kill()
        assert (priority, server.hung_up.acquire(timeout=300)) == ((19, os.SCHED_IDLE), True)
    server.shutdown()
    assert server.starts == [0, 1 << 20]
