"""A poor network between two programs on this machine."""

import math
import random
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from host.audio.links.address import Address

DELAY, JITTER, STALL = 0.03, 0.04, 1.5
"""Seconds, each way."""
_SPEAKER_BYTES = 2 * 22_050
"""In a second of sound."""


class Network:
    def __init__(self, listener: socket.socket, far: Address) -> None:
        self.uri = str(Address(*listener.getsockname()))
        self._listener, self.far = listener, far
        self._clear_at = self._seconds = 0.0
        self._bytes_left = math.inf
        self.stalls = 0

    def stall(self, seconds: float = STALL, after: float = 0.5) -> None:
        """Once so many seconds of sound have gone to the speaker, however long that takes."""
        self._seconds, self._bytes_left = seconds, after * _SPEAKER_BYTES

    def _count(self, packet: bytes) -> None:
        self._bytes_left -= len(packet)
        if self._bytes_left <= 0:
            self._clear_at, self._bytes_left = time.monotonic() + self._seconds, math.inf
            self.stalls += 1

    def serve(self) -> None:
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                threading.Thread(target=self._join, args=(near,), daemon=True).start()

    def _join(self, near: socket.socket) -> None:
        with suppress(OSError), near, socket.create_connection(self.far.endpoint) as far:
            threading.Thread(target=self._carry, args=(near, far, True), daemon=True).start()
            self._carry(far, near, False)

    def _carry(self, source: socket.socket, sink: socket.socket, to_speaker: bool) -> None:
        packets: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

        def take() -> None:
            chance = random.Random(1)
            with suppress(OSError):
                while packet := source.recv(1 << 16):
                    packets.put((time.monotonic() + DELAY + chance.uniform(0, JITTER), packet))
            packets.put((0.0, b""))

        threading.Thread(target=take, daemon=True).start()
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for due, packet in iter(packets.get, (0.0, b"")):
                while (left := max(due, self._clear_at) - time.monotonic()) > 0:
                    time.sleep(left)
                sink.sendall(packet)
                if to_speaker:
                    self._count(packet)
            sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def poor_network(uri: str) -> Iterator[Network]:
    """It leads to `uri`."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        network = Network(listener, Address.of(uri))
        threading.Thread(target=network.serve, daemon=True).start()
        try:
            yield network
        finally:
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)
