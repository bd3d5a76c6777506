"""A game of Ten Seconds."""

from collections.abc import Iterable

from host.games.log import Log
from host.games.ten_seconds import moves
from host.games.ten_seconds.events import Event
from host.games.ten_seconds.rules import apply
from host.games.ten_seconds.state import Setup, State


class Game(Log[State, Event]):
    NO_CHOICE = (
        moves.Roll,
        moves.Draw,
        moves.Swap,
        moves.Reveal,
        moves.Ready,
        moves.Refer,
        moves.Retake,
    )

    def __init__(self, setup: Setup, log: Iterable[moves.Move] = ()) -> None:
        super().__init__(setup, State.at_start(setup), log)

    def _apply(self, state: State, move: moves.Move) -> tuple[State, list[Event]]:
        return apply(state, move)
