"""The local microphone and speaker, through sounddevice."""

import itertools
import logging
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import soxr

from host.downmix import Downmix
from host.errors import Trouble
from host.patience import within
from host.sound import Samples, silence
from host.store.settings import Settings
from host.tables import native_errors, portaudio
from host.tables.link import Exchange, Wire, kept_awake
from host.tables.portaudio import Found, NoDevice, NoSuchDevice
from host.tables.stream_monitor import STOPPED, StreamMonitor

_log = logging.getLogger(__name__)

NO_MICROPHONE = "none"
_LATENCY = 0.07
"""Seconds. PortAudio's own "low" runs dry while a model is busy."""
_RATES = (48_000, 44_100, 32_000, 16_000)
_CLOSES_IN = 1.5
"""Seconds. When its sound server dies, PortAudio may wait for ever on its own thread."""
_POPS = 20
"""Blocks of 10 ms in which a microphone that was just opened may give any noise."""
_BLUETOOTH = re.compile(r"(?i)blue(z|tooth|alsa)|airpods|a2dp|hands-free")


class Device:
    longest_wait = 2.0

    def __init__(self, microphone: str = "", speaker: str = "", *, bluetooth: bool = False) -> None:
        """Each device is given by part of its name, or is the default."""
        self._microphone, self._speaker, self._bluetooth = microphone, speaker, bluetooth
        self._preferred = ""
        self._reopen = threading.Event()
        self._stream: Callable[..., Any] | None = None
        self._own_rate = self.rate = _RATES[0]
        self.delay = 2 * _LATENCY
        self.microphones: list[str] = []
        """The one in use comes first."""
        self.speaker = ""
        self._must_hear = microphone != NO_MICROPHONE

    @property
    def has_several_microphones(self) -> bool:
        """Not counting the names that stand for whichever is the default."""
        return len(set(self.microphones) - portaudio.ALIASES) > 1

    def follow(self, settings: Settings) -> None:
        """Unlike one that is named, their microphone gives way to the default while missing."""
        if (microphone := settings.microphone) != self._preferred:
            self._preferred = microphone
            if self.microphones and microphone in self.microphones[1:]:
                self._microphone = ""
                self._reopen.set()

    def settle(self) -> None:
        """Find the devices now, and do without a microphone if there is none."""
        self._must_hear &= bool(self._microphone or portaudio.devices("input"))
        with native_errors.logged():
            self._choose()
        self.rate = self._own_rate

    def _choose(self) -> None:
        """Some devices open at one rate only, or only in stereo."""
        library, known = portaudio.library(), portaudio.devices("input")
        names, remembered = [each.name for each in known], portaudio.named(known, self._preferred)
        wanted = self._microphone or (remembered.name if remembered else "")
        microphone = portaudio.find("input", wanted) if self._must_hear else None
        speaker = portaudio.find("output", self._speaker)
        if speaker is None or (self._must_hear and microphone is None):
            raise NoDevice(f"there is no {'microphone' if speaker else 'speaker'}")
        at = names.index(microphone.name) if microphone else 0
        self.microphones = names[at:] + names[:at] if microphone else []
        self.speaker = speaker.name
        cause: object = ""
        inputs = (2, 1) if microphone and _system_downmixes(microphone) else (1, 2)
        for rate, ins, outs in itertools.product((self.rate, *_RATES), inputs, (1, 2)):
            how: dict[str, Any] = {
                "samplerate": rate,
                "blocksize": rate // 100,
                "latency": _LATENCY,
            }
            if microphone:
                how |= {"device": (microphone.number, speaker.number), "channels": (ins, outs)}
            else:
                how |= {"device": speaker.number, "channels": outs}
            kind = library.Stream if microphone else library.OutputStream
            try:
                kind(**how, dtype="float32", callback=lambda *_: None).close()
            except library.PortAudioError as error:
                cause = cause or error
            else:
                self._own_rate = rate
                self._stream = partial(kind, **how, dtype="float32")
                _log.info("Microphone %s, speaker %s: %s", self.microphones[:1], self.speaker, how)
                return
        raise NoDevice(f"the sound device will not open ({cause})")

    def run(self, wire: Wire, closing: threading.Event) -> None:
        library = portaudio.library()
        with native_errors.logged():
            self._run(library, wire, closing)

    def _run(self, library: Any, wire: Wire, closing: threading.Event) -> None:
        monitor, restarted = StreamMonitor(), False
        try:
            if self._stream is None:
                portaudio.look_again()
                self._choose()
            assert self._stream is not None
            self._reopen.clear()
            callback = self._callback(wire.exchange, monitor)
            # A stream that has ended is never started again. If its server has died, that hangs
            # for ever, and PortAudio then aborts the process as the stream is closed.
            while self._play(
                self._stream(callback=callback, finished_callback=monitor.finished),
                monitor,
                lambda: closing.is_set() or self._reopen.is_set(),
            ):
                wire.slip()
                monitor.restarting()
                restarted = True
        except (library.PortAudioError, NoSuchDevice) as error:
            cause = STOPPED if restarted else f"the sound device will not start ({error})"
            raise Trouble(cause) from error
        finally:
            self._stream = None

    def _play(self, stream: Any, monitor: StreamMonitor, done: Callable[[], bool]) -> bool:
        """Returns whether the stream ended by itself. It is closed in any case."""
        try:
            stream.start()
            self.delay = float(np.sum(stream.latency))
            return monitor.ends_by_itself(stream, done)
        finally:
            with suppress(portaudio.library().PortAudioError, TimeoutError):
                within(_CLOSES_IN, stream.close)

    def _callback(self, exchange: Exchange, monitor: StreamMonitor) -> Callable[..., None]:
        if self._own_rate != self.rate:
            exchange = _at_rate(exchange, self.rate, self._own_rate)
        if self._bluetooth or _BLUETOOTH.search(self.speaker):
            exchange = kept_awake(exchange, self._own_rate)

        downmix = Downmix(self._own_rate)

        def both(heard: Samples, to_play: Samples, *frames_time_status: object) -> None:
            if monitor.blocks < _POPS:
                heard = np.clip(np.nan_to_num(heard), -1e-5, 1e-5)
            monitor.count(*frames_time_status[2:])
            to_play[:] = exchange(downmix.mono(heard))[:, None]

        def speaker_only(to_play: Samples, *rest: object) -> None:
            both(np.zeros((len(to_play), 1), np.float32), to_play, *rest)

        return both if self.microphones else speaker_only


def _system_downmixes(microphone: Found) -> bool:
    """Asked for mono, such a system adds the channels up, and an inverted one cancels the other.

    Core Audio and ALSA's hardware devices give the first channel alone.
    """
    return sys.platform != "darwin" and "(hw:" not in microphone.name


def _at_rate(exchange: Exchange, inner: int, outer: int) -> Exchange:
    """For a device that has taken the place of one with another rate."""
    inwards, outwards = (
        soxr.ResampleStream(*r, 1, quality="LQ") for r in ((outer, inner), (inner, outer))
    )
    spare = silence(0.06, outer)

    def converted(heard: Samples) -> Samples:
        nonlocal spare
        ready = np.append(spare, outwards.resample_chunk(exchange(inwards.resample_chunk(heard))))
        spare = ready[len(heard) :]
        return np.pad(ready[: len(heard)], (0, max(0, len(heard) - len(ready))))

    return converted
