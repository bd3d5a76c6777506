"""What a link calls for each block of sound: play the next samples, and hand both to the ear."""

import threading
from collections import deque
from collections.abc import Callable

import numpy as np

from host.audio.playlist import Playlist, Upcoming
from host.audio.samples import Samples
from host.tables.ear_thread import EarThread

_FAR_BEHIND = 5.0
"""Seconds of sound waiting for the ear, from which a link that can wait does."""
_IN_FLIGHT = 3
"""Blocks that may be on their way to the speaker when a link stalls."""


class Duplex:
    """It runs on the link's thread, and only moves samples."""

    def __init__(
        self,
        rate: int,
        playlist: Playlist,
        ear: EarThread,
        closing: threading.Event,
        on_sound: Callable[[], None],
        on_deaf: Callable[[], None] = lambda: None,
    ) -> None:
        self._rate, self._playlist, self._ear = rate, playlist, ear
        self._closing, self._on_sound, self._on_deaf = closing, on_sound, on_deaf
        self._sent: deque[Samples] = deque(maxlen=_IN_FLIGHT)
        self._stalled = False

    def exchange(self, heard: Samples) -> Samples:
        self._on_sound()
        played = self._playlist.pull(len(heard))
        if self._stalled:
            # What was on its way when the link stalled is heard now.
            late = np.resize(max(self._sent, key=np.ptp, default=played), len(played))
            self._ear.give(heard, played + late)
        else:
            self._ear.give(heard, played)
        self._stalled = False
        self._sent.append(played)
        return played

    def on_playback_stall(self, heard: Samples) -> None:
        # A sentence waits. The sand runs on unheard.
        self._playlist.hold((len(heard) + 1) / self._rate)
        self._playlist.pull(len(heard))
        self._ear.give(heard, np.zeros_like(heard))
        self._stalled = True

    def wait_for_backlog(self) -> None:
        while self._ear.backlog > _FAR_BEHIND and not self._closing.wait(0.02):
            pass

    def on_delay_change(self) -> None:
        self._ear.reset_echo()

    def upcoming(self) -> Upcoming:
        return self._playlist.upcoming()

    def hold_back(self, heard: Samples) -> None:
        self._playlist.pull(len(heard), may_begin=False)
        self._ear.give(heard, np.zeros_like(heard))

    def take_overlay(self) -> Samples:
        return self._playlist.take_overlay()

    def on_new_file(self) -> None:
        self._ear.expect_jump()

    def on_microphone_gap(self) -> None:
        self._playlist.rewind()
        self._on_deaf()

    def echo_delay(self) -> float:
        return self._ear.echo_delay

    def try_pause(self, seconds: float) -> bool:
        return self._ear.is_idle and self._playlist.lengthen_gap(seconds)
