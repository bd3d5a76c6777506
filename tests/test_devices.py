"""Windows' device names, streams that end by themselves, and what native libraries print."""

import logging
import platform
import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from host.errors import BadInput, Trouble
from host.store.settings import Settings
from host.tables import device as device_module
from host.tables import portaudio, stream_monitor
from host.tables.device import Device
from tests.test_faults import Sounddevice, card

ARRAY = "Microphone Array (Realtek High Definition Audio)"
HEADSET = "Headset Microphone (Jabra Evolve2 65)"
SPACED = "Microphone (USB Audio Device 2 Mini)"
"""MME cuts this one just after a space."""


class Windows(Sounddevice):
    """Each device is listed by MME, cut short and after the mapper, and again by WASAPI."""

    def __init__(self, monkeypatch, *microphones, wasapi=True):
        cut = [card(name[:31], outs=0) for name in ("Mappeur de sons - Input", *microphones)]
        speakers = [card(name, ins=0) for name in ("Mappeur de sons - Output", "Speakers")]
        whole = [card(name, outs=0) | {"hostapi": 1} for name in microphones if wasapi]
        super().__init__(monkeypatch, *cut, *speakers, *reversed(whole))
        monkeypatch.setattr(portaudio, "sys", SimpleNamespace(platform="win32"))

    def query_devices(self, kind=None):
        able = [each for each in self._listed if not kind or each[f"max_{kind}_channels"]]
        return able[1] if kind else able

    def query_hostapis(self, index):
        return {"name": ("MME", "Windows WASAPI")[index]}


def settled(microphone="", remembered=""):
    (device := Device(microphone)).follow(Settings(microphone=remembered))
    device.settle()
    return device


def test_windows_devices_have_whole_names_and_the_mapper_is_none_of_them(monkeypatch):
    Windows(monkeypatch, ARRAY, HEADSET)
    assert settled().microphones == [ARRAY, HEADSET]
    assert [each.name for each in portaudio.devices("output")] == ["Speakers"]
    assert portaudio.find("input", "evolve2 65").number == 2


@pytest.mark.parametrize("wasapi", [True, False])
@pytest.mark.parametrize(("name", "number"), [(HEADSET, 2), (HEADSET[:31], 2), (SPACED, 3)])
def test_a_microphone_is_found_by_its_whole_name_or_its_cut_one(monkeypatch, wasapi, name, number):
    Windows(monkeypatch, ARRAY, HEADSET, SPACED, wasapi=wasapi)
    assert portaudio.find("input", name).number == number


def test_a_name_that_only_begins_like_a_known_one_is_refused(monkeypatch):
    Windows(monkeypatch, ARRAY, HEADSET)
    with pytest.raises(BadInput, match="No microphone"):
        portaudio.find("input", HEADSET.replace("65", "40"))


@pytest.mark.parametrize("remembered", [HEADSET, HEADSET[:31]])
def test_a_microphone_is_remembered_by_either_name(monkeypatch, remembered):
    Windows(monkeypatch, ARRAY, HEADSET)
    assert settled(remembered=remembered).microphones == [HEADSET, ARRAY]


def test_next_microphone_visits_each_once_though_two_are_cut_to_one_name(monkeypatch):
    Windows(monkeypatch, ARRAY, HEADSET, HEADSET.replace("65", "40"))
    device, visited = settled(), []
    for _ in range(4):
        device.follow(Settings(microphone=device.microphones[1]))
        device.settle()
        visited.append(device._stream.keywords["device"][0])
    assert visited == [2, 3, 1, 2]


def test_only_real_microphones_count_as_several(monkeypatch):
    Windows(monkeypatch, ARRAY)
    assert not settled().has_several_microphones
    Windows(monkeypatch, ARRAY, HEADSET)
    assert settled().has_several_microphones
    monkeypatch.undo()
    Sounddevice(monkeypatch, card("default"), card("pulse"), card("USB (hw:1,0)"))
    assert not settled().has_several_microphones


