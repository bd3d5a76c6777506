"""Bounds on what one device may cost the host, and so the other tables."""

import time

from host.base.errors import Trouble


class Allowance:
    """A token bucket: so much a second, and what is unused is saved up to a limit."""

    def __init__(self, id_: str, *, first: float, each_second: float, most: float) -> None:
        """`id_` is the message for going beyond it."""
        self._id, self._each_second, self._most = id_, each_second, most
        self._left, self._at = first, time.monotonic()

    def spend(self, amount: float) -> None:
        before, self._at = self._at, time.monotonic()
        self._left = min(self._left + (self._at - before) * self._each_second, self._most) - amount
        if self._left < 0:
            raise Trouble(self._id)


def sound_allowance() -> Allowance:
    """Seconds of the microphone's sound. What a stall holds up then comes all at once."""
    return Allowance("esphome-floods", first=5, each_second=1.1, most=60)


def processor_allowance() -> Allowance:
    """Seconds that the link's thread runs. A device in good order takes about 0.02 a second."""
    return Allowance("esphome-floods", first=1, each_second=0.25, most=1)


def opening_allowance() -> Allowance:
    """Times that the microphone is opened. Beyond this the link is redialled, with its backoff."""
    return Allowance("esphome-keeps-closing", first=8, each_second=0.5, most=8)
