"""The local microphone and speaker, through sounddevice."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from host.errors import Trouble
from host.sound import Samples

Exchange = Callable[[Samples], Samples]
"""Takes what the microphone heard, and gives as many samples to play."""

_LATENCY = 0.07
"""Seconds. PortAudio's own "low" runs dry while a model is busy."""
_RATES = (48_000, 44_100, 32_000, 16_000)


class NoDevice(Trouble):
    pass


class Link(Protocol):
    """A microphone and a speaker that run on one clock."""

    rate: int
    delay: float
    """Seconds from handing a sound over to hearing it back."""

    def running(self, exchange: Exchange) -> Any:
        """A context in which `exchange` is called, a block at a time."""


class Device:
    def __init__(self) -> None:
        try:
            import sounddevice
        except OSError as error:
            raise NoDevice("PortAudio is not installed (on Debian: libportaudio2)") from error
        self._library = sounddevice
        self.delay = 2 * _LATENCY
        self.rate, self._channels = self._format()

    def _format(self) -> tuple[int, tuple[int, int]]:
        """Some devices open at one rate only, or only in stereo."""
        library = self._library
        for kind, what in (("input", "microphone"), ("output", "speaker")):
            try:
                library.query_devices(kind=kind)
            except (library.PortAudioError, ValueError) as error:
                raise NoDevice(f"there is no {what}") from error
        cause: object = ""
        for rate, *channels in itertools.product(_RATES, (1, 2), (1, 2)):
            try:
                self._stream(rate, (channels[0], channels[1]), lambda *_: None).close()
            except library.PortAudioError as error:
                cause = cause or error
            else:
                return rate, (channels[0], channels[1])
        raise NoDevice(f"the sound device will not open ({cause})")

    def _stream(self, rate: int, channels: tuple[int, int], callback: Callable[..., None]) -> Any:
        return self._library.Stream(
            samplerate=rate,
            blocksize=rate // 100,
            channels=channels,
            dtype="float32",
            latency=_LATENCY,
            callback=callback,
        )

    @contextmanager
    def running(self, exchange: Exchange) -> Iterator[None]:
        def callback(heard: Samples, to_play: Samples, *_: object) -> None:
            # The mean, because one of two channels may be dead.
            to_play[:] = exchange(heard.mean(axis=1))[:, None]

        try:
            stream = self._stream(self.rate, self._channels, callback)
            stream.start()
        except self._library.PortAudioError as error:
            raise Trouble(
                f"The sound device will not start: {error}. Try again, or use --text."
            ) from error
        self.delay = sum(stream.latency)
        try:
            yield
        finally:
            stream.abort()
            stream.close()
