"""Where a game is written down as it goes: prose for people, JSON lines for programs."""

import json
import os
import sys
import time
from collections.abc import Mapping
from typing import Any, TextIO

from host.spelling import printable

_INKS = {"red": 31, "green": 32, "yellow": 33, "blue": 94, "purple": 35, "orange": "38;5;208"}
_WIDEST_TRACK = 40


class Reports:
    def __init__(self, events: TextIO | None, *, prose: bool) -> None:
        self._events, self._prose = events, prose
        self._began = time.monotonic()
        self._in_terminal = sys.stdout.isatty()

    def report(self, event: str, /, **fields: Any) -> None:
        if self._events:
            record = {"t": round(time.monotonic() - self._began, 3), "type": event, **fields}
            self._events.write(json.dumps(record) + "\n")
            self._events.flush()
        if event == "say":
            self.show(f"Host: {printable(fields['text'])}")
        elif event == "heard" and not (fields["typed"] and sys.stdin.isatty()):
            said = "(secret)" if fields["text"] is None else printable(fields["text"])
            self.show(f"{'>' if fields['typed'] else 'Heard:'} {said}")
        elif event == "pictures":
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