class Flaky(Sounddevice):
    """Each start of its stream gives so many blocks, and then it ends. The last goes on."""

    def __init__(self, monkeypatch, *runs, flags=(), name="pulse"):
        super().__init__(monkeypatch, card(name))
        monkeypatch.setattr(stream_monitor, "_INTERVAL", 0.001)
        monkeypatch.setattr(stream_monitor, "_ASLEEP", 600)
        self.runs, self.flags, self.closing = list(runs), list(flags), threading.Event()
        self.heard, self.slips = [], []
        self.wave = np.sin(np.arange(480, dtype=np.float32) / 7) / 4

    def Stream(self, channels, callback, finished_callback=None, **_):  # noqa: N802
        """Its second channel is inverted. Asked for mono, it adds the two up."""
        block = np.stack([self.wave, -self.wave] if channels[0] == 2 else [0 * self.wave], axis=1)

        starts = []

        def start():
            assert not starts, "with a dead sound server, a second start hangs and then aborts"
            starts.append(1)
            if (blocks := self.runs.pop(0)) is None:
                raise OSError("unplugged")
            for _ in range(blocks):
                callback(block, np.zeros((480, 1)), 480, None, self.flags and self.flags.pop())
            if self.runs:
                finished_callback()

        return SimpleNamespace(start=start, close=str, latency=0.1, active=True)

    def run(self, checks=3):
        """It is closed after so many checks of its last run."""
        left = iter(range(checks))
        closing = SimpleNamespace(is_set=lambda: not self.runs and next(left, None) is None)
        wire = SimpleNamespace(
            exchange=lambda heard: self.heard.append(heard) or heard,
            slip=lambda: self.slips.append(len(self.heard)),
        )
        settled().run(wire, closing)


def test_a_stream_that_ends_by_itself_is_restarted_and_the_device_is_not_lost(monkeypatch, caplog):
    (library := Flaky(monkeypatch, 0, 0, 12, 30)).run()
    assert (len(library.heard), library.slips) == (42, [0, 0, 12])
    assert sum("dropout" in message for message in caplog.messages) == 3


def test_restarts_that_are_far_apart_never_add_up_to_a_loss(monkeypatch):
    (library := Flaky(monkeypatch, *[100] * 15)).run()
    assert len(library.slips) == 14


@pytest.mark.parametrize("runs", [(30, None), (3,) * 15], ids=["gone", "never steady"])
def test_a_stream_that_cannot_be_kept_running_is_lost(monkeypatch, runs):
    with pytest.raises(Trouble, match="has stopped"):
        Flaky(monkeypatch, *runs).run()


def test_a_stream_that_gives_no_more_blocks_is_lost(monkeypatch):
    Flaky(monkeypatch, 30).run(checks=20)
    with pytest.raises(Trouble, match="has stopped"):
        Flaky(monkeypatch, 30).run(checks=21)


def test_dropouts_are_counted_in_the_callback_and_logged_outside_it(monkeypatch, caplog):
    pairs = [(True, False), (True, True), (True, False), (False, False)]
    flags = [SimpleNamespace(output_underflow=a, input_overflow=b) for a, b in pairs]
    with caplog.at_level(logging.WARNING):
        Flaky(monkeypatch, 30, flags=flags).run()
    assert caplog.messages == ["Sound dropout: 3 output underflows, 1 input overflows"]


def test_a_microphone_is_opened_in_stereo_where_the_system_would_cancel_it(monkeypatch):
    monkeypatch.setattr(device_module, "sys", SimpleNamespace(platform="linux"))
    (library := Flaky(monkeypatch, 30)).run()
    assert np.array_equal(library.heard[-1], library.wave)
    Flaky(monkeypatch, name="USB (hw:1,0)")
    assert settled()._stream.keywords["channels"] == (1, 1)


PRINTS = """
import ctypes, logging, queue, sys
from logging.handlers import QueueHandler
from host.tables import native_errors

log = queue.Queue()
logging.basicConfig(level="INFO", format="%(message)s", handlers=[QueueHandler(log)])
libc = ctypes.CDLL(None)

def from_c(line):
    libc.fputs(line, ctypes.c_void_p.in_dll(libc, "stderr"))

with native_errors.logged():
    for line in (b"underrun\\n", b"underrun\\n", b"no card\\n"):
        from_c(line)
    print("ours", file=sys.stderr, flush=True)
from_c(b"later\\n")
print([log.get(timeout=60).getMessage() for _ in range(2)])
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it names glibc's stderr")
def test_what_c_prints_goes_to_the_log_and_our_own_messages_to_standard_error():
    done = subprocess.run([sys.executable, "-c", PRINTS], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['underrun', 'no card']\n", "ours\nlater\n")
