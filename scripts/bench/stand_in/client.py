"""One client of the device. Sound that cannot be sent to it in half a second is dropped."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from google.protobuf.message import Message

from scripts.bench.stand_in.framing import Plain

_BUFFERED_CHUNKS = 16


class Client:
    def __init__(self, line: socket.socket, framing: Plain) -> None:
        self.line, self._framing = line, framing
        self._unsent: SimpleQueue[Message | None] = SimpleQueue()
        self._stalled_until = 0.0
        threading.Thread(target=self._write, daemon=True).start()

    def send(self, message: Message) -> None:
        self._unsent.put(message)

    def send_or_drop(self, message: Message) -> None:
        if self._unsent.qsize() < _BUFFERED_CHUNKS:
            self.send(message)

    def stall(self, seconds: float) -> None:
        self._stalled_until = time.monotonic() + seconds

    def close(self) -> None:
        self._unsent.put(None)
        with suppress(OSError):
            self.line.shutdown(socket.SHUT_RDWR)

    def _write(self) -> None:
        with suppress(OSError):
            while (message := self._unsent.get()) is not None:
                time.sleep(max(0.0, self._stalled_until - time.monotonic()))
                self._framing.send(message)
