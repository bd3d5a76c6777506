"""Play the host's sound on a device that takes only files.

The host's clock is still the microphone's: each chunk that is heard takes as many samples from the
playlist. But when a sound begins, the device is sent a file of all that is known to follow it.
While the playlist gives what that file has, nothing more is sent. When it gives anything else, as
after an interruption, another file takes its place.

One endless file, written as it is played, would be simpler. But mpv stands still for 1.8 s whenever
such a file is a moment late, and ESPHome's firmware reads it in blocks of a quarter of a second.
"""

import math
from typing import Protocol

import numpy as np

from host.audio.links.esphome.stalls import StallTracker
from host.audio.links.link import ClipHandler
from host.audio.playlist import FADE
from host.audio.samples import RATE, Samples, silence

DELAY = 0.2
"""Seconds from sending a file to hearing it back. It stands until an echo gives the true one."""
_NOTHING = silence(0)


class FilePlayer(Protocol):
    @property
    def is_ready(self) -> bool: ...

    @property
    def can_mix(self) -> bool:
        """Whether it can play a second file over the first."""

    @property
    def lateness(self) -> float:
        """Seconds that it took to fetch the last file, or has taken so far."""

    def play(self, samples: Samples) -> None:
        """In place of whatever is playing. With no samples, that only stops."""

    def mix_in(self, samples: Samples) -> None: ...


class FilePlayout:
    """It has no socket and no clock, so that a device can be simulated."""

    def __init__(self, handler: ClipHandler, player: FilePlayer) -> None:
        self._handler, self._player = handler, player
        self._stalls = StallTracker()
        self._left = _NOTHING
        """Of the device's file, what the playlist has still to give."""
        self._is_cut = False
        self._since_end = math.inf
        """Seconds since the playlist gave the last of it. The device plays on for its delay."""

    def answer(self, heard: Samples, now: float) -> None:
        """`now` is when the chunk came, in seconds."""
        if self._stalls.record_arrival(now, len(heard) / RATE):
            self._player.play(_NOTHING)
            self.on_gap()
        if self._player.can_mix and len(overlay := self._handler.take_overlay()):
            self._player.mix_in(overlay)
        if count := min(len(self._left), len(heard)):
            self._follow(heard[:count])
        if len(rest := heard[count:]):
            if len(self._left):
                self._follow(rest)
            else:
                self._wait_or_begin(rest)

    def on_open(self) -> None:
        """A new stream begins."""
        self._stalls = StallTracker()

    def on_gap(self) -> None:
        """The microphone's clock has missed some time, and the device is playing nothing."""
        self._left, self._since_end = _NOTHING, math.inf
        self._handler.on_delay_change()
        self._handler.on_microphone_gap()

    def _follow(self, heard: Samples) -> None:
        played = self._handler.exchange(heard)
        expected, self._left = self._left[: len(heard)], self._left[len(heard) :]
        self._since_end = math.inf if self._is_cut else 0.0
        if not np.array_equal(played, np.pad(expected, (0, len(played) - len(expected)))):
            # The fade of a sound that was cut off would be only a click at the start of a file.
            self._send(np.append(silence(FADE), played[round(FADE * RATE) :])[: len(played)])

    def _wait_or_begin(self, heard: Samples) -> None:
        delay = max(DELAY + self._player.lateness, self._handler.echo_delay())
        if self._since_end < delay or self._stalls.is_stalled or not self._player.is_ready:
            self._handler.hold_back(heard)
        elif (played := self._handler.exchange(heard)).any():
            self._send(played)
            return
        self._since_end += len(heard) / RATE

    def _send(self, played: Samples) -> None:
        self._left, self._is_cut = self._handler.upcoming()
        whole = np.append(played, self._left)
        self._since_end = 0.0 if whole.any() else math.inf
        self._handler.on_new_file()
        self._player.play(whole if whole.any() else _NOTHING)
