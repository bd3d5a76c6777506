"""Which pages are open. One that has just closed still counts, since it may be reloading."""

import math
import time
from collections.abc import Iterable

from host.engine.seats import Colour

_GONE_AFTER = 20.0  # Seconds. A phone that locks drops its socket, and its owner is still there.


def _until(before: float, *, is_open: bool) -> float:
    return math.inf if is_open else min(before, time.monotonic() + _GONE_AFTER)


class Presence:
    """Updated on the server's thread, and read on any."""

    def __init__(self) -> None:
        self._pads_until: dict[Colour, float] = {}
        self._pages_until = -math.inf

    def update(
        self, connected: Iterable[Colour], held: Iterable[Colour], *, has_pages: bool
    ) -> None:
        """`held` are the seats that a pad has taken, whether or not it is connected."""
        before, open_ = self._pads_until, set(connected)
        self._pads_until = {c: _until(before.get(c, -math.inf), is_open=c in open_) for c in held}
        self._pages_until = _until(self._pages_until, is_open=has_pages)

    def pads(self) -> frozenset[Colour]:
        return frozenset(c for c, until in self._pads_until.items() if time.monotonic() < until)

    def is_watched(self) -> bool:
        return time.monotonic() < self._pages_until
