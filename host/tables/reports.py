"""Where a game is written down as it goes: prose for people, JSON lines for programs."""

import json
import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, TextIO

from host import aloud
from host.spelling import printable

_log = logging.getLogger(__name__)

_INKS = {"red": 31, "green": 32, "yellow": 33, "blue": 94, "purple": 35, "orange": "38;5;208"}
_WIDEST_TRACK = 40


class Events:
    """The public record, which several tables may share."""

    def __init__(self, file: TextIO | None) -> None:
        self._file, self._began, self._lock = file, time.monotonic(), threading.Lock()

    def write(self, event: str, fields: Mapping[str, Any]) -> None:
        with self._lock:
            if not self._file:
                return
            record = {"t": round(time.monotonic() - self._began, 3), "type": event, **fields}
            try:
                self._file.write(json.dumps(record) + "\n")
                self._file.flush()
            except BrokenPipeError:
                raise
            except OSError as error:
                self._file = None
                aloud.tell(f"No more events can be written: {error.strerror}. The game goes on.")


class Reports:
    def __init__(
        self, events: Events, *, prose: bool, plain: bool = False, table: str | None = None
    ) -> None:
        """Plain prose has words only, for a screen reader."""
        self._events, self._prose, self.plain = events, prose, plain
        self._table = {"table": table} if table else {}
        self._where = f" at {table}" if table else ""
        self._in_terminal = sys.stdout.isatty() and not plain
        self.watchers: list[Callable[[str, Mapping[str, Any]], None]] = []

    def lost(self, cause: str) -> None:
        self.report("sound", working=False, cause=cause)
        aloud.tell(f"No sound{self._where}: {cause}. I'll keep trying.")

    def found(self) -> None:
        self.report("sound", working=True, cause=None)
        _log.info("the sound is back%s", self._where)
        aloud.tell(f"The sound is back{self._where}.")

    def report(self, event: str, /, **fields: Any) -> None:
        for watcher in self.watchers:
            watcher(event, fields)
        if event != "scene":
            self._events.write(event, fields | self._table)
        if event == "say":
            self.show(f"Host: {printable(fields['text'])}")
        elif event == "heard" and not (fields["typed"] and sys.stdin.isatty()):
            said = "(secret)" if fields["text"] is None else printable(fields["text"])
            self.show(f"{'>' if fields['typed'] else 'Heard:'} {said}")
        elif event == "pictures" and not self.plain:
            shown = zip("ABCD", fields["pictures"].items(), strict=True)
            self.show(
                "      "
                + "   ".join(printable(f"{at} {emoji} {name}") for at, (name, emoji) in shown)
            )
        elif event == "positions" and self._in_terminal:
            self.show(self._board(fields["positions"], fields["colours"], fields["finish"]))

    def show(self, text: str) -> None:
        if self._prose:
            print(text, flush=True)

    def _board(self, positions: Mapping[str, int], colours: Mapping[str, str], finish: int) -> str:
        width, rows = min(finish, _WIDEST_TRACK), []
        for name, space in positions.items():
            at, pawn = min(space, finish) * width // finish, "●"
            if "NO_COLOR" not in os.environ:
                pawn = f"\x1b[{_INKS[colours[name]]}m{pawn}\x1b[0m"
            rows.append(
                f"      {'·' * at}{pawn}{'·' * (width - at)} {space:>2}  {name} ({colours[name]})"
            )
        return "\n".join(rows)
