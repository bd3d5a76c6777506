"""Read the terminal in the background: plain lines, edited lines or single keys."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from host.base.spelling import printable
from host.dialogue.events import Event
from host.dialogue.inputs import Closed
from host.dialogue.scene import Prompted
from host.tables.lines import LONGEST_LINE, Deliver, piped_lines

Style = Literal["lines", "edited", "keys"]


def _set_echo(*, on: bool) -> None:
    if sys.platform != "win32":
        import termios

        with suppress(termios.error):
            modes = termios.tcgetattr(sys.stdin)
            modes[3] = modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


class Keyboard:
    """Reads in the background. Ctrl-C arrives as an exception."""

    def __init__(self, deliver: Deliver) -> None:
        self._deliver = deliver
        self.take_unfinished: Callable[[], str] = str
        """Takes away what has been typed since the last Enter."""
        self._want_words: Callable[[bool], None] = lambda _: None
        self._hidden = False
        self._echoes = False
        """Whether the terminal itself shows what is typed."""

    def hide(self, hidden: bool) -> None:
        """While hidden, nothing typed is shown, and a digit needs no Enter."""
        self._hidden = hidden
        if self._echoes:
            _set_echo(on=not hidden)

    def watch(self, event: Event) -> None:
        if isinstance(event, Prompted):
            self._want_words(event.takes_text)

    @contextmanager
    def listening(self, style: Style, *, ends_game: bool) -> Iterator[None]:
        if style == "keys":
            from host.tables.single_keys import SingleKeys

            keys = SingleKeys(self._deliver, lambda: self._hidden)
            self.take_unfinished, self._want_words = keys.take_unfinished, keys.want_words
            with keys.listening(ends_game=ends_game):
                yield
        elif style == "edited":
            with self._line_editor():
                yield
        else:
            threading.Thread(target=self._read, args=(ends_game,), daemon=True).start()
            self._echoes = sys.stdin.isatty()
            try:
                yield
            finally:
                self.hide(False)

    def _read(self, ends_game: bool) -> None:
        with suppress(OSError):
            for line in piped_lines():
                self._deliver(line)
        if ends_game:
            self._deliver(Closed())

    @contextmanager
    def _line_editor(self) -> Iterator[None]:
        """Keeps a half-typed line whole while the host's lines scroll by above it."""
        from prompt_toolkit import PromptSession
        from prompt_toolkit.filters import Condition
        from prompt_toolkit.history import DummyHistory
        from prompt_toolkit.key_binding import KeyBindings
        from prompt_toolkit.layout.processors import ConditionalProcessor, PasswordProcessor
        from prompt_toolkit.output import create_output
        from prompt_toolkit.patch_stdout import StdoutProxy

        output = create_output()
        # Not every terminal reports its cursor, and nothing here needs it.
        setattr(output, "enable_cpr", False)  # noqa: B010
        hidden, keys = Condition(lambda: self._hidden), KeyBindings()
        session: PromptSession[str] = PromptSession(
            "> ",
            output=output,
            history=DummyHistory(),
            key_bindings=keys,
            input_processors=[ConditionalProcessor(PasswordProcessor(""), hidden)],
        )
        for digit in "123456":
            bind = keys.add(
                digit, filter=hidden & Condition(lambda: not session.default_buffer.text)
            )
            bind(lambda press: press.app.exit(result=press.data))
        closing = threading.Event()

        def read() -> None:
            try:
                while not closing.is_set():
                    self._deliver(printable(session.prompt()[:LONGEST_LINE]))
            except (KeyboardInterrupt, EOFError) as error:
                self._deliver(Closed() if isinstance(error, EOFError) else error)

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
