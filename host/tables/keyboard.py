"""Lines typed at a terminal or piped in."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from host.spelling import printable
from host.talk.table import Stop

LONGEST_LINE = 2000
"""Characters. The rest of a longer line is dropped."""

Deliver = Callable[[str | BaseException], None]


def piped_lines() -> Iterator[str]:
    while line := sys.stdin.readline(LONGEST_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        yield printable(line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}"))


class Keyboard:
    """Reads in the background. Ctrl-C and the end of input arrive as exceptions."""

    def __init__(self, deliver: Deliver) -> None:
        self._deliver = deliver
        self.take_unfinished: Callable[[], str] = str
        """Takes away what has been typed since the last Enter."""

    @contextmanager
    def listening(self, *, edited: bool, ends_game: bool) -> Iterator[None]:
        if edited:
            with self._line_editor():
                yield
        else:
            threading.Thread(target=self._read, args=(ends_game,), daemon=True).start()
            yield

    def _read(self, ends_game: bool) -> None:
        with suppress(OSError):
            for line in piped_lines():
                self._deliver(line)
        if ends_game:
            self._deliver(Stop())

    @contextmanager
    def _line_editor(self) -> Iterator[None]:
        """Keeps a half-typed line whole while the host's lines scroll by above it."""
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output
        from prompt_toolkit.patch_stdout import StdoutProxy

        output = create_output()
        # Not every terminal reports its cursor, and nothing here needs it.
        setattr(output, "enable_cpr", False)  # noqa: B010
        session: PromptSession[str] = PromptSession("> ", output=output)
        closing = threading.Event()

        def read() -> None:
            try:
                while not closing.is_set():
                    self._deliver(printable(session.prompt()[:LONGEST_LINE]))
            except (KeyboardInterrupt, EOFError) as error:
                self._deliver(Stop() if isinstance(error, EOFError) else error)

        def enter() -> None:
            if session.app.is_running and not session.app.is_done:
                session.default_buffer.validate_and_handle()

        def take() -> str:
            text = session.default_buffer.text
            if text and session.app.loop:
                session.app.loop.call_soon_threadsafe(session.default_buffer.reset)
            return printable(text)

        self.take_unfinished = take
        reader = threading.Thread(target=read, daemon=True)
        terminal, proxy = sys.stdout, StdoutProxy(sleep_between_writes=0.02, raw=True)
        sys.stdout = proxy
        reader.start()
        try:
            yield
        finally:
            proxy.close()
            sys.stdout = terminal
            closing.set()
            # The editor must end by itself, or it leaves the terminal raw.
            while reader.is_alive():
                if session.app.loop:
                    with suppress(RuntimeError):
                        session.app.loop.call_soon_threadsafe(enter)
                reader.join(0.05)
