"""Models are fetched from a server of our own, on loopback."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from host.cli import parts
from host.errors import BadInput
from host.hearing import vosk
from host.store import models

BODY = bytes(range(256)) * 2000


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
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
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def publish(body, name="weights"):
        server.body = body
        file = models.File(name=name, size=len(body), sha256=hashlib.sha256(body).hexdigest())
        sources = [f"http://127.0.0.1:{server.server_port}/{path}" for path in ("gone", "good")]
        model = models.Model(licence="", edition=1, sources=sources, files=[file])
        monkeypatch.setattr(models, "catalogue", lambda: {"model": model})

    server.publish = publish
    publish(BODY)
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_a_model_is_fetched_once_with_progress(mirror, capsys):
    assert [(models.ensure("model") / "weights").read_bytes() for _ in range(2)] == [BODY] * 2
    assert mirror.starts == [0]
    assert "100%" in capsys.readouterr().err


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
    with pytest.raises(BadInput, match="damaged"):
        models.ensure("model")
    assert not models.folder_of("model").exists()


def test_a_vosk_archive_is_unpacked(mirror):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("vosk-model/am/final.mdl", "model")
    mirror.publish(packed.getvalue(), "model.zip")
    assert (models.ensure("model", vosk.unpack) / "am/final.mdl").read_text() == "model"


def test_the_scout_on_disk_does_not_take_the_place_of_the_default_model(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    models.folder_of("whisper-tiny").mkdir()
    assert parts.model_for("whisper", None) != "whisper-tiny"
    models.folder_of("whisper-base").mkdir()
    assert parts.model_for("whisper", None) == "whisper-base"
