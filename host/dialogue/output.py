"""What the host says, plays and reports, in order, and what it remembers of that."""

import math
from collections import deque
from collections.abc import Iterable

from host.audio.sounds import Sound
from host.dialogue.events import Event, Heard
from host.dialogue.inputs import Closed
from host.dialogue.table import Table
from host.language.en.vocabulary import masked
from host.language.script import Script

_HISTORY = 500
"""Lines that the arrow keys can step back through."""


class Moment:
    """When a place in the table's queue was reached. Infinite until then."""

    def __init__(self, table: Table) -> None:
        self.at = math.inf
        table.cue(lambda: self._reach(table))

    def _reach(self, table: Table) -> None:
        self.at = table.now()


class Output:
    def __init__(self, table: Table, script: Script) -> None:
        self._table = table
        self.script = script
        self.history: deque[str] = deque(maxlen=_HISTORY)
        self.lines_said = 0
        self.unsaid: list[str] = []
        """The lines that the last interruption cut off."""
        self._recent: list[str] = []
        self._before_command: list[str] = []
        self._announcements: list[tuple[str, Moment]] = []

    def say(self, name: str, /, **slots: object) -> None:
        self.speak(self.script.line(name, **slots))

    def speak(self, line: str) -> None:
        if line:
            self._recent.append(line)
            self.aside(line)

    def aside(self, line: str) -> None:
        """Not kept for "repeat"."""
        self.history.append(line)
        self.lines_said += 1
        self._table.say(line)

    def announce(self, line: str) -> None:
        """An aside that no interruption drops before it has begun."""
        self._announcements.append((line, Moment(self._table)))
        self.aside(line)

    def play(self, sound: Sound, times: int = 1) -> None:
        for _ in range(times):
            self._table.play(sound)

    def emit(self, event: Event) -> None:
        """Report it in step with the talk."""
        self._table.cue(lambda: self._table.report(event))

    def heard(self, text: str | None, *, typed: bool, speaker: str | None = None) -> None:
        """None for a secret."""
        self._table.report(Heard(text and masked(text), typed, speaker))

    def finish(self) -> None:
        """Wait until all that is queued has been heard. Input meanwhile is dropped."""
        done = Moment(self._table)
        while done.at == math.inf and not isinstance(self._table.wait(math.inf), Closed):
            pass

    def interrupt(self) -> None:
        owed = [line for line, begun in self._announcements if begun.at == math.inf]
        self.unsaid = [line for line in self._table.hush() if line not in owed]
        self._announcements = []
        for line in owed:
            self._announcements.append((line, Moment(self._table)))
            self._table.say(line)

    def move_on(self, *, keep: Iterable[str] = ()) -> None:
        """What has been said so far is not worth repeating."""
        self._recent = [line for line in self._recent if line in keep]

    def begin_command(self) -> None:
        self._before_command, self._recent = self._recent, []

    def repeat(self, recap: Iterable[str]) -> None:
        """Say again what came before the command that is running."""
        for line in dict.fromkeys([*self._before_command, *recap]):
            self.speak(line)

    def speak_unless_recent(self, line: str) -> None:
        if line not in self._recent:
            self.speak(line)
