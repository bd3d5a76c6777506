"""What a satellite's speaker is sent for each chunk from its microphone."""

import logging
from collections.abc import Callable

import numpy as np
import soxr
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event

from host.audio.links.jitter import JitterTracker
from host.audio.links.link import KEEPALIVE_LEVEL, AudioHandler, with_keepalive_tone
from host.audio.samples import RATE, Samples, silence, to_pcm

_log = logging.getLogger(__name__)

_STOP_AFTER = 20.0
"""Seconds of silence after which the playback stream is stopped."""
_SKIP_AFTER = 1.0
"""Seconds of silence after which some may be skipped, to cut the latency."""
_PLAYBACK_RATE = 22_050
"""Hertz: a satellite's usual rate. Its own resampling stretches chunks, so delay would grow."""


class Playout:
    """It has no socket and no clock, so that a network can be simulated."""

    def __init__(
        self, handler: AudioHandler, send: Callable[[Event], None], *, bluetooth: bool = False
    ) -> None:
        self._handler, self._send = handler, send
        self._exchange = (
            with_keepalive_tone(handler.exchange, RATE) if bluetooth else handler.exchange
        )
        self._resampler = soxr.ResampleStream(RATE, _PLAYBACK_RATE, 1, quality="QQ")
        self._jitter = JitterTracker()
        self._playback_stopped = True
        self._underrun = True
        """Whether the speaker has nothing left to play."""
        self._quiet = 0.0
        """Seconds since the host last made a sound."""

    def answer(self, heard: Samples, now: float) -> None:
        """`now` is when the chunk came, in seconds."""
        seconds = len(heard) / RATE
        self._jitter.record_arrival(now, seconds)
        if self._jitter.is_stalled:
            if not self._underrun:
                _log.warning("Sound dropout: a satellite's network has stalled")
            self._handler.on_playback_stall(heard)
            self._underrun = True
            return
        samples = self._exchange(heard)
        self._quiet = 0 if np.abs(samples).max() > 2 * KEEPALIVE_LEVEL else self._quiet + seconds
        if not samples.any() and (self._playback_stopped or self._quiet >= _STOP_AFTER):
            if not self._playback_stopped:
                self._send(AudioStop().event())
            self._playback_stopped = self._underrun = True
        elif self._quiet >= _SKIP_AFTER and self._jitter.skip_silence(seconds):
            self._handler.on_delay_change()
        else:
            self._play(samples)

    def _play(self, samples: Samples) -> None:
        if self._playback_stopped:
            self._send(AudioStart(_PLAYBACK_RATE, 2, 1).event())
        if self._underrun:
            self._handler.on_delay_change()
            samples = np.append(silence(self._jitter.restart()), samples)
        self._playback_stopped = self._underrun = False
        audio = to_pcm(self._resampler.resample_chunk(samples)).tobytes()
        self._send(AudioChunk(_PLAYBACK_RATE, 2, 1, audio).event())
