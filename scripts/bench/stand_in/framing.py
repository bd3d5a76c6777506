"""The device's side of a connection: protobuf messages, plain or under Noise."""

import base64
import socket
import struct

from aioesphomeapi.core import MESSAGE_TYPE_TO_PROTO
from cryptography.exceptions import InvalidTag
from google.protobuf.message import Message
from noise.connection import NoiseConnection

_NUMBERS = {kind: number for number, kind in MESSAGE_TYPE_TO_PROTO.items()}
_PLAIN, _ENCRYPTED = b"\0", b"\1"
_OTHER_KIND = b"Bad indicator byte"


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


class Plain:
    def __init__(self, line: socket.socket) -> None:
        self._line, self._file = line, line.makefile("rb")

    def receive(self) -> Message:
        number, body = self._receive()
        message: Message = MESSAGE_TYPE_TO_PROTO[number].FromString(body)
        return message

    def send(self, message: Message) -> None:
        self._send(_NUMBERS[type(message)], message.SerializeToString())

    def _receive(self) -> tuple[int, bytes]:
        if self._read(1) != _PLAIN:
            self._line.sendall(_PLAIN + _OTHER_KIND)
            raise ConnectionError
        size, number = self._read_varint(), self._read_varint()
        return number, self._read(size)

    def _send(self, number: int, body: bytes) -> None:
        self._line.sendall(_PLAIN + _varint(len(body)) + _varint(number) + body)

    def _read(self, count: int) -> bytes:
        if len(data := self._file.read(count)) < count:
            raise ConnectionError
        return data

    def _read_varint(self) -> int:
        (byte,) = self._read(1)
        return byte if byte < 128 else byte & 127 | self._read_varint() << 7


class Encrypted(Plain):
    def __init__(self, line: socket.socket, key: str, name: str) -> None:
        super().__init__(line)
        hello = self._read_frame()
        self._send_frame(b"\1" + name.encode() + b"\0" + b"020000000001\0")
        self._noise = NoiseConnection.from_name(b"Noise_NNpsk0_25519_ChaChaPoly_SHA256")
        self._noise.set_as_responder()
        self._noise.set_psks(base64.b64decode(key))
        self._noise.set_prologue(b"NoiseAPIInit" + struct.pack(">H", len(hello)) + hello)
        self._noise.start_handshake()
        try:
            self._noise.read_message(self._read_frame()[1:])
        except InvalidTag:
            self._send_frame(b"\1Handshake MAC failure")
            raise ConnectionError from None
        self._send_frame(b"\0" + self._noise.write_message())

    def _receive(self) -> tuple[int, bytes]:
        plain = self._noise.decrypt(self._read_frame())
        return int.from_bytes(plain[:2]), plain[4:]

    def _send(self, number: int, body: bytes) -> None:
        self._send_frame(self._noise.encrypt(struct.pack(">HH", number, len(body)) + body))

    def _read_frame(self) -> bytes:
        head = self._read(3)
        if head[:1] != _ENCRYPTED:
            self._send_frame(b"\1" + _OTHER_KIND)
            raise ConnectionError
        return self._read(int.from_bytes(head[1:]))

    def _send_frame(self, frame: bytes) -> None:
        self._line.sendall(_ENCRYPTED + struct.pack(">H", len(frame)) + frame)
