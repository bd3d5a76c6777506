"""One room of `serve`. A fault in it restarts its own table, and no other."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from host.base.backoff import Backoff
from host.base.errors import traced
from host.dialogue.events import Event, Waiting, Woken
from host.dialogue.inputs import Closed, PadInput
from host.dialogue.scene import TableStarting
from host.dialogue.table import TableConfig
from host.hearing.recognisers.shared import NoRecogniser
from host.language.script import Script
from host.language.wording import worded
from host.session.definition import GameList, GameOptions
from host.session.standby import stand_by
from host.tables import aloud
from host.tables.reports import Reports
from host.tables.spoken import SpokenTable

if TYPE_CHECKING:
    from host.screen.server import Screen

_log = logging.getLogger(__name__)

_FIRST_WAIT = 0.5
"""Seconds before a restart."""
_LONGEST_WAIT = 60.0
"""Seconds. The wait doubles up to this, while faults come sooner than this."""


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
        self._reports = reports
        reports.add_watcher(self._watch)

    def show_on(self, screen: "Screen") -> None:
        """The screen outlasts each table, and its pads reach whichever is there."""
        self._reports.add_watcher(screen.watch)
        screen.send_inputs_to(self._post)

    def close(self) -> None:
        self._closing.set()
        self._post(Closed())

    def host(
        self, games: GameList, options: GameOptions, config: Callable[[], TableConfig]
    ) -> None:
        backoff = Backoff(_FIRST_WAIT, _LONGEST_WAIT)
        while not self._closing.is_set():
            began = time.monotonic()
            try:
                self._stand_by(games, options, config)
            except (NoRecogniser, BrokenPipeError) as error:
                self._stop_all(error)
                return
            except Exception as error:
                _log.error("%s failed: %s", self._name, traced(error, private=not self._playing))
                aloud.tell(worded("room-restarts", name=self._name))
                self._table = None
                self._reports.report(TableStarting())
                if time.monotonic() > began + _LONGEST_WAIT:
                    backoff.reset()
                self._closing.wait(backoff.next_wait())

    def _stand_by(
        self, games: GameList, options: GameOptions, config: Callable[[], TableConfig]
    ) -> None:
        table = self._table = self._table or self._new_table()
        if self._closing.is_set():
            return
        with table.running():
            if self._playing:
                table.say(
                    Script().line("restarted", wake=games.phrasebook.wake_phrase(config().wake))
                )
            stand_by(table, games, options, config)

    def _post(self, given: PadInput | Closed) -> None:
        if table := self._table:
            table.post(given)

    def _watch(self, event: Event) -> None:
        if isinstance(event, Woken | Waiting):
            self._playing = isinstance(event, Woken)
