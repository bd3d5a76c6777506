"""Devices that vanish, and recognisers and voices that crash or hang."""

import sys
import threading
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import numpy as np
import pytest

from host.errors import BadInput, Trouble
from host.hearing import checkup
from host.hearing.steady import Relapse, Steady
from host.sound import RATE, silence
from host.speech import Attempt, Expectation, Urgency, Utterance
from host.store.settings import Settings
from host.tables import portaudio
from host.tables.device import Device
from host.tables.link import kept_awake
from host.tables.listening import Deafness, Listening
from host.tables.reports import Events, Reports
from host.tables.spoken import SpokenTable
from host.talk.table import Notice, Stop
from host.voice.cast import Cast
from host.voice.playlist import Clip
from tests.rigging import game_of, hosting, rigged, seated
from tests.test_sound import hum


def card(name, ins=2, outs=2):
    return {"name": name, "max_input_channels": ins, "max_output_channels": outs, "hostapi": 0}


class Sounddevice:
    """Like PortAudio, it sees what is plugged in only when it is started again."""

    PortAudioError = OSError

    def __init__(self, monkeypatch, *plugged, rate=48000, channels=(1, 2)):
        self.plugged, self.rate, self.channels, self.opened = list(plugged), rate, channels, []
        self._terminate = self.close = str
        self._initialize()
        monkeypatch.setitem(sys.modules, "sounddevice", self)

    def _initialize(self):
        self._listed = [each | {"index": at} for at, each in enumerate(self.plugged)]

    def query_devices(self, kind=None):
        able = [each for each in self._listed if not kind or each[f"max_{kind}_channels"]]
        if kind and not able:
            raise OSError
        return able[0] if kind else able

    def Stream(self, samplerate, channels, callback, device, blocksize, **_):  # noqa: N802
        if samplerate != self.rate or channels[0] not in self.channels:
            raise OSError("invalid")
        heard = np.zeros((blocksize, channels[0]), np.float32)
        heard[:, -1] = 0.5

        def start():
            self.opened.append(self._listed[device[0]]["name"])
            for _ in range(50):
                callback(heard, np.zeros((blocksize, 1)))

        return SimpleNamespace(start=start, close=self.close, latency=(0.1, 0.1), active=False)


def once(device):
    heard = []
    wire = SimpleNamespace(exchange=lambda samples: heard.append(samples) or samples)
    with pytest.raises(Trouble, match="has stopped"):
        device.run(wire, threading.Event())
    return np.concatenate(heard)


def test_a_microphone_that_opens_only_in_stereo_at_44100_with_one_channel_dead(monkeypatch):
    Sounddevice(monkeypatch, card("USB"), rate=44100, channels=(2,))
    (device := Device()).settle()
    heard = once(device)
    assert (device.rate, heard[0] < 1e-4, heard[-1]) == (44100, True, 0.25)


def test_a_stream_that_will_not_close_is_left_behind(monkeypatch):
    library = Sounddevice(monkeypatch, card("USB"))
    (device := Device()).settle()
    library.close = threading.Event().wait
    assert len(once(device))


def test_a_device_that_is_plugged_in_late_is_found_whatever_its_rate(monkeypatch):
    library, device = Sounddevice(monkeypatch, rate=16000), Device("jabra")
    with pytest.raises(Trouble):
        device.run(None, threading.Event())
    library.plugged += [card("Built-in"), card("Jabra Speak 410")]
    assert len(once(device)) == pytest.approx(device.rate / 2, rel=0.15)
    assert library.opened == ["Jabra Speak 410"]


@pytest.mark.parametrize(("part", "cause"), [("usb", "More than one"), ("tv", "No microphone")])
def test_a_name_must_fit_one_device(monkeypatch, part, cause):
    Sounddevice(monkeypatch, card("USB mic"), card("USB camera"), card("TV", ins=0))
    with pytest.raises(BadInput, match=f"{cause}.*USB mic; USB camera"):
        portaudio.find("input", part)


def test_a_remembered_microphone_is_used_while_it_is_there(monkeypatch):
    library, device = Sounddevice(monkeypatch, card("Built-in"), card("USB")), Device()
    device.follow(Settings(microphone="USB"))
    once(device)
    library.plugged.pop()
    once(device)
    assert library.opened == ["USB", "Built-in"]


