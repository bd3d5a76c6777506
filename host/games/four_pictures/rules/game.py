"""A game of Four Pictures."""

from itertools import combinations

from host.engine.chance import ORDINARY_DIE
from host.engine.log import LegalMove, Log
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.events import Event
from host.games.four_pictures.rules.state import Phase, Setup, State
from host.games.four_pictures.rules.turn import apply


class Game(Log[State, Event]):
    SETUP = Setup
    MOVE = moves.Move
    NO_CHOICE = (moves.Roll, moves.Draw, moves.Guesses, moves.Predict)
    setup: Setup

    def first_state(self, setup: Setup) -> State:
        return State.at_start(setup)

    def apply(self, state: State, move: moves.Move) -> tuple[State, list[Event]]:
        return apply(state, move)

    def legal_moves(self) -> list[LegalMove]:
        state = self.state
        match state.phase:
            case Phase.ROLL if state.rolls_own_die and not state.captain.rival:
                return [LegalMove(state.turn.captain, moves.OwnRoll(face=n)) for n in ORDINARY_DIE]
            case Phase.RESULT:
                colours = [player.colour for player in state.answerers]
                return [
                    LegalMove(state.turn.captain, moves.Result(right=right))
                    for count in range(len(colours) + 1)
                    for right in combinations(colours, count)
                ]
            case Phase.WAGERS:
                return [
                    LegalMove(player.colour, moves.Wager(player=player.colour, coin=coin))
                    for player in state.awaited
                    for coin in sorted(player.coins)
                ]
            case Phase.GROUP:
                return [
                    LegalMove(player.colour, moves.Agree(pictures=pictures))
                    for player in state.deciders
                    for pictures in combinations(state.choices, PICKS[state.turn.kind])
                ]
            case Phase.PICKS:
                return [
                    LegalMove(player.colour, moves.Pick(player=player.colour, choice=choice))
                    for player in state.awaited
                    for choice in state.choices
                ]
            case _:
                return []
