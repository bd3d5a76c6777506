"""A satellite, its room and its network, timed in samples, so that every run is the same."""

import random
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
import soxr
from wyoming.audio import AudioChunk
from wyoming.event import Event

from host.audio.links.playout import Playout
from host.audio.playlist import Playlist
from host.audio.samples import RATE, Samples, from_pcm, silence
from host.tables.duplex import Duplex
from host.tables.ear_thread import EarThread
from scripts.bench.network import DELAY, JITTER

_CHUNK = 1024
"""Samples that a satellite sends at a time."""
_SPEAKER_RATE = 22_050
"""Hertz."""
_SPEAKER_LATENCY = 0.07
"""Seconds from a chunk's arrival at an idle speaker to its sound at the microphone."""


class Stall(NamedTuple):
    start: float
    seconds: float
    both_ways: bool = True
    """If not, only the sound for the speaker is held up, which the host cannot see."""


@dataclass
class Conditions:
    stalls: Sequence[Stall] = ()
    ppm: float = 0.0
    """By which the speaker's clock is slower than the microphone's."""
    seed: int = 0


class _Ear(NamedTuple):
    """Stands in for the ear's thread, and does its work at once."""

    give: Callable[[Samples, Samples], None]
    reset_echo: Callable[[], None]


class SimulatedLink:
    def __init__(self, conditions: Conditions, response: Samples, room: Samples) -> None:
        """`response` is from speaker to microphone. `room` is all else that is heard."""
        self._conditions, self._response = conditions, response
        self._chance = random.Random(conditions.seed)
        self._microphone = room.copy()
        self._speaker = silence(len(room) / RATE, _SPEAKER_RATE)
        self._resampler = soxr.ResampleStream(_SPEAKER_RATE * (1 - conditions.ppm / 1e6), RATE, 1)
        self._sounded = self._echoed = 0
        """Samples that have left the speaker, at its rate and at the microphone's."""
        self._now = 0.0
        self._speaker_free = 0
        """The sample at which the speaker runs out of sound."""
        self.underruns = 0
        """Times that the speaker ran dry after it had begun."""

    def run(
        self,
        playlist: Playlist,
        hear: Callable[[Samples, Samples], None],
        forget_echo: Callable[[], None],
    ) -> None:
        """Until the room's sound ends."""
        ear = cast(EarThread, _Ear(hear, forget_echo))
        playout = Playout(Duplex(RATE, playlist, ear, threading.Event(), lambda: None), self._play)
        for end in range(_CHUNK, len(self._microphone) + 1, _CHUNK):
            self._sound_until(end / RATE + 2 * DELAY + _SPEAKER_LATENCY)
            self._now = max(self._now, self._arrival(end / RATE, to_host=True))
            playout.answer(self._microphone[end - _CHUNK : end].copy(), self._now)

    def _arrival(self, sent: float, *, to_host: bool) -> float:
        due = sent + DELAY + self._chance.uniform(0, JITTER)
        for start, seconds, both_ways in self._conditions.stalls:
            if (both_ways or not to_host) and start <= due < start + seconds:
                due = start + seconds
        return due

    def _play(self, event: Event) -> None:
        """The speaker plays all that it is sent, in order, and waits when it has nothing."""
        if not AudioChunk.is_type(event.type):
            return
        sent = from_pcm(AudioChunk.from_event(event).audio)
        heard_at = self._arrival(self._now, to_host=False) + _SPEAKER_LATENCY
        due = self._speaker_sample(heard_at)
        self.underruns += 0 < self._speaker_free < due
        start = max(due, self._speaker_free)
        self._speaker_free = start + len(sent)
        room_left = self._speaker[start : self._speaker_free]
        room_left[:] = sent[: len(room_left)]

    def _speaker_sample(self, seconds: float) -> int:
        return round(seconds * _SPEAKER_RATE * (1 - self._conditions.ppm / 1e6))

    def _sound_until(self, seconds: float) -> None:
        """Add the echo to the microphone's sound. Nothing sent from now on can come so soon."""
        until = self._speaker_sample(seconds)
        samples = self._resampler.resample_chunk(self._speaker[self._sounded : until])
        size = 1 << (len(samples) + len(self._response)).bit_length()
        echo = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(self._response, size))
        reached = self._microphone[self._echoed : self._echoed + size]
        reached += echo[: len(reached)]
        self._sounded, self._echoed = until, self._echoed + len(samples)
