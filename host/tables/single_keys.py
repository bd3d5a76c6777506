"""Read the keyboard a key at a time. Nothing is ever redrawn."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from host.base.spelling import printable
from host.dialogue.inputs import Closed, Key
from host.tables.lines import LONGEST_LINE, Deliver

_NAMED: dict[str, str] = {
    Keys.Enter: "enter",
    Keys.ControlJ: "enter",
    Keys.Escape: "escape",
    Keys.Left: "left",
    Keys.Up: "left",
    Keys.Right: "right",
    Keys.Down: "right",
}
_LONE_ESCAPE = 0.05
"""Seconds after which Escape is not the start of an arrow."""
_SPILL = 1.0
"""Seconds between keys within which someone is still typing, unaware that the horn has gone."""


class SingleKeys:
    def __init__(
        self, deliver: Deliver, hidden: Callable[[], bool], wants_words: Callable[[], bool]
    ) -> None:
        """Where words are wanted a letter begins a line, as a slash always does."""
        self._deliver, self._hidden, self._wants_words = deliver, hidden, wants_words
        self._line: str | None = None
        self._typing_until = 0.0

    def take_unfinished(self) -> str:
        line, self._line = self._line, None
        if line is not None:
            self._echo("\n")
        return printable(line or "")

    def press(self, press: KeyPress) -> None:
        name = _NAMED.get(press.key, press.key if len(press.key) == 1 else "")
        if press.key in (Keys.ControlC, Keys.ControlD):
            self._deliver(KeyboardInterrupt() if press.key == Keys.ControlC else Closed())
        elif self._line is not None:
            self._type(name, erases=press.key == Keys.Backspace)
        elif name == "/":
            self._line = ""
        elif self._wants_words() and len(name) == 1 and name.isalnum():
            self._line = ""
            self._type(name, erases=False)
        elif (name == "enter" or len(name) == 1) and self._is_spilt():
            self._typing_until = time.monotonic() + _SPILL
        elif name:
            self._deliver(Key(name))

    def _is_spilt(self) -> bool:
        """A word that runs past the horn must not be taken for a row of commands."""
        return not self._wants_words() and time.monotonic() < self._typing_until

    def _type(self, name: str, *, erases: bool) -> None:
        line = self._line or ""
        if self._wants_words() and sys.stdin.isatty():
            self._typing_until = time.monotonic() + _SPILL
        if name == "enter":
            self._deliver(self.take_unfinished())
        elif name == "escape":
            self.take_unfinished()
        elif erases and line:
            self._line = line[:-1]
            self._echo("\b \b")
        elif len(name) == 1 and name.isprintable() and len(line) < LONGEST_LINE:
            self._line = line + name
            self._echo(name)

    def _echo(self, text: str) -> None:
        if sys.stdin.isatty() and not self._hidden():
            print(text, end="", file=sys.stderr, flush=True)

    @contextmanager
    def listening(self, *, ends_game: bool) -> Iterator[None]:
        source, loop = create_input(), asyncio.new_event_loop()
        done = asyncio.Event()

        def take(presses: list[KeyPress]) -> None:
            for press in presses:
                self.press(press)

        def on_input() -> None:
            take(source.read_keys())
            loop.call_later(_LONE_ESCAPE, lambda: take(source.flush_keys()))
            if source.closed:
                done.set()

        async def read() -> None:
            with suppress(EOFError), source.attach(on_input):
                await done.wait()
            if ends_game:
                self._deliver(Closed())

        reader = threading.Thread(target=loop.run_until_complete, args=(read(),), daemon=True)
        with source.raw_mode():
            reader.start()
            try:
                yield
            finally:
                loop.call_soon_threadsafe(done.set)
                reader.join(1)
