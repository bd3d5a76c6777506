"""Read the keyboard a key at a time. Nothing is ever redrawn."""

import asyncio
import math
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
    """Where words are wanted a letter begins a line, as a slash always does."""

    def __init__(self, deliver: Deliver, hidden: Callable[[], bool]) -> None:
        self._deliver, self._hidden = deliver, hidden
        self._lock = threading.Lock()
        """Keys come in the reader's thread, and the horn and the questions in the game's."""
        self._line: str | None = None
        self._wants_words = self._began_with_slash = False
        self._word_typed_at = -math.inf
        self._drop_until = -math.inf

    def want_words(self, wanted: bool) -> None:
        """Words left half typed are dropped with their question, or they would swallow the keys."""
        with self._lock:
            self._wants_words = wanted
            if not wanted:
                self._drop_rest_of_word()
                if not self._began_with_slash:
                    self._take_line()

    def take_unfinished(self) -> str:
        with self._lock:
            self._drop_rest_of_word()
            return self._take_line()

    def press(self, press: KeyPress) -> None:
        name = _NAMED.get(press.key, press.key if len(press.key) == 1 else "")
        with self._lock:
            if press.key in (Keys.ControlC, Keys.ControlD):
                self._deliver(KeyboardInterrupt() if press.key == Keys.ControlC else Closed())
            elif self._line is not None:
                self._type(name, erases=press.key == Keys.Backspace)
            elif name == "/":
                self._line, self._began_with_slash = "", True
            elif (name == "enter" or len(name) == 1) and time.monotonic() < self._drop_until:
                self._drop_until = time.monotonic() + _SPILL
            elif self._wants_words and len(name) == 1 and name.isalnum():
                self._line, self._began_with_slash = "", False
                self._type(name, erases=False)
            elif name:
                self._deliver(Key(name))

    def _drop_rest_of_word(self) -> None:
        """It must be taken neither for a row of commands nor for the next player's answer."""
        self._drop_until = max(self._drop_until, self._word_typed_at + _SPILL)

    def _take_line(self) -> str:
        line, self._line = self._line, None
        if line is not None:
            self._echo("\n")
        return printable(line or "")

    def _type(self, name: str, *, erases: bool) -> None:
        line = self._line or ""
        if self._wants_words and sys.stdin.isatty():
            self._word_typed_at = time.monotonic()
        if name == "enter":
            self._deliver(self._take_line())
        elif name == "escape":
            self._take_line()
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
