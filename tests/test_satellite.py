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
from host.tables.link import keep_running
from host.tables.satellite import Address, Satellite
from host.tables.timetable import Timetable
from host.talk.kinds import Wishes
from host.talk.standby import stand_by
from host.talk.table import Fittings, Notice, Stop
from scripts.bench.scripted import ScriptedTable
from tests.rigging import Typed, greeted
from tests.test_by_ear import said

INFO = b'{"type": "info"}\n'
GREETING = ["describe", "run-satellite", "ping", "describe"]


def chunk(payload=bytes(2048), **changes):
    data = {"rate": 16000, "width": 2, "channels": 1} | changes
    head = {"type": "audio-chunk", "data": data, "payload_length": len(payload)}
    return json.dumps(head).encode() + b"\n" + payload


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

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=answer, args=(listener,), daemon=True)
        thread.start()
        yield Satellite(Address(*listener.getsockname()), **options), received
        thread.join(5)


def run(link, played=np.zeros_like):
    wire = SimpleNamespace(exchange=played, miss=len, catch_up=str, slip=str)
    link.run(wire, threading.Event())


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(satellite, "_PATIENCE", 0.3)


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
    with peer(sends) as (link, _), pytest.raises(Trouble, match=cause):
        run(link)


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
    with peer(INFO, hangs_up) as (link, _), pytest.raises(Trouble, match="another host") as cause:
        run(link)
    assert "--vad" not in str(cause.value)


def test_an_inverted_channel_cancels_nothing():
    heard, wave = [], (8000 * np.sin(np.arange(1024) / 9)).astype("<i2")
    stereo = np.stack([wave, -wave], axis=1).tobytes()
    with peer(INFO + chunk(stereo, channels=2)) as (link, _), pytest.raises(Trouble):
        run(link, lambda samples: heard.append(samples) or samples)
    assert heard[0].tolist() == (wave / 32768).tolist()


def test_a_ping_with_text_that_cannot_be_sent_back_is_answered_all_the_same():
    ping = rb'{"type": "ping", "data": {"text": "\ud800"}}'
    with peer(INFO + ping + b"\n") as (link, received), pytest.raises(Trouble, match="sends none"):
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


def behind(arrival, silent=True):
    """For each chunk of a minute, how late the speaker plays its answer. None where it does not."""
    timetable, free_at, found = Timetable(), 0.0, []
    for made in np.arange(0, 60, 0.064):
        timetable.note(now := arrival(made), 0.064)
        if timetable.is_stalled or (silent and timetable.spares(0.064)):
            found.append(None)
        else:
            found.append(max(free_at, now) - made)
            free_at = max(free_at, now) + 0.064
    return found


@pytest.mark.parametrize("stall", [0.5, 1.5, 2.9])
def test_a_long_stall_never_makes_the_speaker_late(stall):
    late = behind(lambda made: 5 + stall if 5 < made < 5 + stall else made, silent=False)
    assert late.count(None) == pytest.approx(stall / 0.064, abs=2)
    assert max(filter(None, late), default=0) < 0.07


def test_a_short_stall_loses_no_sound_and_is_made_up_for_in_a_later_silence():
    def arrival(made):
        return 5.35 if 5 < made < 5.35 else made

    assert None not in behind(arrival, silent=False)
    late = behind(arrival)
    assert late[100] > 0.25
    assert late[-1] < 0.1


@pytest.mark.parametrize(
    ("arrival", "most_lost"),
    [
        (lambda made: made * 1.001, 0),
        (lambda made: made * 0.999, 0),
        (lambda made: np.ceil(made * 4) / 4, 0),
        (lambda made: np.ceil(made * 2) / 2, 8),
        (lambda made: made + (made > 5), 1),
    ],
    ids=["slow clock", "fast clock", "bursts", "long bursts", "microphone skips"],
)
def test_a_satellites_own_ways_are_not_taken_for_stalls(arrival, most_lost):
    assert behind(arrival).count(None) <= most_lost


def test_redialling_backs_off_up_to_the_links_longest_wait():
    waits = []

    def refuse(wire, closing):
        raise Trouble("refused")

    link = SimpleNamespace(run=refuse, longest_wait=Satellite.longest_wait)
    closing = SimpleNamespace(is_set=lambda: len(waits) == 7, wait=waits.append)
    keep_running(link, SimpleNamespace(slip=str), closing, str)
    assert waits == [0.5, 1, 2, 4, 8, 15, 15]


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


def test_the_words_for_going_on_with_a_stopped_game_do_wake_the_host():
    table = served((1, "hey host let's play"), (20, "stop the game"), (25, "yes"))
    call = said(table, "say", "text")[-1].partition("say: ")[2].removesuffix(" Goodbye!")
    assert said(served((1, call)), "ask", "question")[0] == "offer"


def test_a_dead_microphone_is_spoken_of_while_the_host_waits():
    table = Typed(lambda table: stand_by(table, Wishes(), Fittings))
    assert "nothing at all" in table.say(Notice.DEAF).reply
