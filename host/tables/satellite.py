"""A Wyoming satellite as the microphone and the speaker.

Each chunk that it sends is answered with one as long. So both run on the satellite's clock, and
the host knows to the sample what was playing, though nothing tells it when a line has finished.
"""

import logging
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

from host.downmix import Downmix
from host.errors import BadInput, Trouble
from host.sound import RATE, Samples, silence
from host.spelling import printable, slug
from host.tables.link import HUM_LEVEL, Wire, kept_awake
from host.tables.timetable import Timetable

_log = logging.getLogger(__name__)

_PATIENCE = 3.0
"""Seconds. Not every satellite answers a ping, so a dead link shows by its missing audio."""
_PINGS_EVERY = 10.0
"""Seconds of sound. A satellite checks that its host is alive only once it has been pinged."""
_LARGEST = 1 << 18
_AHEAD = 0.02
"""Seconds of sound sent beforehand, against a network that is now and then late."""
_RESTS_AFTER = 20.0
"""Seconds of silence after which the speaker is let go."""
_SHORTENS_AFTER = 1.0
"""Seconds of silence after which the speaker may be let catch up."""
_FULL_SCALE = 32768
_PLAYS_AT = 22_050
"""A satellite's usual rate. Its own resampling stretches each chunk, so its delay would grow."""

_UNREACHABLE = "it does not answer. It must be on, and at that address"
_TAKEN = (
    "it is serving another host. Disable it in Home Assistant, or stop the other Tablehost. "
    "If there is neither, it holds a connection that has died: restart it if this lasts"
)
_NOT_STREAMING = (
    "it sends none. Its microphone must work, and it must run without --vad or a wake word of its "
    "own"
)
_CUT_OFF = "its sound has stopped coming. Check its power and the network"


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

    def __init__(self, address: Address, *, bluetooth: bool = False) -> None:
        self._address, self._bluetooth = address, bluetooth

    def run(self, wire: Wire, closing: threading.Event) -> None:
        try:
            with socket.create_connection(self._address, _PATIENCE) as connection:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                _Call(_Bounded(connection), wire, self._bluetooth).hold(closing)
        except TimeoutError as error:
            raise Trouble(_UNREACHABLE) from error
        except OSError as error:
            raise Trouble(f"{error.strerror}. It must be on, and at that address") from error


class _Call:
    def __init__(self, file: _Bounded, wire: Wire, bluetooth: bool) -> None:
        self._file, self._wire = file, wire
        self._exchange = kept_awake(wire.exchange, RATE) if bluetooth else wire.exchange
        self._converter = AudioChunkConverter(RATE, 2)
        self._resampler = soxr.ResampleStream(RATE, _PLAYS_AT, 1, quality="QQ")
        self._downmix = Downmix(RATE)
        self._timetable = Timetable()
        self._unpinged = 0.0
        """Seconds of sound since our last ping."""
        self._if_lost = _UNREACHABLE
        """What a silence or a closed connection would mean, at this point of the call."""
        self._resting, self._dry, self._quiet = True, True, 0.0

    def hold(self, closing: threading.Event) -> None:
        try:
            self._greet()
            while not closing.is_set():
                self._take(self._next())
            self._send(AudioStop().event())
            self._send(PauseSatellite().event())
        except OSError as error:
            hung_up = self._if_lost == _NOT_STREAMING and not isinstance(error, TimeoutError)
            raise Trouble(_CUT_OFF if hung_up else self._if_lost) from error

    def _greet(self) -> None:
        """A satellite that has another host describes itself, but is deaf after any other event.

        So a second description shows that it has taken us on, even if it never answers a ping.
        """
        self._send(Describe().event())
        while self._next().type != "info":
            pass
        self._if_lost = _TAKEN
        self._file.deadline = time.monotonic() + _PATIENCE
        for event in (RunSatellite(), Ping(), Describe()):
            self._send(event.event())

    def _take(self, event: Event) -> None:
        if self._if_lost == _TAKEN:
            self._if_lost = _NOT_STREAMING
        if Ping.is_type(event.type):
            text = event.data.get("text")
            self._send(Pong(printable(text) if isinstance(text, str) else None).event())
        elif AudioChunk.is_type(event.type) and len(heard := self._samples(event)):
            self._if_lost = _CUT_OFF
            self._answer(heard)
            self._unpinged += len(heard) / RATE
            if self._unpinged >= _PINGS_EVERY:
                self._unpinged = 0.0
                self._send(Ping().event())
            self._wire.catch_up()
            self._file.deadline = time.monotonic() + _PATIENCE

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
            # The converter would add two channels up, and clip.
            channels = whole.reshape(-1, chunk.channels) / _FULL_SCALE
        except Exception as error:  # The converter's errors depend on Python's version.
            raise Trouble("its sound is in a form that I cannot use") from error
        return self._downmix.mono(channels.astype(np.float32))

    def _answer(self, heard: Samples) -> None:
        seconds = len(heard) / RATE
        self._timetable.note(time.monotonic(), seconds)
        if self._timetable.is_stalled:
            if not self._dry:
                _log.warning("Sound dropout: a satellite's network has stalled")
            self._wire.miss(heard)
            self._dry = True
            return
        samples = self._exchange(heard)
        self._quiet = 0 if np.abs(samples).max() > 2 * HUM_LEVEL else self._quiet + seconds
        if not samples.any() and (self._resting or self._quiet >= _RESTS_AFTER):
            if not self._resting:
                self._send(AudioStop().event())
            self._resting = self._dry = True
        elif self._quiet >= _SHORTENS_AFTER and self._timetable.spares(seconds):
            self._wire.slip()
        else:
            self._play(samples)

    def _play(self, samples: Samples) -> None:
        if self._resting:
            self._send(AudioStart(_PLAYS_AT, 2, 1).event())
        if self._dry:
            self._wire.slip()
            self._timetable.restart()
            samples = np.append(silence(_AHEAD), samples)
        self._resting = self._dry = False
        played = np.clip(self._resampler.resample_chunk(samples), -1, 1)
        audio = (played * (_FULL_SCALE - 1)).astype("<i2").tobytes()
        self._send(AudioChunk(_PLAYS_AT, 2, 1, audio).event())