def test_a_bluetooth_speaker_is_woken_before_the_first_word_and_never_left_silent():
    asked = []
    exchange = kept_awake(lambda heard: asked.append(1) or np.zeros_like(heard), RATE)
    played = [exchange(silence(0.1)) for _ in range(20)]
    assert len(asked) == 5
    assert all(0 < np.abs(block).max() < 0.003 for block in played)


@pytest.mark.parametrize(
    ("seconds", "notices"),
    [
        ("0" * 60 + "1", ["DEAF"]),
        (("1" * 15 + "0" * 9) * 2, ["DEAF", "BACK", "DEAF"]),
        ("1" * 30 + "0" + "1" * 5 + "0" * 30, []),
    ],
    ids=["no permission", "unplugged", "gated"],
)
def test_a_microphone_of_zeros_is_noticed(seconds, notices):
    deafness = Deafness()
    news = (deafness.news(np.full(1, int(each)), 1.0) for each in seconds)
    assert [notice.name for notice in news if notice] == notices


def test_a_hasty_reading_does_not_win():
    said = (Utterance.of_text("June, May, April, March"),)
    assert seated().say("accept", Attempt(said, hasty=True)).verdicts != [("Ana", True)]
    assert seated().say("accept", Attempt(said)).verdicts == [("Ana", True)]


def test_the_silence_of_a_dead_microphone_goes_to_the_referee():
    assert seated().say("accept", Attempt(knocks=0, over=True)).verdicts == [("Ana", False)]
    assert seated().say("accept", Attempt(knocks=0, over=True, deaf=True)).asked[1] == "referee"


@pytest.mark.parametrize(
    ("gain", "noise", "advice"),
    [(0, 0, "pure silence"), (0.02, 0, "too quiet"), (30, 0, "overloads"), (1, 0.05, "stood out")],
)
def test_the_doctor_names_what_ails_a_microphone(gain, noise, advice):
    def finding(gain, noise):
        hiss = np.random.default_rng(0).normal(0, noise, 4 * RATE)
        return checkup.level(np.clip(np.append(silence(2), hum(2)) * gain + hiss, -1, 1))

    assert finding(1, 0.001).good
    assert (finding(gain, noise).good, advice in finding(gain, noise).text) == (False, True)


def crash(*_):
    raise RuntimeError


def hang(*_):
    time.sleep(5)


@pytest.mark.parametrize("fault", [crash, hang])
def test_a_recogniser_is_restarted_and_then_replaced(fault):
    loads = []
    first = lambda: loads.append(1) or SimpleNamespace(recognise=fault)  # noqa: E731
    steady = Steady([first, lambda: SimpleNamespace(recognise=lambda *_: ("heard",))], 0.2)
    for _ in range(2):
        with pytest.raises(Relapse):
            steady.recognise(None, Expectation())
    assert (steady.recognise(None, Expectation()), len(loads)) == (("heard",), 2)


def test_an_only_recogniser_is_given_several_chances():
    steady = Steady([lambda: SimpleNamespace(recognise=crash)])
    for fault in [Relapse] * 6 + [Trouble]:
        with pytest.raises(fault):
            steady.recognise(None, Expectation())


def test_an_attempt_goes_before_an_idle_room():
    order, release = [], threading.Event()
    ear = SimpleNamespace(recognise=lambda name, _: release.wait() and order.append(name))
    steady, threads = Steady([lambda: ear]), []
    for name, urgency in [("first", "IDLE"), ("idle", "IDLE"), ("attempt", "ATTEMPT")]:
        arguments = (name, Expectation(urgency=Urgency[urgency]))
        threads.append(threading.Thread(target=steady.recognise, args=arguments))
        threads[-1].start()
        while not steady._busy or len(steady._queue) < len(threads) - 1:
            time.sleep(0.001)
    release.set()
    for thread in threads:
        thread.join()
    assert order == ["first", "attempt", "idle"]


@pytest.mark.parametrize("fault", [crash, hang])
def test_a_voice_is_restarted_and_then_replaced(fault):
    loads = []

    def load(name):
        loads.append(name)
        return SimpleNamespace(render=(lambda *_: "spoken") if name == "system" else fault)

    voice = Cast(load, 0.2).voice("john")
    assert [voice.render("Hello", 1) for _ in range(2)] == ["spoken"] * 2
    assert loads == ["john", "john", "system"]


