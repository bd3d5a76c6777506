"""The local microphone and speaker, through sounddevice."""

import itertools
import logging
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import soxr

from host.audio.downmix import Downmix
from host.audio.links import native_errors, portaudio
from host.audio.links.link import AudioHandler, Exchange, with_keepalive_tone
from host.audio.links.portaudio import DeviceInfo, NoDevice, NoSuchDevice
from host.audio.links.stream_monitor import StreamMonitor
from host.audio.samples import Samples, silence
from host.base.errors import Trouble
from host.base.threads import call_with_timeout

_log = logging.getLogger(__name__)

NO_MICROPHONE = "none"
_LATENCY = 0.05
"""Seconds. At 0.03, as at PortAudio's own "low", the speaker runs dry while a model is busy."""
_RATES = (48_000, 44_100, 32_000, 16_000)
"""Samples a second, in the order in which they are tried."""
_CLOSE_TIMEOUT = 1.5
"""Seconds. When its sound server dies, PortAudio may wait for ever on its own thread."""
_PAUSE_MARGIN = 0.1
"""Seconds of silence to spare, in which a stream that lags is closed."""
_MUTED_BLOCKS = 20
"""Blocks of 10 ms in which a microphone that was just opened may give any noise."""
_BLUETOOTH = re.compile(r"(?i)blue(z|tooth|alsa)|airpods|a2dp|hands-free")


