"""Those who have given their names on a pad while the room waits. The next sitting seats them."""

import time
from collections.abc import Collection

from host.base.errors import Message
from host.base.spelling import key
from host.engine.seats import MOST_PEOPLE
from host.language.en.names import typed_name_refusal

KEPT_FOR = 600.0
"""Seconds after its pad has gone. A phone that locks drops its socket, and its owner is there."""


class Arrivals:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        """By each pad's token, in the order in which they came."""
        self._gone_since: dict[str, float] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._names.values())

    def name(self, token: str) -> str:
        return self._names.get(token, "")

    def add(self, token: str, name: str, connected: Collection[str]) -> Message | None:
        """Returns why not, if it is refused. A name is free unless a `connected` pad gave it."""
        others = {each: key(given) for each, given in self._names.items() if each != token}
        holder = next((each for each in others if others[each] == key(name)), None)
        if refusal := typed_name_refusal(name, {}):
            return refusal
        if holder is not None and holder in connected:
            return Message("screen-name-waiting", name=name)
        if holder is not None:
            self.remove(holder)
        elif len(others) >= MOST_PEOPLE:
            return Message("screen-table-full", most=MOST_PEOPLE)
        self._names[token] = name
        return None

    def remove(self, token: str) -> None:
        self._names.pop(token, None)
        self._gone_since.pop(token, None)

    def expire(self, connected: Collection[str]) -> None:
        """Forget those whose pads have been gone for long."""
        now, gone = time.monotonic(), (each for each in self._names if each not in connected)
        self._gone_since = {each: self._gone_since.get(each, now) for each in gone}
        for token, since in list(self._gone_since.items()):
            if now >= since + KEPT_FOR:
                self.remove(token)

    def take_all(self) -> dict[str, str]:
        names, self._names, self._gone_since = self._names, {}, {}
        return names
