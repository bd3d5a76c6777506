"""A room that runs in real time with no sound server, and so costs almost nothing."""

import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from host.audio.samples import RATE, Samples, frames, silence
from scripts.bench.room import BLOCK, Tape

_CHUNK = 6 * BLOCK  # Samples: 30 ms.
_HISS = 4e-4
_ECHO_DELAY = 0.03  # Seconds.

Speaker = Callable[[int], Samples]
Microphone = Callable[[Samples], None]


class SimulatedRoom:
    def __init__(self, folder: Path, echo: float) -> None:
        self.env = os.environ | {"TABLEHOST_HOME": str(folder)}
        self.speaker, self.microphone = Tape(), Tape()
        self._echo, self._in_the_air = echo, silence(_ECHO_DELAY)
        self._device: tuple[Speaker, Microphone] | None = None
        self._lock, self._speech = threading.Lock(), silence(0)
        self._noise = np.random.default_rng(1)

    def play(self, samples: Samples) -> None:
        """As a player would speak. Returns when it has been heard."""
        with self._lock:
            self._speech = np.append(self._speech, samples)
        time.sleep(len(samples) / RATE)
        while len(self._speech):
            time.sleep(0.01)

    @contextmanager
    def holding(self, speaker: Speaker, microphone: Microphone) -> Iterator[None]:
        self._device = speaker, microphone
        try:
            yield
        finally:
            self._device = None

    def run(self, closing: threading.Event) -> None:
        due = time.monotonic()
        while not closing.wait(max(0.0, (due := due + _CHUNK / RATE) - time.monotonic())):
            device = self._device
            played = device[0](_CHUNK) if device else silence(_CHUNK / RATE)
            echo, self._in_the_air = np.split(np.append(self._in_the_air, played), [_CHUNK])
            heard = self._echo * echo + self._noise.normal(0, _HISS, _CHUNK).astype(np.float32)
            with self._lock:
                speech, self._speech = self._speech[:_CHUNK], self._speech[_CHUNK:]
            heard[: len(speech)] += speech
            for tape, sound in ((self.speaker, played), (self.microphone, heard)):
                for left, block in enumerate(frames(sound, BLOCK), 1 - _CHUNK // BLOCK):
                    tape.add(block, due + left * BLOCK / RATE)
            if device:
                device[1](heard)


@contextmanager
def simulated_room(echo: float = 1.0) -> Iterator[SimulatedRoom]:
    """`echo` is the speaker's gain at the microphone. A Voice PE cancels its own echo."""
    closing = threading.Event()
    with tempfile.TemporaryDirectory() as folder:
        made = SimulatedRoom(Path(folder), echo)
        threading.Thread(target=made.run, args=(closing,), daemon=True).start()
        try:
            yield made
        finally:
            closing.set()
