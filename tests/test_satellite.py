"""Waiting to be woken, and satellites that misbehave. test_room.py plays through a real one."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import numpy as np
import pytest
from wyoming.event import read_event

from host.errors import Trouble
from host.store import places
from host.tables import satellite
from host.tables.satellite import Address, Satellite
from host.talk.kinds import Wishes
from host.talk.standby import stand_by
from host.talk.table import Fittings, Stop
from scripts.bench.scripted import ScriptedTable
from tests.rigging import greeted
from tests.test_by_ear import said

INFO = b'{"type": "info"}\n'


def chunk(payload=bytes(2048), **changes):
    data = {"rate": 16000, "width": 2, "channels": 1} | changes
    head = {"type": "audio-chunk", "data": data, "payload_length": len(payload)}
    return json.dumps(head).encode() + b"\n" + payload


@contextmanager
def peer(sends):
    """Yields a link to it, and what it receives."""
    received = []

    def answer(listener):
        with suppress(OSError), listener.accept()[0] as line:
            line.sendall(sends)
            file = line.makefile("rb")
            while event := read_event(file):
                received.append(event)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=answer, args=(listener,), daemon=True)
        thread.start()
        yield Satellite(Address(*listener.getsockname())), received
        thread.join(5)


def run(link, played=np.zeros_like):
    wire = SimpleNamespace(exchange=played, catch_up=str, slip=str)
    link.run(wire, threading.Event())


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(satellite, "_PATIENCE", 0.3)


@pytest.mark.parametrize(
    ("sends", "cause"),
    [
        (b"", "sends none"),
        (INFO + b'{"type": "run-pipeline"}\n', "sends none"),
        (INFO + chunk()[:-5], "sends none"),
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
    with peer(sends) as (link, _), pytest.raises(Trouble, match=cause):
        run(link)


def test_each_chunk_is_answered_with_one_as_long_and_the_speaker_is_let_go_in_a_silence():
    loud = iter([True, True])
    sends = INFO + b'{"type": "ping"}\n' + chunk(bytes(192_000), rate=48000, channels=2) * 25
    with peer(sends) as (link, received), pytest.raises(Trouble):
        run(link, lambda heard: np.full_like(heard, 0.5 * next(loud, False)))
    kinds = [event.type for event in received]
    assert kinds[:4] == ["describe", "run-satellite", "pong", "audio-start"]
    assert kinds[4:] == ["audio-chunk"] * 21 + ["audio-stop"]
    assert len(received[5].payload) == 2 * received[5].data["rate"] == 2 * 22050


def served(*heard, room=None):
    table = ScriptedTable()
    for at, words in heard:
        table.hears(words, at)

    fittings = Fittings(places.room(room), patience=600)
    with suppress(Stop):
        stand_by(table, Wishes(players=("Ana", "Ben"), seed=119), lambda: fittings)
    return table


def test_nothing_said_in_an_idle_room_is_reported_or_stored(home):
    table = served(
        (1, "let's play"), (5, "the key is under the mat"), (9, "hey Horace, let's play")
    )
    assert [event["type"] for event in table.events] == ["waiting"]
    assert not home.exists()


@pytest.mark.parametrize(
    ("heard", "question"),
    [
        ([(1, "hey host, let's play")], "offer"),
        ([(1, "hey host"), (4, "let's play")], "offer"),
        ([(1, "okay host, let's play Four Pictures")], "wager"),
    ],
)
def test_it_wakes_and_after_ten_idle_minutes_saves_and_waits_again(heard, question):
    table = served(*heard)
    assert said(table, "ask", "question")[0] == question
    assert 600 < said(table, "waiting", "t")[1] < 620
    assert list(places.home().glob("saves/*.jsonl"))


@pytest.mark.parametrize(("answer", "asked"), [("yes", "Ben"), ("a new game", "Ana")])
def test_it_offers_the_rooms_own_last_game(answer, asked):
    greeted(Fittings(places.room("den")), players=("Ana", "Ben"), seed=119).say("pass", Stop)
    heard = ((1, "hey host let's play"), (12, answer))
    assert said(served(*heard, room="attic"), "ask", "question")[0] == "offer"
    table = served(*heard, room="den")
    assert said(table, "ask", "question")[:2] == ["continue", "offer"]
    assert said(table, "ask", "player")[1] == asked
