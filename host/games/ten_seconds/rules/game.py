"""A game of Ten Seconds."""

from host.engine.chance import ORDINARY_DIE
from host.engine.log import LegalMove, Log
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.events import Event
from host.games.ten_seconds.rules.state import Phase, Setup, State
from host.games.ten_seconds.rules.turn import apply

_PRINTED_DIE = 3
"""Its highest face."""


def faces(state: State) -> range:
    """Of the die that the table rolls. Without the box, that is likely to be an ordinary one."""
    return range(1, _PRINTED_DIE + 1) if state.has_box else ORDINARY_DIE


class Game(Log[State, Event]):
    SETUP = Setup
    MOVE = moves.Move
    NO_CHOICE = (
        moves.Roll,
        moves.Draw,
        moves.Swap,
        moves.Reveal,
        moves.Ready,
        moves.Refer,
        moves.Retake,
        moves.RivalMove,
    )
    setup: Setup

    def first_state(self, setup: Setup) -> State:
        return State.at_start(setup)

    def apply(self, state: State, move: moves.Move) -> tuple[State, list[Event]]:
        return apply(state, move)

    def legal_moves(self) -> list[LegalMove]:
        state, by = self.state, self.state.turn.holder
        legal: list[moves.Move] = []
        match state.phase:
            case _ if state.holder.rival:
                pass
            case Phase.ROLL if state.rolls_own_die:
                legal = [moves.OwnRoll(face=face) for face in faces(state)]
            case Phase.OFFER:
                legal = [moves.Accept(), moves.Pass()]
            case Phase.PARTNER:
                legal = [moves.Pick(partner=player.colour) for player in state.partners]
            case Phase.BONUS:
                legal = [moves.Bonus(played=True), moves.Bonus(played=False)]
            case Phase.PREPARE:
                legal = [moves.Ready()]
            case Phase.ATTEMPT:
                legal = [moves.Judge(success=True), moves.Judge(success=False)]
                by = state.judge.colour
        return [LegalMove(by, move) for move in legal]
