"""Models are fetched from a server of our own, on loopback."""

import hashlib
import io
import shutil
import threading
import time
import zipfile
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from host.base.errors import BadInput, Trouble
from host.cli import fetching
from host.language.wording import render
from host.store import models
from tests.support.messages import refused

BODY = bytes(range(256)) * 2000


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if server.refusals:
            status, headers = server.refusals.pop(0)
            self.send_response(status)
            for name, value in ({"Content-Length": "0"} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            return
        if not self.path.startswith("/good/") or server.allowance == 0:
            self.send_error(404)
            return
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.ranges else 0
        server.starts.append(start)
        server.allowance -= 1
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(server.body) - start))
        self.end_headers()
        self.wfile.write(server.body[start : start + server.breaks_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Mirror)
    server.ranges, server.starts, server.allowance, server.breaks_after = True, [], 99, 10**9
    server.refusals, server.address = [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def publish(body, name="weights", sources=None):
        server.body = body
        file = models.File(name=name, size=len(body), sha256=hashlib.sha256(body).hexdigest())
        sources = sources or [f"{server.address}/{path}" for path in ("gone", "good")]
        model = models.Model(licence="", edition=1, sources=sources, files=[file])
        monkeypatch.setattr(models, "catalogue", lambda: {"model": model})

    server.publish = publish
    publish(BODY)
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_a_model_is_fetched_once_with_progress(mirror):
    counts = []
    folders = [models.ensure("model", progress=counts.append) for _ in range(2)]
    assert [(folder / "weights").read_bytes() for folder in folders] == [BODY] * 2
    assert mirror.starts == [0]
    assert (counts == sorted(set(counts)), counts[0] < len(BODY) == counts[-1]) == (True, True)


def test_a_broken_connection_goes_on_from_where_it_broke(mirror):
    mirror.breaks_after = 1 << 18
    assert (models.ensure("model") / "weights").read_bytes() == BODY
    assert mirror.starts == [0, 1 << 18]


@pytest.mark.parametrize("ranges", [True, False])
def test_an_interrupted_download_is_finished_by_the_next_start(mirror, ranges):
    mirror.breaks_after, mirror.allowance = 1 << 17, 1
    with pytest.raises(BadInput):
        models.ensure("model")
    assert not models.folder_of("model").exists()
    mirror.breaks_after, mirror.allowance, mirror.ranges = 10**9, 9, ranges
    assert (models.ensure("model") / "weights").read_bytes() == BODY
    assert mirror.starts == [0, (1 << 17) * ranges]


def test_a_wrong_checksum_installs_nothing(mirror):
    mirror.body = BODY[::-1]
    with refused("damaged"):
        models.ensure("model")
    assert not models.folder_of("model").exists()


def test_a_vosk_archive_is_unpacked(mirror, capsys):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("vosk-model/am/final.mdl", "model")
    mirror.publish(packed.getvalue(), "model.zip")
    assert (fetching.fetch("model") / "am/final.mdl").read_text() == "model"
    assert "100%" in capsys.readouterr().err


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(time, "sleep", (seconds := []).append)
    return seconds


def test_a_busy_server_is_given_the_time_that_it_asks_for(mirror, waits):
    mirror.publish(BODY, sources=[f"{mirror.address}/good"])
    mirror.refusals = [(429, {"Retry-After": "7"}), (503, {"Retry-After": "20"})]
    assert (models.ensure("model") / "weights").read_bytes() == BODY
    assert waits == [7, 20]


@pytest.mark.parametrize("as_date", [False, True])
def test_a_server_that_asks_for_long_is_left_alone_for_that_long(mirror, waits, as_date):
    after = formatdate(time.time() + 7200, usegmt=True) if as_date else "7200"
    mirror.refusals, told = [(429, {"Retry-After": after})], []
    assert fetching.until_fetched(lambda: models.ensure("model"), told.append).is_dir()
    assert waits == [pytest.approx(7200, abs=600)]
    assert "the server is busy. Try again in 1" in render(told[0])


def test_a_failed_download_is_tried_again_at_growing_intervals(mirror, waits):
    mirror.refusals = [(500, {})] * 6
    assert fetching.until_fetched(lambda: models.ensure("model"), str).is_dir()
    assert waits == [15, 30, 60]


def test_another_hub_can_be_named(mirror, monkeypatch):
    mirror.publish(BODY, sources=["https://huggingface.co/good"])
    monkeypatch.setenv("HF_ENDPOINT", f"{mirror.address}/")
    assert (models.ensure("model") / "weights").read_bytes() == BODY


@pytest.mark.parametrize(
    ("fault", "told"),
    [("tls", "certificate.*clock"), ("proxy", "the proxy.*HTTPS_PROXY"), ("hub", "HF_ENDPOINT")],
)
def test_each_failure_is_given_its_true_cause(mirror, monkeypatch, fault, told):
    secure = mirror.address.replace("http:", "https:")
    mirror.publish(BODY, sources=["https://huggingface.co" if fault == "hub" else secure])
    monkeypatch.setenv("HF_ENDPOINT", "no scheme")
    if fault == "proxy":
        for name, value in {"https_proxy": mirror.address, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)
    with refused(told):
        models.ensure("model")


def test_a_sign_in_page_does_not_take_the_place_of_what_was_fetched(mirror):
    mirror.breaks_after, mirror.allowance = 1 << 17, 1
    with pytest.raises(BadInput):
        models.ensure("model")
    mirror.refusals = [(200, {})] * 2
    with refused("Sign in to the network"):
        models.ensure("model")
    mirror.breaks_after, mirror.allowance = 10**9, 1
    assert (models.ensure("model").is_dir(), mirror.starts) == (True, [0, 1 << 17])


def test_nothing_is_fetched_onto_a_disk_without_room_for_it(mirror, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=len(BODY)))
    with refused("needs 1 MB free", Trouble):
        models.ensure("model")
    assert mirror.starts == []


def test_a_model_that_cannot_be_prepared_is_not_installed(mirror):
    def prepare(*_):
        raise models.PreparationFailed("model-out-of-memory")

    with refused("Cannot store the model model in .*: out of memory. Make room", Trouble):
        models.ensure("model", prepare)
    assert not models.folder_of("model").exists()


@pytest.mark.parametrize("is_right", [True, False])
def test_a_model_in_a_wheel_comes_through_pip_without_what_it_needs(
    tmp_path, monkeypatch, is_right
):
    with zipfile.ZipFile(wheel := tmp_path / "voices-1.0-py3-none-any.whl", "w") as archive:
        about = "Metadata-Version: 2.1\nName: voices\nVersion: 1.0\nRequires-Dist: torch\n"
        archive.writestr("voices-1.0.dist-info/METADATA", about)
        archive.writestr("voices-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    digest = hashlib.sha256(wheel.read_bytes() if is_right else b"another").hexdigest()
    file = models.File(name=wheel.name, size=wheel.stat().st_size, sha256=digest)
    model = models.Model(licence="", edition=1, package="voices==1.0", files=[file])
    monkeypatch.setattr(models, "catalogue", lambda: {"voices": model})
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    if is_right:
        assert (models.ensure("voices") / wheel.name).read_bytes() == wheel.read_bytes()
    else:
        with pytest.raises(models.NotFetched) as failure:
            models.ensure("voices")
        assert "pip could not fetch voices==1.0" in render(failure.value.message)
        assert not models.folder_of("voices").exists()
