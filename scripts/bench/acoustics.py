"""Simulated rooms, for the figures that need no clock."""

import random
from pathlib import Path

import numpy as np

from host.audio.samples import RATE, Samples, silence
from host.hearing import recording
from scripts.bench.voices import LEVEL, human, levelled, trimmed

_BABBLE_DB = 15


class Acoustics:
    def __init__(
        self, recordings: Path, seed: int = 1, rooms: tuple[str, ...] = ("rooms/*",)
    ) -> None:
        self.chance = random.Random(seed)
        self._noise = np.random.default_rng(seed)
        paths = sorted(path for each in rooms for path in recordings.glob(f"{each}.flac"))
        self._seats = [recording.load(path) for path in paths]
        self._talk = [trimmed(clip) for _, clip in human(recordings, "sentence")[:60]]

    def from_seat(self, samples: Samples, level: float = LEVEL, seat: int | None = None) -> Samples:
        """As heard from a seat about a metre away, with 0.4 s more for the room to fall quiet."""
        response = self.response() if seat is None else self._seats[seat]
        length = len(samples) + round(0.4 * RATE)
        size = 1 << (length + len(response)).bit_length()
        heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[:length]
        return levelled(heard.astype(np.float32), level)

    def response(self) -> Samples:
        """The impulse response of some seat."""
        return self.chance.choice(self._seats)

    def hiss(self, length: int) -> Samples:
        return self._noise.normal(0, 4e-4, length).astype(np.float32)

    def babble(self, length: int) -> Samples:
        """Three other people, 15 dB under a player."""
        count = length // (2 * RATE) + 2
        chats = (np.concatenate(self.chance.choices(self._talk, k=count)) for _ in range(3))
        mixed = np.sum([self.from_seat(np.resize(chat, length))[:length] for chat in chats], axis=0)
        return np.asarray(mixed * LEVEL / mixed.std() * 10 ** (-_BABBLE_DB / 20), np.float32)

    def echo(self, played: Samples, delay: float) -> Samples:
        """As loud as a player."""
        return self.from_seat(np.append(silence(delay), played))[: len(played)]
