"""A game is its set-up and its log of moves. Undo and resuming both come from the log."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import TypeAdapter

from host.base.record import Record
from host.engine.race import Opening, Race
from host.engine.seats import Colour

S = TypeVar("S", bound=Race[Any])
E = TypeVar("E")


class LegalMove(NamedTuple):
    by: Colour
    move: Record


class Log(ABC, Generic[S, E]):
    """Each game extends it with its rules: its states are `S`, and its events `E`."""

    SETUP: ClassVar[type[Opening]]
    MOVE: ClassVar[Any]
    """The union of its moves, told apart by their `move` field."""
    NO_CHOICE: ClassVar[tuple[type, ...]] = ()
    """The moves that undo passes over."""

    def __init__(self, setup: Opening, log: Iterable[Record] = (), start: S | None = None) -> None:
        """With `start`, it begins from that position."""
        self.setup = setup
        self.log: list[Record] = []
        self._states = [start or self.first_state(setup)]
        for move in log:
            self.play(move)

    @classmethod
    def restored(cls, setup: Mapping[str, Any], log: Sequence[Mapping[str, Any]]) -> Self:
        moves = TypeAdapter(list[cls.MOVE])  # type: ignore[name-defined]
        return cls(cls.SETUP.model_validate(setup), moves.validate_python(log))

    @abstractmethod
    def first_state(self, setup: Any) -> S: ...

    @abstractmethod
    def apply(self, state: S, move: Any) -> tuple[S, list[E]]:
        """The next state, and what happened on the way. Raises IllegalMove."""

    @abstractmethod
    def legal_moves(self) -> list[LegalMove]:
        """The moves that the game is waiting for. There are none while it waits for chance.

        Joining, leaving, skipping and overruling are never waited for, and so are not listed.
        """

    @property
    def state(self) -> S:
        return self._states[-1]

    def play(self, move: Record) -> list[E]:
        state, events = self.apply(self.state, move)
        self._states.append(state)
        self.log.append(move)
        return events

    @property
    def choices(self) -> list[int]:
        """Where in the log the players' moves and the verdicts are."""
        return [at for at, move in enumerate(self.log) if not isinstance(move, self.NO_CHOICE)]

    def undo(self) -> Record | None:
        """Take back the last choice or verdict, and return it."""
        return self.rewind(self.choices[-1])[0] if self.choices else None

    def last_verdict(self) -> list[E]:
        """What the move that brought it gave rise to. Nothing if there has been none."""
        return self._events_at(self._verdict_at) if self.state.verdicts else []

    def verdicts(self) -> list[list[E]]:
        """The same for every verdict, the first first."""
        steps = enumerate(pairwise(self._states))
        return [self._events_at(at) for at, (old, new) in steps if new.verdicts > old.verdicts]

    @property
    def ends_in_verdict(self) -> bool:
        """Whether no one has chosen anything since."""
        return bool(self.state.verdicts) and self.choices[-1:] == [self._verdict_at]

    @property
    def states(self) -> tuple[S, ...]:
        """From the first to the present one."""
        return tuple(self._states)

    def _events_at(self, at: int) -> list[E]:
        return self.apply(self._states[at], self.log[at])[1]

    def reopen_verdict(self) -> list[Record]:
        """Go back to just before the last verdict. Returns its move, and those made since."""
        return self.rewind(self._verdict_at)

    @property
    def _verdict_at(self) -> int:
        return [state.verdicts for state in self._states].index(self.state.verdicts) - 1

    def rewind(self, length: int) -> list[Record]:
        """Keep only so many moves. Returns the rest."""
        undone = self.log[length:]
        del self.log[length:], self._states[length + 1 :]
        return undone
