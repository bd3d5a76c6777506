"""The spoken table when the voice, the sound or the ear fails to keep up."""

import itertools
import math
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

from host.audio.samples import RATE, silence
from host.base.errors import Trouble
from host.dialogue.events import PublicEvent
from host.dialogue.inputs import Closed
from host.tables.reports import EventFile, Reports
from host.tables.spoken import SpokenTable
from tests.support.ten_seconds import game_of, rigged
from tests.support.typed_table import hosting
from tests.support.utterances import spoken


class Cable:
    """A link that runs far faster than the clock, and can be pulled out."""

    rate, delay, max_retry_wait = RATE, 0.0, 0.05

    def __init__(self):
        self.plugged, self.loudest = True, 0.0

    def run(self, handler, closing):
        while not closing.wait(0.002):
            if not self.plugged:
                raise Trouble("sound-device-stopped")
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
        deadline = time.monotonic() + 20
        while sum(event == kind for event, _ in events) < times:
            assert time.monotonic() < deadline, events
            time.sleep(0.002)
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
        deadline = time.monotonic() + 20
        while "paused until the sound is back" not in capsys.readouterr().out:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        cable.plugged = True
        assert until("ask", 2)["player"] == "Ana"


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
    link = SimpleNamespace(rate=RATE, delay=0.0, max_retry_wait=0.05, run=run)
    table = SpokenTable(Reports(EventFile(None), prose=False), link, None, None)
    with table.running():
        assert (table.wait(3.0), table.wait(3.0), table.now()) == (objection, None, 4)
