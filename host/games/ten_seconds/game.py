"""A game is its set-up and its log of moves. Undo and resuming both replay the log."""

from collections.abc import Iterable

from host.games.ten_seconds import moves
from host.games.ten_seconds.events import Event
from host.games.ten_seconds.rules import apply
from host.games.ten_seconds.state import Setup, State

_NO_CHOICE = (moves.Roll, moves.Draw, moves.Reveal, moves.Ready)


class Game:
    def __init__(self, setup: Setup, log: Iterable[moves.Move] = ()) -> None:
        self.setup = setup
        self.log: list[moves.Move] = []
        self._states = [State.at_start(setup)]
        for move in log:
            self.play(move)

    @property
    def state(self) -> State:
        return self._states[-1]

    def play(self, move: moves.Move) -> list[Event]:
        state, events = apply(self.state, move)
        self._states.append(state)
        self.log.append(move)
        return events

    @property
    def last_verdict(self) -> moves.Judge | None:
        return next((move for move in reversed(self.log) if isinstance(move, moves.Judge)), None)

    def undo(self) -> moves.Move | None:
        """Take back the last choice or verdict, and return it."""
        choices = [at for at, move in enumerate(self.log) if not isinstance(move, _NO_CHOICE)]
        return self._rewind(choices[-1])[0] if choices else None

    def reopen_verdict(self) -> list[moves.SeatMove]:
        """Go back to just before the last verdict. Returns the changes of seats made since."""
        last = max(at for at, move in enumerate(self.log) if isinstance(move, moves.Judge))
        return [move for move in self._rewind(last) if isinstance(move, moves.SeatMove)]

    def _rewind(self, length: int) -> list[moves.Move]:
        undone = self.log[length:]
        del self.log[length:], self._states[length + 1 :]
        return undone