class Device:
    is_live = True
    max_retry_wait = 2.0
    """Seconds. A device that is plugged in again is soon found."""

    def __init__(
        self,
        microphone: str = "",
        speaker: str = "",
        *,
        bluetooth: bool = False,
        new_monitor: Callable[[], StreamMonitor] = StreamMonitor,
    ) -> None:
        """Each device is given by part of its name, or is the default."""
        self._microphone, self._speaker, self._bluetooth = microphone, speaker, bluetooth
        self._new_monitor = new_monitor
        self._preferred = ""
        self._reopen = threading.Event()
        self._open_stream: Callable[..., Any] | None = None
        self._device_rate = self.rate = _RATES[0]
        self.delay = 2 * _LATENCY
        self.microphones: list[str] = []
        """The one in use comes first."""
        self.speaker = ""
        self._needs_microphone = microphone != NO_MICROPHONE

    @property
    def has_several_microphones(self) -> bool:
        """Not counting the names that stand for whichever is the default."""
        return len(set(self.microphones) - portaudio.ALIASES) > 1

    def prefer_microphone(self, microphone: str) -> None:
        """Unlike a microphone that was named at the start, the default replaces it if missing."""
        if microphone != self._preferred:
            self._preferred = microphone
            if self.microphones and microphone in self.microphones[1:]:
                self._microphone = ""
                self._reopen.set()

    def probe(self) -> None:
        """Find the devices now, and do without a microphone if there is none."""
        self._needs_microphone &= bool(self._microphone or portaudio.devices("input"))
        with native_errors.logged():
            self._choose()
        self.rate = self._device_rate

    def _choose(self) -> None:
        """Some devices open at one rate only, or only in stereo."""
        library, known = portaudio.library(), portaudio.devices("input")
        names, remembered = [each.name for each in known], portaudio.named(known, self._preferred)
        wanted = self._microphone or (remembered.name if remembered else "")
        microphone = portaudio.find("input", wanted) if self._needs_microphone else None
        speaker = portaudio.find("output", self._speaker)
        if speaker is None or (self._needs_microphone and microphone is None):
            raise NoDevice("sound-device-no-input" if speaker else "sound-device-no-output")
        at = names.index(microphone.name) if microphone else 0
        self.microphones = names[at:] + names[:at] if microphone else []
        self.speaker = speaker.name
        cause: object = ""
        inputs = (2, 1) if microphone and _system_downmixes(microphone) else (1, 2)
        for rate, ins, outs in itertools.product((self.rate, *_RATES), inputs, (1, 2)):
            options: dict[str, Any] = {
                "samplerate": rate,
                "blocksize": rate // 100,
                "latency": _LATENCY,
            }
            if microphone:
                options |= {"device": (microphone.number, speaker.number), "channels": (ins, outs)}
            else:
                options |= {"device": speaker.number, "channels": outs}
            stream_type = library.Stream if microphone else library.OutputStream
            try:
                stream_type(**options, dtype="float32", callback=lambda *_: None).close()
            except library.PortAudioError as error:
                cause = cause or error
            else:
                self._device_rate = rate
                self._open_stream = partial(stream_type, **options, dtype="float32")
                _log.info(
                    "Microphone %s, speaker %s: %s", self.microphones[:1], self.speaker, options
                )
                return
        raise NoDevice("sound-device-open-failed", error=str(cause))

    def run(self, handler: AudioHandler, closing: threading.Event) -> None:
        library = portaudio.library()
        with native_errors.logged():
            self._run(library, handler, closing)

    def _run(self, library: Any, handler: AudioHandler, closing: threading.Event) -> None:
        monitor, restarted = self._new_monitor(), False
        try:
            if self._open_stream is None:
                portaudio.rescan()
                self._choose()
            assert self._open_stream is not None
            self._reopen.clear()
            callback = self._callback(handler.exchange, monitor)
            # A stream that has ended is never started again. If its server has died, that hangs
            # for ever, and PortAudio then aborts the process as the stream is closed.
            while self._play(
                self._open_stream(callback=callback, finished_callback=monitor.finished),
                monitor,
                lambda: closing.is_set() or self._reopen.is_set(),
                partial(self._try_pause, handler),
            ):
                handler.on_delay_change()
                monitor.restarting()
                restarted = True
        except (library.PortAudioError, NoSuchDevice) as error:
            if restarted:
                raise Trouble("sound-device-stopped") from error
            detail = error.message if isinstance(error, Trouble) else str(error)
            raise Trouble("sound-device-start-failed", error=detail) from error
        finally:
            self._open_stream = None

    def _try_pause(self, handler: AudioHandler) -> bool:
        """If it succeeds, what was played has been heard out."""
        if is_paused := handler.try_pause(self.delay + _PAUSE_MARGIN):
            time.sleep(self.delay)
        return is_paused

    def _play(
        self,
        stream: Any,
        monitor: StreamMonitor,
        done: Callable[[], bool],
        try_pause: Callable[[], bool],
    ) -> bool:
        """Returns whether a new stream is to follow. This one is closed in any case."""
        try:
            stream.start()
            self.delay = float(np.sum(stream.latency))
            return monitor.needs_restart(stream, done, try_pause)
        finally:
            with suppress(portaudio.library().PortAudioError, TimeoutError):
                call_with_timeout(_CLOSE_TIMEOUT, stream.close)

    def _callback(self, exchange: Exchange, monitor: StreamMonitor) -> Callable[..., None]:
        if self._device_rate != self.rate:
            exchange = _resampling(exchange, self.rate, self._device_rate)
        if self._bluetooth or _BLUETOOTH.search(self.speaker):
            exchange = with_keepalive_tone(exchange, self._device_rate)

        downmix = Downmix(self._device_rate)

        def duplex(heard: Samples, to_play: Samples, *frames_time_status: object) -> None:
            if monitor.blocks < _MUTED_BLOCKS:
                heard = np.clip(np.nan_to_num(heard), -1e-5, 1e-5)
            monitor.count(*frames_time_status[1:])
            to_play[:] = exchange(downmix.mono(heard))[:, None]

        def speaker_only(to_play: Samples, *rest: object) -> None:
            duplex(np.zeros((len(to_play), 1), np.float32), to_play, *rest)

        return duplex if self.microphones else speaker_only


def _system_downmixes(microphone: DeviceInfo) -> bool:
    """Asked for mono, such a system adds the channels up, and an inverted one cancels the other.

    Core Audio and ALSA's hardware devices give the first channel alone.
    """
    return sys.platform != "darwin" and "(hw:" not in microphone.name


def _resampling(exchange: Exchange, inner: int, outer: int) -> Exchange:
    """For a device that has taken the place of one with another rate."""
    inwards, outwards = (
        soxr.ResampleStream(*r, 1, quality="LQ") for r in ((outer, inner), (inner, outer))
    )
    buffered = silence(0.06, outer)

    def converted(heard: Samples) -> Samples:
        nonlocal buffered
        ready = np.append(
            buffered, outwards.resample_chunk(exchange(inwards.resample_chunk(heard)))
        )
        buffered = ready[len(heard) :]
        return np.pad(ready[: len(heard)], (0, max(0, len(heard) - len(ready))))

    return converted
