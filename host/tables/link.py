"""A microphone and a speaker that run on one clock, and keeping them running."""

import threading
import time
from collections.abc import Callable
from typing import Protocol

from host.errors import Trouble
from host.sound import Samples

_FIRST_WAIT, _LASTED = 0.5, 10.0


class Wire(Protocol):
    """What a link is plugged into."""

    def exchange(self, heard: Samples) -> Samples:
        """Takes what the microphone heard, and gives as many samples to play. It never blocks."""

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
    wait = _FIRST_WAIT
    while not closing.is_set():
        began = time.monotonic()
        try:
            link.run(wire, closing)
        except Trouble as cause:
            if not closing.is_set():
                on_loss(str(cause))
            wait = _FIRST_WAIT if time.monotonic() > began + _LASTED else wait
            closing.wait(wait)
            wait = min(2 * wait, link.longest_wait)
        wire.slip()
