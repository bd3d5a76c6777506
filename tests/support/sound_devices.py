"""Stand-ins for the sounddevice module."""

import sys
import threading
from functools import partial
from types import SimpleNamespace

import numpy as np

from host.audio.links.device import Device
from host.audio.links.stream_monitor import StreamMonitor


def sound_card(name, ins=2, outs=2):
    return {"name": name, "max_input_channels": ins, "max_output_channels": outs, "hostapi": 0}


class Sounddevice:
    """Like PortAudio, it sees what is plugged in only when it is started again."""

    PortAudioError = OSError

    def __init__(self, monkeypatch, *plugged, rate=48000, channels=(1, 2)):
        self.plugged, self.rate, self.channels, self.opened = list(plugged), rate, channels, []
        self.accepted = None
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
        self.accepted = {"device": device, "channels": channels}
        heard = np.zeros((blocksize, channels[0]), np.float32)
        heard[:, -1] = 0.5

        def start():
            self.opened.append(self._listed[device[0]]["name"])
            for _ in range(50):
                callback(heard, np.zeros((blocksize, 1)))

        return SimpleNamespace(start=start, close=self.close, latency=(0.1, 0.1), active=False)


def probed(microphone="", remembered="", **options):
    (device := Device(microphone, **options)).prefer_microphone(remembered)
    device.probe()
    return device


class Flaky(Sounddevice):
    """Each start of its stream gives so many blocks, and then it ends. The last goes on."""

    def __init__(self, monkeypatch, *runs, flags=(), name="pulse"):
        super().__init__(monkeypatch, sound_card(name))
        self.runs, self.flags, self.closing = list(runs), list(flags), threading.Event()
        self.heard, self.delay_changes = [], []
        self.wave = np.sin(np.arange(480, dtype=np.float32) / 7) / 4

    def Stream(self, channels, callback, finished_callback=None, **_):  # noqa: N802
        """Its second channel is inverted. Asked for mono, it adds the two up."""
        self.accepted = {"channels": channels}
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
        handler = SimpleNamespace(
            exchange=lambda heard: self.heard.append(heard) or heard,
            on_delay_change=lambda: self.delay_changes.append(len(self.heard)),
        )
        monitor = partial(StreamMonitor, interval=0.001, suspend_gap=600)
        probed(new_monitor=monitor).run(handler, closing)


class Lagging(Sounddevice):
    """Its first stream gives a block for each of these input latencies, and its second none."""

    def __init__(self, monkeypatch, latencies, *, drops_out=True, pauses=(True,)):
        super().__init__(monkeypatch, sound_card("pulse"))
        self.latencies, self.pauses, self.calls = list(latencies), list(pauses), []
        self.status = drops_out and SimpleNamespace(output_underflow=True, input_overflow=False)

    def Stream(self, channels, callback, **_):  # noqa: N802
        def start():
            self.calls.append("start")
            for at, latency in enumerate(self.latencies):
                now = 100 + at / 100
                recorded = 0 if latency is None else now - latency
                times = SimpleNamespace(currentTime=now, inputBufferAdcTime=recorded)
                block = np.zeros((480, channels[0]), np.float32)
                callback(block, np.zeros((480, 1)), 480, times, at == 1 and self.status)
            self.latencies = []

        return SimpleNamespace(start=start, close=str, latency=0.001, active=True)

    def try_pause(self, seconds):
        self.calls.append("pause" if (is_paused := self.pauses.pop(0)) else "busy")
        return is_paused

    def run(self):
        """For ten checks. Returns what was called, in order."""
        left = iter(range(10))
        handler = SimpleNamespace(
            exchange=lambda heard: heard,
            on_delay_change=lambda: self.calls.append("delay change"),
            try_pause=self.try_pause,
        )
        monitor = partial(StreamMonitor, interval=0.001, suspend_gap=600)
        closing = SimpleNamespace(is_set=lambda: next(left, None) is None)
        probed(new_monitor=monitor).run(handler, closing)
        return self.calls
