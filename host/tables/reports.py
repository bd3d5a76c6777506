"""Where a game is written down as it goes: prose for people, JSON lines for programs."""

import json
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import TextIO

from host.base.errors import Message
from host.base.spelling import printable
from host.dialogue.events import (
    Event,
    Heard,
    PicturesShown,
    Positions,
    PublicEvent,
    Said,
    SoundChanged,
)
from host.language.wording import colour_name, render, worded
from host.tables import aloud

_log = logging.getLogger(__name__)

_INKS = {"red": 31, "green": 32, "yellow": 33, "blue": 94, "purple": 35, "orange": "38;5;208"}
"""ANSI codes."""
_WIDEST_TRACK = 40
"""Characters."""
INDENT = " " * 6
"""Sets what is shown apart from what is said."""


class EventFile:
    """The public record, which several tables may share."""

    def __init__(self, file: TextIO | None) -> None:
        self._file, self._began, self._lock = file, time.monotonic(), threading.Lock()

    def write(self, event: PublicEvent, table: str | None) -> None:
        with self._lock:
            if not self._file:
                return
            record = {"t": round(time.monotonic() - self._began, 3), **event.as_record()}
            record |= {"table": table} if table else {}
            try:
                self._file.write(json.dumps(record) + "\n")
                self._file.flush()
            except BrokenPipeError:
                raise
            except OSError as error:
                self._file = None
                aloud.tell(worded("events-stopped", cause=error.strerror))


class Reports:
    def __init__(
        self, events: EventFile, *, prose: bool, plain: bool = False, table: str | None = None
    ) -> None:
        """Plain prose has words only, for a screen reader."""
        self._events, self._prose, self.plain, self._table = events, prose, plain, table
        self._in_terminal = sys.stdout.isatty() and not plain
        self._watchers: list[Callable[[Event], None]] = []

    def add_watcher(self, watcher: Callable[[Event], None]) -> None:
        self._watchers.append(watcher)

    def lost(self, cause: Message) -> None:
        self.report(SoundChanged(working=False, cause=render(cause)))
        self.still_lost(cause)

    def still_lost(self, cause: Message) -> None:
        """For another cause, as when a device that was off turns out to need a key."""
        id_ = "sound-lost-at" if self._table else "sound-lost"
        aloud.tell(worded(id_, table=self._table, cause=cause))

    def found(self) -> None:
        self.report(SoundChanged(working=True))
        _log.info("the sound is back at %s", self._table or "the table")
        aloud.tell(worded("sound-back-at" if self._table else "sound-back", table=self._table))

    def report(self, event: Event) -> None:
        for watcher in self._watchers:
            watcher(event)
        if isinstance(event, PublicEvent):
            self._events.write(event, self._table)
        match event:
            case Said(text):
                self.show(worded("prose-said", text=printable(text)))
            case Heard(text, typed) if not (typed and sys.stdin.isatty()):
                said = worded("prose-secret") if text is None else printable(text)
                self.show(f"> {said}" if typed else worded("prose-heard", text=said))
            case PicturesShown(pictures) if not self.plain:
                shown = zip(worded("prose-picture-letters"), pictures.items(), strict=False)
                labels = (printable(f"{letter} {emoji} {name}") for letter, (name, emoji) in shown)
                self.show(INDENT + "   ".join(labels))
            case Positions() if self._in_terminal:
                self.show(_board(event))

    def show(self, text: str) -> None:
        if self._prose:
            print(text, flush=True)


def _board(event: Positions) -> str:
    width, rows = min(event.finish, _WIDEST_TRACK), []
    for name, space in event.positions.items():
        at, colour, pawn = (
            min(space, event.finish) * width // event.finish,
            event.colours[name],
            "●",
        )
        if "NO_COLOR" not in os.environ:
            pawn = f"\x1b[{_INKS[colour]}m{pawn}\x1b[0m"
        track = f"{'·' * at}{pawn}{'·' * (width - at)}"
        rows.append(f"{INDENT}{track} {space:>2}  {name} ({colour_name(colour)})")
    return "\n".join(rows)
