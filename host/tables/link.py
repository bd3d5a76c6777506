"""A microphone and a speaker that run on one clock, and keeping them running."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Protocol

import numpy as np

from host.errors import Trouble
from host.sound import Samples

_log = logging.getLogger(__name__)

Exchange = Callable[[Samples], Samples]

_FIRST_WAIT, _LASTED = 0.5, 10.0
_HUM, HUM_LEVEL, _WAKES_IN = 25, 0.002, 1.5
"""A Bluetooth speaker dozes in a silence. A hum too low to hear keeps it awake."""


class Wire(Protocol):
    """What a link is plugged into."""

    def exchange(self, heard: Samples) -> Samples:
        """Takes what the microphone heard, and gives as many samples to play. It never blocks."""

    def miss(self, heard: Samples) -> None:
        """Takes what the microphone heard while the speaker had nothing to play."""

    def catch_up(self) -> None:
        """Blocks while the ear is far behind, for a link that can wait."""

    def slip(self) -> None:
        """The delay between speaker and microphone is about to change."""


class Link(Protocol):
    rate: int
    delay: float
    """Seconds from handing a sound over to hearing it back."""
    longest_wait: float
    """Seconds between tries, once it is lost."""

    def run(self, wire: Wire, closing: threading.Event) -> None:
        """Until `closing` is set, or it wants to be run anew. Raises Trouble if it is lost."""


def keep_running(
    link: Link, wire: Wire, closing: threading.Event, on_loss: Callable[[str], None]
) -> None:
    wait, logged = _FIRST_WAIT, ""
    while not closing.is_set():
        began = time.monotonic()
        try:
            link.run(wire, closing)
        except Trouble as cause:
            if not closing.is_set():
                on_loss(str(cause))
            if time.monotonic() > began + _LASTED:
                wait, logged = _FIRST_WAIT, ""
            if str(cause) != logged:
                _log.warning("No sound: %s", logged := str(cause))
            closing.wait(wait)
            wait = min(2 * wait, link.longest_wait)
        wire.slip()


def kept_awake(exchange: Exchange, rate: int) -> Exchange:
    played = 0

    def humming(heard: Samples) -> Samples:
        nonlocal played
        moments, played = (played + np.arange(len(heard))) / rate, played + len(heard)
        hum = (HUM_LEVEL * np.sin(2 * np.pi * _HUM * moments)).astype(np.float32)
        return hum if moments[0] < _WAKES_IN else np.asarray(exchange(heard) + hum, np.float32)

    return humming
