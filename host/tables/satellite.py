"""A Wyoming satellite as the microphone and the speaker.

Each chunk that it sends is answered with one as long. So both run on the satellite's clock, and
the host knows to the sample what was playing, though nothing tells it when a line has finished.
"""

import socket
import threading
import time
from contextlib import suppress
from typing import BinaryIO, NamedTuple, cast
from urllib.parse import urlsplit

import numpy as np
import soxr
from wyoming.audio import AudioChunk, AudioChunkConverter, AudioStart, AudioStop
from wyoming.event import Event, read_event, write_event
from wyoming.info import Describe
from wyoming.ping import Ping, Pong
from wyoming.satellite import PauseSatellite, RunSatellite

from host.errors import BadInput, Trouble
from host.sound import RATE, Samples, silence
from host.spelling import printable, slug
from host.tables.link import Wire

_PATIENCE = 3.0
"""Seconds. Not every satellite answers a ping, so a dead link shows by its missing audio."""
_LARGEST = 1 << 18
_AHEAD = 0.02
"""Seconds of sound sent beforehand, against a network that is now and then late."""
_RESTS_AFTER = 20.0
"""Seconds of silence after which the speaker is let go."""
_FULL_SCALE = 32768
_PLAYS_AT = 22_050
"""A satellite's usual rate. Its own resampling stretches each chunk, so its delay would grow."""


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def of(cls, uri: str) -> "Address":
        with suppress(ValueError):
            parts = urlsplit(uri)
            if parts.scheme == "tcp" and parts.hostname and parts.port and parts.path in ("", "/"):
                parts.hostname.encode("idna")
                return cls(parts.hostname, parts.port)
        raise BadInput(f"{printable(uri)!r} is no satellite. Write it as tcp://HOST:PORT.")

    def __str__(self) -> str:
        return f"tcp://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"

    @property
    def room(self) -> str:
        return slug(f"{self.host[:100]} {self.port}")


class _Bounded:
    """A socket as a file for `wyoming`, which by itself would read any amount for any time."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._read, self._unsent = b"", b""
        self.deadline = time.monotonic() + _PATIENCE

    def _receive(self) -> None:
        if len(self._read) > _LARGEST:
            raise ValueError
        if (left := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._connection.settimeout(left)
        if not (more := self._connection.recv(1 << 14)):
            raise ConnectionError(0, "it hung up")
        self._read += more

    def readline(self) -> bytes:
        while b"\n" not in self._read:
            self._receive()
        return self.read(self._read.index(b"\n") + 1)

    def read(self, count: int) -> bytes:
        if count > _LARGEST:
            raise ValueError
        while len(self._read) < count:
            self._receive()
        taken, self._read = self._read[:count], self._read[count:]
        return taken

    def writelines(self, lines: tuple[bytes, ...]) -> None:
        self._unsent += b"".join(lines)

    def write(self, data: bytes) -> None:
        self._unsent += data

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, b""
        self._connection.settimeout(_PATIENCE)
        self._connection.sendall(unsent)


class Satellite:
    rate, delay, longest_wait = RATE, 0.2, 15.0

    def __init__(self, address: Address) -> None:
        self._address = address

    def run(self, wire: Wire, closing: threading.Event) -> None:
        try:
            with socket.create_connection(self._address, _PATIENCE) as connection:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                _Call(_Bounded(connection), wire).hold(closing)
        except TimeoutError as error:
            raise Trouble(
                "it sends none. It must be on, and run without --vad or a wake word of its own"
            ) from error
        except OSError as error:
            raise Trouble(f"{error.strerror}. It must be on, and free of Home Assistant") from error


class _Call:
    def __init__(self, file: _Bounded, wire: Wire) -> None:
        self._file, self._wire = file, wire
        self._converter = AudioChunkConverter(RATE, 2, 1)
        self._resampler = soxr.ResampleStream(RATE, _PLAYS_AT, 1, quality="QQ")
        self._quiet = _RESTS_AFTER

    def hold(self, closing: threading.Event) -> None:
        self._send(Describe().event())
        while self._next().type != "info":
            pass
        self._send(RunSatellite().event())
        while not closing.is_set():
            event = self._next()
            if Ping.is_type(event.type):
                self._send(Pong(event.data.get("text")).event())
            elif AudioChunk.is_type(event.type) and len(heard := self._samples(event)):
                self._play(self._wire.exchange(heard))
                self._wire.catch_up()
                self._file.deadline = time.monotonic() + _PATIENCE
        self._send(AudioStop().event())
        self._send(PauseSatellite().event())

    def _send(self, event: Event) -> None:
        write_event(event, cast(BinaryIO, self._file))

    def _next(self) -> Event:
        with suppress(TypeError, LookupError, AttributeError, RecursionError):
            event = read_event(cast(BinaryIO, self._file))
            if event and isinstance(event.data, dict):
                return event
        raise Trouble("what it sends is not the Wyoming protocol. Check the port")

    def _samples(self, event: Event) -> Samples:
        try:
            chunk = AudioChunk.from_event(event)
            if not (
                8000 <= chunk.rate <= 96_000 and chunk.width in (2, 4) and chunk.channels in (1, 2)
            ):
                raise ValueError
            whole = np.frombuffer(self._converter.convert(chunk).audio, "<i2")
        except Exception as error:  # The converter's errors depend on Python's version.
            raise Trouble("its sound is in a form that I cannot use") from error
        return np.asarray(whole / _FULL_SCALE, np.float32)

    def _play(self, samples: Samples) -> None:
        resting = self._quiet >= _RESTS_AFTER
        self._quiet = 0 if samples.any() else self._quiet + len(samples) / RATE
        if self._quiet >= _RESTS_AFTER:
            if not resting:
                self._send(AudioStop().event())
            return
        if resting:
            self._wire.slip()
            self._send(AudioStart(_PLAYS_AT, 2, 1).event())
            samples = np.append(silence(_AHEAD), samples)
        played = np.clip(self._resampler.resample_chunk(samples), -1, 1)
        audio = (played * (_FULL_SCALE - 1)).astype("<i2").tobytes()
        self._send(AudioChunk(_PLAYS_AT, 2, 1, audio).event())