@pytest.mark.parametrize("notice", Notice)
def test_no_attempt_is_lost_to_a_fault_of_ours(notice):
    table = seated().say("accept", notice)
    assert (table.verdicts, len(table.all("go")), table.asked) == ([], 2, ("Ana", "attempt"))
    assert "Ana goes again" in table.reply


def test_after_a_fault_the_card_is_read_and_the_question_asked_again():
    table = seated().say(Notice.BACK)
    assert "it's back. For 3 spaces" in table.reply
    assert table.reply.endswith("Ana, accept or pass?")


class Cable:
    """A link that runs far faster than the clock, and can be pulled out."""

    rate, delay, longest_wait = RATE, 0.0, 0.05

    def __init__(self):
        self.plugged, self.loudest = True, 0.0

    def run(self, wire, closing):
        while not closing.wait(0.002):
            if not self.plugged:
                raise Trouble("it was pulled out")
            self.loudest = max(self.loudest, float(wire.exchange(silence(0.05)).max()))


@contextmanager
def voiceless():
    events, cable, reports = [], Cable(), Reports(Events(None), prose=False)
    reports.watchers.append(lambda event, fields: events.append((event, fields)))
    table = SpokenTable(reports, cable, None, None)

    def play():
        with suppress(Stop), table.running():
            hosting(game_of(), rigged([]))(table)

    def until(kind, times=1):
        deadline = time.monotonic() + 20
        while sum(event == kind for event, _ in events) < times:
            assert time.monotonic() < deadline, events
            time.sleep(0.002)
        return [fields for event, fields in events if event == kind][times - 1]

    threading.Thread(target=play, daemon=True).start()
    yield table, cable, until
    table.post(Stop())


def test_with_no_voice_the_hourglass_still_sounds_and_runs_out():
    with voiceless() as (table, cable, until):
        until("ask")
        table.post("accept")
        assert until("verdict")["success"] is False
        assert cable.loudest > 0.2


def test_while_the_sound_is_lost_the_game_takes_no_answer():
    with voiceless() as (table, cable, until):
        until("ask")
        cable.plugged = False
        assert until("sound") == {"working": False, "cause": "it was pulled out"}
        table.post("pass")
        while not table._inbox.empty():
            time.sleep(0.01)
        cable.plugged = True
        assert until("ask", 2)["player"] == "Ana"


def test_a_sentence_waits_while_the_speaker_is_cut_off_and_the_ear_is_told_of_no_sound():
    table = SpokenTable(Reports(Events(None), prose=False), Cable(), None, None)
    given = []
    table._listening.give = lambda heard, played: given.append(played)
    table._playlist.add(Clip(np.full(RATE, 0.5, np.float32), sentence="Hello."))
    table.exchange(silence(0.25))
    for _ in range(8):
        table.miss(silence(0.25))
    assert not np.concatenate(given[1:]).any()
    assert np.count_nonzero(table.exchange(silence(2))) == pytest.approx(0.75 * RATE, abs=2)


def test_an_ear_that_is_far_behind_skips_answers_until_it_has_caught_up():
    skipped = []
    ear = SimpleNamespace(hear=lambda *_, **__: (), skip_answer=lambda: skipped.append(1))
    ear.pending_since = np.inf
    for seconds, skips in ((5, 0), (20, 19)):
        listening = Listening(ear, RATE, str)
        for _ in range(seconds):
            listening.give(silence(1), silence(1))
        listening.then(listening.close)
        listening.work()
        assert len(skipped) == listening.skipped_until == skips


def test_the_ear_expects_the_echo_of_a_word_that_a_stall_held_up():
    table = SpokenTable(Reports(Events(None), prose=False), Cable(), None, None)
    given = []
    table._listening.give = lambda heard, played: given.append(played.any())
    table._playlist.add(Clip(hum(0.1).astype(np.float32), sentence="One."))
    for step in (table.exchange, table.miss, table.exchange, table.exchange):
        step(silence(0.1))
    assert given == [True, False, True, False]
