"""One room of `serve`. A fault in it restarts its own table, and no other."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from host import aloud
from host.errors import traced
from host.hearing.steady import NoRecogniser
from host.tables.reports import Reports
from host.tables.spoken import SpokenTable
from host.talk.kinds import Wishes
from host.talk.phrasebook import wake_phrase
from host.talk.script import Script
from host.talk.standby import stand_by
from host.talk.table import Fittings

_log = logging.getLogger(__name__)

_FIRST_WAIT = 0.5
_LONGEST_WAIT = 60.0
"""Seconds before a restart. They double while faults come sooner than the longest."""


class _Closing(BaseException):
    """Gets past the loop that outlasts every game."""


class Room:
    def __init__(
        self,
        name: str,
        reports: Reports,
        new_table: Callable[[], SpokenTable],
        stop_all: Callable[[Exception], None],
    ) -> None:
        """`stop_all` is given a fault in what all rooms share: the recogniser, or the events."""
        self._name, self._new_table, self._stop_all = name, new_table, stop_all
        self._table: SpokenTable | None = new_table()
        self._closing, self._playing = threading.Event(), False
        reports.watchers.append(self._watch)

    def close(self) -> None:
        self._closing.set()
        if table := self._table:
            table.post(_Closing())

    def host(self, wishes: Wishes, fittings: Callable[[], Fittings]) -> None:
        wait = _FIRST_WAIT
        while not self._closing.is_set():
            began = time.monotonic()
            try:
                self._stand_by(wishes, fittings)
            except (NoRecogniser, BrokenPipeError) as error:
                self._stop_all(error)
                return
            except Exception as error:
                _log.error("%s failed: %s", self._name, traced(error, private=not self._playing))
                aloud.tell(f"The table at {self._name} failed, and starts again. See the log.")
                self._table = None
                wait = _FIRST_WAIT if time.monotonic() > began + _LONGEST_WAIT else wait
                self._closing.wait(wait)
                wait = min(2 * wait, _LONGEST_WAIT)

    def _stand_by(self, wishes: Wishes, fittings: Callable[[], Fittings]) -> None:
        table = self._table = self._table or self._new_table()
        if self._closing.is_set():
            return
        with suppress(_Closing), table.running():
            if self._playing:
                table.say(Script().line("restarted", wake=wake_phrase(fittings().wake)))
            stand_by(table, wishes, fittings)

    def _watch(self, event: str, _: Mapping[str, object]) -> None:
        if event in ("woken", "waiting"):
            self._playing = event == "woken"
