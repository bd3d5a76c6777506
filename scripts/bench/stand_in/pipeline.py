"""One of the media player's two pipelines: it fetches a file, decodes it, and plays it."""

import io
import random
import threading
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import numpy as np
import soundfile

from host.audio.samples import RATE, Samples, resampled, silence

MIXER_RATE = 48_000
_STARTING = (0.08, 0.18)
"""Seconds from a URL to its first sound. It differs each time, and so does the echo's delay."""


class Pipeline:
    def __init__(self, container: str) -> None:
        """It has only that decoder."""
        self._container = container
        self._lock, self._chance = threading.Lock(), random.Random(1)
        self._sound, self._generation = silence(0), 0
        self._on_end: Callable[[], None] | None = None
        self.urls: list[str] = []
        self.refused: list[str] = []
        """Files that it could not fetch or play."""

    @property
    def is_playing(self) -> bool:
        return bool(len(self._sound))

    def stop(self) -> None:
        with self._lock:
            self._sound, self._on_end = silence(0), None
            self._generation += 1

    def start(self, url: str, on_end: Callable[[], None] | None = None) -> None:
        """In place of what is playing."""
        self.stop()
        self.urls.append(url)
        due = time.monotonic() + self._chance.uniform(*_STARTING)
        arguments = (url, self._generation, due, on_end)
        threading.Thread(target=self._load, args=arguments, daemon=True).start()

    def pull(self, count: int) -> Samples:
        with self._lock:
            part, self._sound, on_end = self._sound[:count], self._sound[count:], self._on_end
            if has_ended := len(part) and not len(self._sound):
                self._on_end = None
        if has_ended and on_end:
            on_end()
        return np.pad(part, (0, count - len(part)))

    def _load(
        self, url: str, generation: int, due: float, on_end: Callable[[], None] | None
    ) -> None:
        try:
            sound = self._fetch(url)
        except (OSError, ValueError, soundfile.SoundFileError):
            self.refused.append(url)
            return
        # Any time that is left is silence, so that a file starts on any sample.
        wait = silence(max(0.0, due - time.monotonic()))
        with self._lock:
            if generation == self._generation:
                self._sound, self._on_end = np.append(wait, sound), on_end

    def _fetch(self, url: str) -> Samples:
        parts = urlsplit(url)
        with closing(HTTPConnection(parts.netloc, timeout=5)) as connection:
            connection.request("GET", parts.path)
            response = connection.getresponse()
            if response.getheader("Content-Type") != f"audio/{self._container}":
                raise ValueError
            with soundfile.SoundFile(io.BytesIO(response.read())) as file:
                found = (file.format.lower(), file.samplerate, file.subtype, file.channels)
                if found != (self._container, MIXER_RATE, "PCM_16", 1):
                    raise ValueError
                return resampled(file.read(dtype="float32"), MIXER_RATE, RATE)
