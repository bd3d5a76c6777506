"""A microphone and a speaker that run on one clock, and keeping them running."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Protocol

import numpy as np

from host.audio.playlist import Upcoming
from host.audio.samples import Samples
from host.base.backoff import Backoff
from host.base.errors import Message, Trouble

_log = logging.getLogger(__name__)

Exchange = Callable[[Samples], Samples]

_FIRST_RETRY_WAIT = 0.5
"""Seconds before a lost link is first tried again. The wait doubles with each failure."""
_STABLE_AFTER = 10.0
"""Seconds of running after which a failure counts as a first one."""
_KEEPALIVE_HZ = 25
"""Hertz: too low to hear. A Bluetooth speaker that gets only silence goes to standby."""
KEEPALIVE_LEVEL = 0.002
"""Of full scale: -54 dB."""
_WAKE_UP_TIME = 1.5
"""Seconds that a speaker takes to leave standby. Only the tone is played meanwhile."""


class AudioHandler(Protocol):
    """What a link calls, on its own thread, as audio arrives."""

    def exchange(self, heard: Samples) -> Samples:
        """Takes what the microphone heard, and gives as many samples to play. It never blocks."""

    def on_playback_stall(self, heard: Samples) -> None:
        """Takes what the microphone heard while nothing could be sent to the speaker."""

    def wait_for_backlog(self) -> None:
        """Blocks while recognition is far behind, for a link that can wait."""

    def on_delay_change(self) -> None:
        """The delay between speaker and microphone is about to change."""

    def try_pause(self, seconds: float) -> bool:
        """Stay silent for so long, if no sound would be missed now. Returns whether it will."""


class ClipHandler(AudioHandler, Protocol):
    """What more a link calls, whose device is sent its sound ahead of time, in files."""

    def upcoming(self) -> Upcoming:
        """What `exchange` will give from now on, unless the host changes its mind."""

    def hold_back(self, heard: Samples) -> None:
        """In place of `exchange`, while the speaker can begin nothing. Silences still pass."""

    def take_overlay(self) -> Samples:
        """Sound that is to go over the rest. `exchange` will then not give it."""

    def on_new_file(self) -> None:
        """The sound that follows has a delay of its own."""

    def on_microphone_gap(self) -> None:
        """Some of what was said is missing, and the speaker may have been cut off."""

    def echo_delay(self) -> float:
        """Seconds from speaker to microphone, as last measured. 0 if no echo has been heard."""


class Link(Protocol):
    rate: int
    is_live: bool
    """Whether a sentence can be paused for a moment, and go on with nothing missing."""
    delay: float
    """Seconds from handing a sound over to hearing it back."""
    max_retry_wait: float
    """Seconds between tries, once it is lost."""

    def run(self, handler: ClipHandler, closing: threading.Event) -> None:
        """Until `closing` is set, or it wants to be run anew. Raises Trouble if it is lost."""


def keep_running(
    link: Link, handler: ClipHandler, closing: threading.Event, on_loss: Callable[[Message], None]
) -> None:
    """Run a link until `closing` is set, and retry it with exponential backoff."""
    backoff, logged = Backoff(_FIRST_RETRY_WAIT, link.max_retry_wait), ""
    while not closing.is_set():
        began = time.monotonic()
        try:
            link.run(handler, closing)
        except Trouble as cause:
            if not closing.is_set():
                on_loss(cause.message)
            if time.monotonic() > began + _STABLE_AFTER:
                backoff.reset()
                logged = ""
            if str(cause) != logged:
                _log.warning("No sound: %s", logged := str(cause))
            closing.wait(backoff.next_wait())
        handler.on_delay_change()


def with_keepalive_tone(exchange: Exchange, rate: int) -> Exchange:
    played = 0

    def with_tone(heard: Samples) -> Samples:
        nonlocal played
        times, played = (played + np.arange(len(heard))) / rate, played + len(heard)
        tone = (KEEPALIVE_LEVEL * np.sin(2 * np.pi * _KEEPALIVE_HZ * times)).astype(np.float32)
        return tone if times[0] < _WAKE_UP_TIME else np.asarray(exchange(heard) + tone, np.float32)

    return with_tone
