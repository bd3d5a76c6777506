"""A game is its set-up and its log of moves. Undo and resuming both come from the log."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from host.data import Record
from host.games.pawns import Opening, Race

S = TypeVar("S", bound=Race[Any])
E = TypeVar("E")


class Log(ABC, Generic[S, E]):
    NO_CHOICE: ClassVar[tuple[type, ...]]
    """The moves that undo passes over."""

    def __init__(self, setup: Opening, start: S, log: Iterable[Record]) -> None:
        self.setup = setup
        self.log: list[Record] = []
        self._states = [start]
        for move in log:
            self.play(move)

    @abstractmethod
    def _apply(self, state: S, move: Any) -> tuple[S, list[E]]: ...

    @property
    def state(self) -> S:
        return self._states[-1]

    def play(self, move: Record) -> list[E]:
        state, events = self._apply(self.state, move)
        self._states.append(state)
        self.log.append(move)
        return events

    @property
    def choices(self) -> list[int]:
        """Where in the log the players' moves and the verdicts are."""
        return [at for at, move in enumerate(self.log) if not isinstance(move, self.NO_CHOICE)]

    def undo(self) -> Record | None:
        """Take back the last choice or verdict, and return it."""
        return self._rewind(self.choices[-1])[0] if self.choices else None

    def last_verdict(self) -> list[E]:
        """What the move that brought it gave rise to. Nothing if there has been none."""
        if not self.state.verdicts:
            return []
        return self._apply(self._states[self._verdict_at], self.log[self._verdict_at])[1]

    def reopen_verdict(self) -> list[Record]:
        """Go back to just before the last verdict. Returns its move, and those made since."""
        return self._rewind(self._verdict_at)

    @property
    def _verdict_at(self) -> int:
        return [state.verdicts for state in self._states].index(self.state.verdicts) - 1

    def _rewind(self, length: int) -> list[Record]:
        undone = self.log[length:]
        del self.log[length:], self._states[length + 1 :]
        return undone
