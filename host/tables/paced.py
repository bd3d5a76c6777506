"""A typed table with a screen: each line stays for as long as it takes to read."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from host.dialogue.events import Said
from host.dialogue.inputs import Input, PadInput
from host.hearing.expectation import Expectation
from host.hearing.utterance import Attempt
from host.tables.reports import Reports
from host.tables.typed import TerminalTable

_READING_SPEED = 20  # Letters a second, as for quick subtitles.
_GLANCE = 0.3  # Seconds more for each line, in which the eye finds it.


class _Step(NamedTuple):
    action: Callable[[], None]
    seconds: float = 0.0
    line: str = ""
    is_cue: bool = False


class PacedTable(TerminalTable):
    """Lines queue up as spoken ones do, so pads are heard meanwhile. Typing hurries them."""

    def __init__(self, reports: Reports) -> None:
        super().__init__(reports)
        self._steps: deque[_Step] = deque()
        self._busy_until = 0.0

    def say(self, line: str) -> None:
        seconds = _GLANCE + len(line) / _READING_SPEED
        self._queue(_Step(partial(self.report, Said(line)), seconds, line))

    def linger(self, seconds: float) -> None:
        self._queue(_Step(lambda: None, seconds))

    def cue(self, action: Callable[[], None]) -> None:
        self._queue(_Step(action, is_cue=True))

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None:
        self._queue(_Step(partial(super().turn_hourglass, seconds, expected)))

    def hush(self) -> list[str]:
        dropped = [step.line for step in self._steps if step.line]
        self._steps = deque(step for step in self._steps if step.is_cue)
        self._hurry()
        return dropped

    def wait(self, until: float) -> Input | None:
        if self._run_due():
            return None
        given = super().wait(min(until, self._busy_until) if self._steps else until)
        if given is not None and not isinstance(given, PadInput | Attempt):
            self._hurry()
        return given

    def _queue(self, step: _Step) -> None:
        self._steps.append(step)
        self._run_due()

    def _run_due(self) -> bool:
        """Returns whether any was."""
        waiting = len(self._steps)
        while self._steps and self.now() >= self._busy_until:
            step = self._steps.popleft()
            self._busy_until = self.now() + step.seconds
            step.action()
        return len(self._steps) < waiting

    def _hurry(self) -> None:
        self._busy_until = 0.0
        while self._steps:
            self._steps.popleft().action()
