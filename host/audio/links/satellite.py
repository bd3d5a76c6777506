"""A Wyoming satellite as the microphone and the speaker.

Each chunk that it sends is answered with one as long. So both run on the satellite's clock, and
the host knows to the sample what was playing, though nothing tells it when a line has finished.
"""

import socket
import threading
import time
from contextlib import suppress
from enum import Enum
from typing import BinaryIO, cast

from wyoming.audio import AudioChunk, AudioChunkConverter, AudioStop
from wyoming.event import Event, read_event, write_event
from wyoming.info import Describe
from wyoming.ping import Ping, Pong
from wyoming.satellite import PauseSatellite, RunSatellite

from host.audio.downmix import Downmix
from host.audio.links.address import Address
from host.audio.links.link import AudioHandler
from host.audio.links.playout import Playout
from host.audio.samples import RATE, Samples, from_pcm
from host.base.errors import Trouble
from host.base.spelling import printable

_TIMEOUT = 3.0
"""Seconds. Not every satellite answers a ping, so a dead link shows by its missing audio."""
_PING_INTERVAL = 10.0
"""Seconds of sound. A satellite checks that its host is alive only once it has been pinged."""
_MAX_EVENT_BYTES = 1 << 18
"""Bytes in one event, so that a peer cannot fill the memory."""
_OTHER_SERVICES = ("asr", "tts", "wake", "handle", "intent")


class _Stage(Enum):
    """How far a connection has come. The value is the message for a silence at that stage."""

    CONNECTED = "satellite-no-answer"
    DESCRIBED = "satellite-has-other-host"
    ACCEPTED = "satellite-not-streaming"
    STREAMING = "satellite-stream-stopped"


class _BoundedSocket:
    """A socket as a file for `wyoming`, which by itself would read any amount for any time."""

    def __init__(self, connection: socket.socket, timeout: float) -> None:
        self._connection, self._timeout = connection, timeout
        self._read, self._unsent = b"", b""
        self.extend_deadline()

    def extend_deadline(self) -> None:
        """All reading from now on must be done within the timeout."""
        self._deadline = time.monotonic() + self._timeout

    def _receive(self) -> None:
        if len(self._read) > _MAX_EVENT_BYTES:
            raise ValueError
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._connection.settimeout(left)
        if not (more := self._connection.recv(1 << 14)):
            raise ConnectionError
        self._read += more

    def readline(self) -> bytes:
        while b"\n" not in self._read:
            self._receive()
        return self.read(self._read.index(b"\n") + 1)

    def read(self, count: int) -> bytes:
        if count > _MAX_EVENT_BYTES:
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
        self._connection.settimeout(self._timeout)
        self._connection.sendall(unsent)


class Satellite:
    rate = RATE
    is_live = True
    delay = 0.2
    """Seconds. A satellite does not report its own, so this stands until the echo gives it."""
    max_retry_wait = 15.0
    """Seconds. A satellite may be off for days."""

    def __init__(
        self, address: Address, *, bluetooth: bool = False, timeout: float = _TIMEOUT
    ) -> None:
        self._address, self._bluetooth, self._timeout = address, bluetooth, timeout

    def run(self, handler: AudioHandler, closing: threading.Event) -> None:
        try:
            with socket.create_connection(self._address.endpoint, self._timeout) as connection:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                _Connection(
                    _BoundedSocket(connection, self._timeout), handler, self._bluetooth
                ).run(closing)
        except TimeoutError as error:
            raise Trouble(_Stage.CONNECTED.value) from error
        except OSError as error:
            raise Trouble("satellite-unreachable", error=error.strerror) from error


def is_other_service(address: Address, timeout: float) -> bool:
    """Whether it says that it is no satellite. Recognisers and voices speak Wyoming too."""
    with suppress(OSError, Trouble), socket.create_connection(address.endpoint, timeout) as line:
        facts = _describe(_BoundedSocket(line, timeout)).data
        return not facts.get("satellite") and any(map(facts.get, _OTHER_SERVICES))
    return False


def _read_event(file: _BoundedSocket) -> Event:
    with suppress(TypeError, LookupError, AttributeError, RecursionError):
        event = read_event(cast(BinaryIO, file))
        if event and isinstance(event.data, dict):
            return event
    raise Trouble("satellite-not-wyoming")


def _describe(file: _BoundedSocket) -> Event:
    write_event(Describe().event(), cast(BinaryIO, file))
    while (event := _read_event(file)).type != "info":
        pass
    return event


class _Connection:
    def __init__(self, file: _BoundedSocket, handler: AudioHandler, bluetooth: bool) -> None:
        self._file, self._handler = file, handler
        self._converter = AudioChunkConverter(RATE, 2)
        self._downmix = Downmix(RATE)
        self._playout = Playout(handler, self._send, bluetooth=bluetooth)
        self._since_ping = 0.0
        """Seconds of sound since our last ping."""
        self._stage = _Stage.CONNECTED

    def run(self, closing: threading.Event) -> None:
        try:
            self._handshake()
            while not closing.is_set():
                self._handle(_read_event(self._file))
            self._send(AudioStop().event())
            self._send(PauseSatellite().event())
        except OSError as error:
            closed = self._stage is _Stage.ACCEPTED and not isinstance(error, TimeoutError)
            raise Trouble((_Stage.STREAMING if closed else self._stage).value) from error

    def _handshake(self) -> None:
        """A satellite that has another host describes itself, but ignores any other event.

        So a second description shows that it has accepted us, even if it never answers a ping.
        """
        _describe(self._file)
        self._stage = _Stage.DESCRIBED
        self._file.extend_deadline()
        for event in (RunSatellite(), Ping(), Describe()):
            self._send(event.event())

    def _handle(self, event: Event) -> None:
        if self._stage is _Stage.DESCRIBED:
            self._stage = _Stage.ACCEPTED
        if Ping.is_type(event.type):
            text = event.data.get("text")
            self._send(Pong(printable(text) if isinstance(text, str) else None).event())
        elif AudioChunk.is_type(event.type) and len(heard := self._samples(event)):
            self._stage = _Stage.STREAMING
            self._playout.answer(heard, time.monotonic())
            self._since_ping += len(heard) / RATE
            if self._since_ping >= _PING_INTERVAL:
                self._since_ping = 0.0
                self._send(Ping().event())
            self._handler.wait_for_backlog()
            self._file.extend_deadline()

    def _send(self, event: Event) -> None:
        write_event(event, cast(BinaryIO, self._file))

    def _samples(self, event: Event) -> Samples:
        try:
            chunk = AudioChunk.from_event(event)
            if not (
                8000 <= chunk.rate <= 96_000 and chunk.width in (2, 4) and chunk.channels in (1, 2)
            ):
                raise ValueError
            whole = from_pcm(self._converter.convert(chunk).audio)
            # The converter would add two channels up, and clip.
            channels = whole.reshape(-1, chunk.channels)
        except Exception as error:  # The converter's errors depend on Python's version.
            raise Trouble("satellite-bad-audio") from error
        return self._downmix.mono(channels)
