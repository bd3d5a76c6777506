"""Run commands, which may ask questions of their own, and so be interrupted by others."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from host.dialogue.output import Output
from host.language.grammar import Meaning

Command = Callable[..., None]
"""Takes the details of its phrase."""

_ABOUT_THE_CARD = ("skip", "counts", "does-not-count")


class Change(Enum):
    """Why the questions that were open no longer stand."""

    GAME = auto()
    SEATS = auto()
    """The players or their needs changed, and the same card is in play."""
    SEATS_AND_CARD = auto()
    END = auto()


@dataclass(eq=False)
class Withdrawal:
    """One for each change, so that a question can tell whether any came while it was open."""

    change: Change


class Dispatcher:
    def __init__(self, out: Output) -> None:
        self._out = out
        self.withdrawal = Withdrawal(Change.GAME)
        """The latest."""
        self._running: list[str] = []
        self._cut_short: set[int] = set()
        """Places in `_running` of commands whose own question another has withdrawn."""
        self._put_off: list[Meaning] = []

    def withdraw(self, change: Change) -> None:
        self.withdrawal, running = Withdrawal(change), self._running
        self._cut_short |= {at for at in range(len(running) - 1) if running[at] != running[at + 1]}

    def run(self, command: Meaning, handlers: Mapping[str, Command]) -> None:
        self._out.begin_command()
        if command.name in self._running and command.name != "stop" and not command.details:
            # Its question is open already, and is asked again.
            return
        if command.name == "undo" and self._running[-1:] not in ([], ["pause"]):
            # What there is to undo is the command whose own question is open.
            self._out.say("undone")
            self.withdraw(Change.GAME)
            return
        if command.name not in handlers:
            self._out.say("not-now")
            return
        self._running.append(command.name)
        handlers[command.name](*command.details)
        self._running.pop()
        if (at := len(self._running)) in self._cut_short:
            self._cut_short.remove(at)
            self._postpone(command)

    def run_postponed(self, handlers: Mapping[str, Command]) -> None:
        """Until one of them changes the game."""
        standing = self.withdrawal
        while self._put_off and not self._running and self.withdrawal is standing:
            self.run(self._put_off.pop(), handlers)

    def _postpone(self, command: Meaning) -> None:
        if command.name in ("pause", "stop") or self.withdrawal.change is Change.END:
            return
        if command.details or command.name in _ABOUT_THE_CARD:
            # The colour that it names, or the card in play, may be another by now.
            self._out.say("left-undone")
        else:
            self._put_off.append(command)
