"""The spoken table when the voice, the sound or the ear fails to keep up."""

import itertools
import math
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from host.audio.samples import RATE, silence
from host.base.errors import Trouble
from host.dialogue.events import PublicEvent
from host.dialogue.inputs import Closed
from host.tables.reports import EventFile, Reports
from host.tables.spoken import SpokenTable
from tests.support.sounds import hiss
from tests.support.ten_seconds import game_of, rigged
from tests.support.typed_table import hosting
from tests.support.utterances import spoken
from tests.support.waiting import eventually


class Cable:
    """A link that runs far faster than the clock, and can be pulled out."""

    rate, delay, max_retry_wait, is_live = RATE, 0.0, 0.05, True

    def __init__(self):
        self.plugged, self.loudest, self.cause = True, 0.0, "sound-device-stopped"
        self.handler = None

    def run(self, handler, closing):
        self.handler = handler
        while not closing.wait(0.002):
            if not self.plugged:
                raise Trouble(self.cause)
            self.loudest = max(self.loudest, float(handler.exchange(silence(0.05)).max()))


@contextmanager
def voiceless():
    events, cable, reports = [], Cable(), Reports(EventFile(None), prose=True)
    reports.add_watcher(lambda e: isinstance(e, PublicEvent) and events.append((e.TYPE, vars(e))))
    table = SpokenTable(reports, cable, None, None)

    def play():
        with table.running():
            hosting(game_of(), rigged([]))(table)

    def until(kind, times=1):
        eventually(lambda: sum(event == kind for event, _ in events) >= times, lambda: events)
        return [fields for event, fields in events if event == kind][times - 1]

    threading.Thread(target=play, daemon=True).start()
    yield table, cable, until
    table.post(Closed())


def test_with_no_voice_the_hourglass_still_sounds_and_runs_out():
    with voiceless() as (table, cable, until):
        until("ask")
        table.post("accept")
        assert until("verdict")["success"] is False
        assert cable.loudest > 0.2


def test_while_the_sound_is_lost_the_game_takes_no_answer(capsys):
    with voiceless() as (table, cable, until):
        until("ask")
        cable.plugged = False
        assert until("sound") == {"working": False, "cause": "the sound device has stopped"}
        table.post("pass")
        eventually(lambda: "paused until the sound is back" in capsys.readouterr().out)
        cable.plugged = True
        assert until("ask", 2)["player"] == "Ana"


def test_each_new_cause_of_a_loss_is_told_once(capsys):
    told = []
    with voiceless() as (_, cable, until):
        until("ask")
        cable.plugged = False
        for cable.cause, words in (("esphome-unreachable", "reached"), ("esphome-held", "holds")):
            eventually(lambda w=words: told.append(capsys.readouterr().err) or w in "".join(told))
        cable.plugged = True
        assert until("sound", 2)["working"]
    assert "".join(told).count("No sound") == 2


def test_a_question_that_waits_through_a_gap_is_put_again():
    with voiceless() as (_, cable, until):
        until("ask")
        cable.handler.on_microphone_gap()
        assert until("ask", 2) == until("ask")
        assert any("hearing failed" in until("say", n)["text"] for n in itertools.count(1))


@pytest.mark.parametrize("has_gap", [False, True])
def test_an_attempt_goes_on_through_a_gap_and_is_marked_as_not_all_heard(has_gap):
    link = SimpleNamespace(rate=RATE, delay=0.0, max_retry_wait=0.05, is_live=False)

    def run(handler, closing):
        for block in range(40):
            handler.exchange(hiss(0.05, block))
            if has_gap and block == 10:
                handler.on_microphone_gap()
        closing.wait()

    link.run = run
    table = SpokenTable(Reports(EventFile(None), prose=False), link, object(), None)
    table.turn_hourglass(1, None)
    with table.running():
        last = next(each for each in iter(lambda: table.wait(math.inf), 0) if each and each.over)
    assert last.deaf == has_gap


def test_silence_is_timed_by_what_the_ear_has_got_through(monkeypatch):
    objection, busy, blocks = spoken("no"), threading.Event(), itertools.count()

    def hear(*_, **__):
        busy.wait()
        return [objection] if next(blocks) == 2 else []

    def run(handler, closing):
        for _ in range(4):
            handler.exchange(silence(1))
        threading.Timer(0.3, busy.set).start()
        closing.wait()

    ear = SimpleNamespace(hear=hear, last_speech=0, pending_since=math.inf, delay=0.0)
    monkeypatch.setattr("host.tables.spoken.Ear", lambda *_: ear)
    link = SimpleNamespace(rate=RATE, delay=0.0, max_retry_wait=0.05, is_live=True, run=run)
    table = SpokenTable(Reports(EventFile(None), prose=False), link, None, None)
    with table.running():
        assert (table.wait(3.0), table.wait(3.0), table.now()) == (objection, None, 4)
