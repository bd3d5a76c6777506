"""Satellites that misbehave. end_to_end/test_room.py plays through a real one."""

import json
import select
import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from wyoming.event import read_event

from host.audio.links.address import Address
from host.audio.links.satellite import Satellite
from host.base.errors import Trouble
from host.language.wording import render
from tests.support.messages import refused
from tests.support.waiting import PATIENCE

INFO = b'{"type": "info"}\n'
GREETING = ["describe", "run-satellite", "ping", "describe"]


def chunk(payload=bytes(2048), **changes):
    data = {"rate": 16000, "width": 2, "channels": 1} | changes
    head = {"type": "audio-chunk", "data": data, "payload_length": len(payload)}
    return json.dumps(head).encode() + b"\n" + payload


class PatientSocket(socket.socket):
    """Its timeout runs only when the peer has no more to send, so a busy machine is no silence."""

    def __init__(self, address, unread):
        super().__init__()
        self._unread, self._timeout = unread, None
        self.connect(address)

    def settimeout(self, seconds):
        self._timeout = seconds

    def recv(self, count):
        if not select.select([self], [], [], PATIENCE if self._unread else self._timeout)[0]:
            raise TimeoutError
        self._unread -= len(data := super().recv(count))
        return data


@contextmanager
def peer(sends, hangs_up=False, **options):
    """Yields a link to it, and what it receives."""
    received = []

    def answer(listener):
        with suppress(OSError), listener.accept()[0] as line:
            line.sendall(sends)
            if hangs_up:
                line.shutdown(socket.SHUT_WR)
            file = line.makefile("rb")
            while event := read_event(file):
                received.append(event)

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        patch("socket.create_connection", lambda address, _: PatientSocket(address, len(sends))),
        patch("host.audio.links.satellite.time", SimpleNamespace(monotonic=lambda: 0.0)),
    ):
        thread = threading.Thread(target=answer, args=(listener,), daemon=True)
        thread.start()
        yield Satellite(Address(*listener.getsockname()), timeout=0.3, **options), received
        thread.join(PATIENCE)


def run(link, played=np.zeros_like):
    handler = SimpleNamespace(
        exchange=played, on_playback_stall=len, wait_for_backlog=str, on_delay_change=str
    )
    link.run(handler, threading.Event())


@pytest.mark.parametrize(
    ("sends", "cause"),
    [
        (b"", "does not answer"),
        (INFO + b'{"type": "run-pipeline"}\n', "sends none"),
        (INFO * 2 + chunk()[:-5], "sends none"),
        (INFO * 2, "sends none.*--vad"),
        (INFO + chunk(), "has stopped coming"),
        (b"HTTP/1.1 400 Bad Request\r\n", "not the Wyoming"),
        (b"[1, 2]\n", "not the Wyoming"),
        (b"[" * 100_000 + b"\n", "not the Wyoming"),
        (b"x" * 1_000_000, "not the Wyoming"),
        (b'{"type": "info", "payload_length": 99999999999}\n', "not the Wyoming"),
        (b'{"type": "info", "data_length": "many"}\n', "not the Wyoming"),
        (INFO + chunk(rate=1), "form"),
        (INFO + chunk(b"odd"), "form"),
        (INFO + chunk(width="2"), "form"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_silent_or_garbled_peer_is_hung_up_on(sends, cause):
    with peer(sends) as (link, _), refused(cause, Trouble):
        run(link)


def test_a_peer_that_never_answers_is_given_up_by_the_real_clock():
    with socket.create_server(("127.0.0.1", 0)) as listener, refused("does not answer", Trouble):
        run(Satellite(Address(*listener.getsockname()), timeout=0.3))


def test_each_chunk_is_answered_with_one_as_long_and_the_speaker_is_let_go_in_a_silence():
    loud = iter([True, True])
    sends = INFO + b'{"type": "ping"}\n' + chunk(bytes(192_000), rate=48000, channels=2) * 25
    with peer(sends) as (link, received), pytest.raises(Trouble):
        run(link, lambda heard: np.full_like(heard, 0.5 * next(loud, False)))
    kinds = [event.type for event in received]
    assert kinds[:6] == [*GREETING, "pong", "audio-start"]
    assert [kind for kind in kinds[6:] if kind != "ping"] == ["audio-chunk"] * 21 + ["audio-stop"]
    assert len(received[7].payload) == 2 * received[7].data["rate"] == 2 * 22050


def test_a_satellite_is_pinged_at_once_and_every_ten_seconds_though_it_never_answers():
    heard = []
    with peer(INFO + chunk(bytes(32_000)) * 25) as (link, received), pytest.raises(Trouble):
        run(link, lambda samples: heard.append(samples) or samples)
    assert [event.type for event in received] == [*GREETING, "ping", "ping"]
    assert len(heard) == 25


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_satellite_that_has_another_host_is_said_to(hangs_up):
    with peer(INFO, hangs_up) as (link, _), refused("another host", Trouble) as cause:
        run(link)
    assert "--vad" not in render(cause.value)


def test_an_inverted_channel_cancels_nothing():
    heard, wave = [], (8000 * np.sin(np.arange(1024) / 9)).astype("<i2")
    stereo = np.stack([wave, -wave], axis=1).tobytes()
    with peer(INFO + chunk(stereo, channels=2)) as (link, _), pytest.raises(Trouble):
        run(link, lambda samples: heard.append(samples) or samples)
    assert heard[0].tolist() == (wave / 32768).tolist()


def test_a_ping_with_text_that_cannot_be_sent_back_is_answered_all_the_same():
    ping = rb'{"type": "ping", "data": {"text": "\ud800"}}'
    with peer(INFO + ping + b"\n") as (link, received), refused("sends none", Trouble):
        run(link)
    assert received[-1].type == "pong"


def test_two_loud_channels_do_not_clip():
    heard, loud = [], np.full(2048, 24576, "<i2").tobytes()
    with peer(INFO + chunk(loud, channels=2)) as (link, _), pytest.raises(Trouble):
        run(link, lambda samples: heard.append(samples) or samples)
    assert heard[0].tolist() == [0.75] * 1024


def test_a_bluetooth_speaker_on_a_satellite_is_never_let_go():
    sends = INFO + chunk(bytes(32_000)) * 25
    with peer(sends, bluetooth=True) as (link, received), pytest.raises(Trouble):
        run(link)
    kinds = [event.type for event in received[len(GREETING) :] if event.type != "ping"]
    assert kinds == ["audio-start"] + ["audio-chunk"] * 25
