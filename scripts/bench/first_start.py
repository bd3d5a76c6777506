"""A first start: an empty models folder, and a local server held to a home line's speed."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from host.store import models, places
from host.store.download import download
from scripts.bench import speed, timing
from scripts.bench.players import sitting
from scripts.bench.room import room

_BYTES_A_SECOND = 50e6 / 8
_CHUNK = 1 << 16
_MODELS = ("whisper-tiny", "piper-ljspeech", "whisper-small", "minilm", "resemblyzer")
_HOURGLASS = 4
"""Seconds."""


def _published() -> dict[str, Path]:
    """The files as they are published, by the path of their address. They are fetched once."""
    found = {}
    for name in _MODELS:
        model, folder = models.catalogue()[name], places.models() / "published" / name
        folder.mkdir(parents=True, exist_ok=True)
        for file in model.files:
            download(
                model.urls(file), path := folder / Path(file.name).name, file.sha256, file.size, int
            )
            found[urlsplit(model.urls(file)[0]).path] = path
    return found


@contextmanager
def slow_hub() -> Iterator[tuple[str, list[tuple[float, str, int]]]]:
    """Its address, and each file that has been asked for: when, its path, and its bytes."""
    files, asked = _published(), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            start, began = int(self.headers.get("Range", "bytes=0-")[6:-1]), time.monotonic()
            size = files[self.path].stat().st_size - start
            asked.append((began, self.path, size))
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(size))
            self.end_headers()
            with files[self.path].open("rb") as file, suppress(ConnectionError):
                file.seek(start)
                while chunk := file.read(_CHUNK):
                    due = began + (file.tell() - start) / _BYTES_A_SECOND
                    time.sleep(max(0, due - time.monotonic()))
                    self.wfile.write(chunk)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def first_start(recordings: Path) -> dict[str, object]:
    """Play on, with human answers, until the larger recogniser has taken over and been used."""
    arguments = ("play", *speed.PLAYERS, "--seconds", str(_HOURGLASS), "--seed", "1")
    with slow_hub() as (hub, asked), tempfile.TemporaryDirectory() as empty, room() as place:
        place.env |= {"HF_ENDPOINT": hub, "TABLEHOST_MODELS": empty, "no_proxy": "127.0.0.1"}
        waits, missed = list[float](), 0
        with sitting(place, *arguments) as game:
            while "taken over" not in speed.logged(place):
                more, more_missed = speed.answered(place, game, recordings, 7)
                waits, missed = waits + more, missed + more_missed
            taken_over = time.monotonic() - game.started
            speed.answered(place, game, recordings, 7)
            lengths, peak = timing.hourglass_lengths(place, game), speed.megabytes(game.process.pid)
        card = next(line["at"] for line in game.of("say") if line["text"].startswith("For "))
        waited_for = sum(size for at, _, size in asked if at < game.of("say")[0]["at"] - 2)
        return {
            "launch to the greeting, s": round(game.of("say")[0]["at"] - game.started, 1),
            "launch to the first card, s": round(card - game.started, 1),
            "fetched before the greeting, MB": round(waited_for / 1e6),
            "the larger recogniser had taken over by, s": round(taken_over),
            "dropouts that the sound device reported": speed.dropouts(place),
            "times that the sound was lost": len(game.of("sound")),
            **speed.hourglass_figure(lengths, _HOURGLASS),
            "end of answer to first sound meanwhile (human)": speed.spread(waits),
            "answers not taken": missed,
            "peak memory, MB": peak,
        }
