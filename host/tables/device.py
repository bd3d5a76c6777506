"""The local microphone and speaker, through sounddevice."""

import itertools
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import soxr

from host.errors import Trouble
from host.patience import within
from host.sound import Samples, silence
from host.store.settings import Settings
from host.tables import portaudio
from host.tables.link import Exchange, Wire, kept_awake
from host.tables.portaudio import NoDevice, NoSuchDevice

NO_MICROPHONE = "none"
_LATENCY = 0.07
"""Seconds. PortAudio's own "low" runs dry while a model is busy."""
_RATES = (48_000, 44_100, 32_000, 16_000)
_STALLED, _ASLEEP, _CLOSES_IN = 2.0, 3.0, 1.5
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
        self._stream: Callable[[Callable[..., None]], Any] | None = None
        self._own_rate = self.rate = _RATES[0]
        self.delay = 2 * _LATENCY
        self.microphones: list[str] = []
        """The one in use comes first."""
        self.speaker = ""
        self._last_block = 0.0
        self._must_hear = microphone != NO_MICROPHONE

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
        self._choose()
        self.rate = self._own_rate

    def _choose(self) -> None:
        """Some devices open at one rate only, or only in stereo."""
        library, names = portaudio.library(), [each.name for each in portaudio.devices("input")]
        wanted = self._microphone or (self._preferred if self._preferred in names else "")
        microphone = portaudio.find("input", wanted) if self._must_hear else None
        speaker = portaudio.find("output", self._speaker)
        if speaker is None or (self._must_hear and microphone is None):
            raise NoDevice(f"there is no {'microphone' if speaker else 'speaker'}")
        at = names.index(microphone.name) if microphone else 0
        self.microphones = names[at:] + names[:at] if microphone else []
        self.speaker = speaker.name
        cause: object = ""
        for rate, ins, outs in itertools.product((self.rate, *_RATES), (1, 2), (1, 2)):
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
                self._stream = lambda callback: kind(**how, dtype="float32", callback=callback)  # noqa: B023
                return
        raise NoDevice(f"the sound device will not open ({cause})")

    def run(self, wire: Wire, closing: threading.Event) -> None:
        library, stream = portaudio.library(), None
        try:
            if self._stream is None:
                portaudio.look_again()
                self._choose()
            assert self._stream is not None
            self._reopen.clear()
            stream = self._stream(self._callback(wire.exchange))
            stream.start()
            self.delay = float(np.sum(stream.latency))
            self._watch(stream, closing)
        except (library.PortAudioError, NoSuchDevice) as error:
            raise Trouble(f"the sound device will not start ({error})") from error
        finally:
            self._stream = None
            if stream is not None:
                # When its sound server dies, PortAudio may wait for ever on its own thread.
                with suppress(library.PortAudioError, TimeoutError):
                    within(_CLOSES_IN, stream.close)

    def _watch(self, stream: Any, closing: threading.Event) -> None:
        self._last_block, looked = time.monotonic(), time.time()
        while not (closing.wait(0.1) or self._reopen.is_set()):
            # Of the two clocks, only the wall's runs on while a lid is closed.
            if time.time() > looked + _ASLEEP:
                raise Trouble("the computer was asleep")
            looked = time.time()
            if not stream.active or time.monotonic() > self._last_block + _STALLED:
                raise Trouble("the sound device has stopped")

    def _callback(self, exchange: Exchange) -> Callable[..., None]:
        if self._own_rate != self.rate:
            exchange = _at_rate(exchange, self.rate, self._own_rate)
        if self._bluetooth or _BLUETOOTH.search(self.speaker):
            exchange = kept_awake(exchange, self._own_rate)

        blocks = itertools.count()

        def both(heard: Samples, to_play: Samples, *_: object) -> None:
            self._last_block = time.monotonic()
            # The mean, because one of two channels may be dead.
            mono = heard.mean(axis=1)
            if next(blocks) < _POPS:
                mono = np.clip(np.nan_to_num(mono), -1e-5, 1e-5)
            to_play[:] = exchange(mono)[:, None]

        return (
            both if self.microphones else lambda to_play, *_: both(np.zeros_like(to_play), to_play)
        )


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
