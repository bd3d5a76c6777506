"""Tables with no sound: lines are shown, and answers typed."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, SimpleQueue

from host.audio.sounds import WARNING_SECONDS, Sound
from host.dialogue.events import Said
from host.dialogue.inputs import Closed, Input, Key, PadCommand, SitDown
from host.hearing.expectation import Expectation
from host.hearing.utterance import Attempt, Utterance
from host.language.wording import worded
from host.store.settings import Settings
from host.tables.keyboard import Keyboard
from host.tables.reports import INDENT, Reports


class _Silent:
    by_ear = False

    def __init__(self, reports: Reports) -> None:
        self._reports = reports
        self.report = reports.report

    def now(self) -> float:
        return time.monotonic()

    def heard_until(self) -> float:
        return self.now()

    def last_speech(self) -> float:
        return -math.inf

    def say(self, line: str) -> None:
        self.report(Said(line))

    def count_down(self, line: str) -> None:
        self.say(line)

    def cue(self, action: Callable[[], None]) -> None:
        action()

    def hush(self) -> list[str]:
        return []

    def play(self, sound: Sound) -> None: ...

    def wait_out_echo(self) -> None: ...

    def linger(self, seconds: float) -> None: ...

    def prerender(self, lines: Iterable[str]) -> None: ...

    def apply_settings(self, settings: Settings) -> None: ...

    def expect(self, expected: Expectation) -> None: ...

    def keep_secret(self, secret: bool) -> None: ...

    def tick(self, times: int) -> None: ...


class PipedTable(_Silent):
    """Nothing waits on a clock, and one line is a whole attempt."""

    has_clock = False

    def __init__(self, reports: Reports, lines: Iterator[str | Input]) -> None:
        super().__init__(reports)
        self._lines = lines
        self._lines_to_horn: int | None = None

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None:
        self._lines_to_horn = 1

    def stop_hourglass(self) -> None:
        self._lines_to_horn = None

    def wait(self, until: float) -> Input:
        if self._lines_to_horn == 0:
            self._lines_to_horn = None
            return Attempt(over=True)
        if (line := next(self._lines, None)) is None:
            return Closed()
        if self._lines_to_horn and not isinstance(line, Key | PadCommand | SitDown):
            self._lines_to_horn = 0
        return Utterance.of_text(line, self.now()) if isinstance(line, str) else line


class TerminalTable(_Silent):
    """The sand runs by the clock, and takes any number of lines."""

    has_clock = True

    def __init__(self, reports: Reports) -> None:
        super().__init__(reports)
        self._typed: SimpleQueue[str | Input | BaseException] = SimpleQueue()
        self.post = self._typed.put
        self.keyboard = Keyboard(self.post)
        self._warning = self._horn = math.inf
        self._is_closed = False

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None:
        self._horn = self.now() + seconds
        self._warning = self._horn - WARNING_SECONDS if seconds > WARNING_SECONDS else math.inf
        self._reports.show(INDENT + worded("prose-sand", seconds=seconds))

    def stop_hourglass(self) -> None:
        self._warning = self._horn = math.inf

    def keep_secret(self, secret: bool) -> None:
        self.keyboard.hide(secret)

    def tick(self, times: int) -> None:
        self._reports.show(worded("prose-counted") if self._reports.plain else INDENT + "✓" * times)

    def wait(self, until: float) -> Input | None:
        if self._is_closed:
            return Closed()
        if self.now() >= self._warning:
            self._warning = math.inf
            self._reports.show(INDENT + worded("prose-seconds-left", seconds=WARNING_SECONDS))
        if self.now() >= self._horn:
            begun = self.keyboard.take_unfinished()
            self._reports.show(INDENT + worded("prose-horn"))
            self.stop_hourglass()
            return Attempt((Utterance.of_text(begun),) if begun else (), over=True)
        due = min(until, self._warning, self._horn, self.now() + 0.5)
        try:
            line = self._typed.get(timeout=max(0, due - self.now()))
        except Empty:
            return None
        if isinstance(line, BaseException):
            raise line
        self._is_closed = isinstance(line, Closed)
        return Utterance.of_text(line, self.now()) if isinstance(line, str) else line
