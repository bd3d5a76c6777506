"""The rules of High or Low."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from host.base.record import Record
from host.engine.chance import pick
from host.engine.log import LegalMove, Log
from host.engine.moves import Roll, SeatMove
from host.engine.pawns import Pawn
from host.engine.race import IllegalMove, Opening, Race


class Setup(Opening):
    finish: int


class Call(Record):
    move: Literal["call"] = "call"
    side: Literal["high", "low"]


@dataclass(frozen=True, kw_only=True)
class State(Race[Pawn]):
    called: str | None = None

    @property
    def caller(self):
        return self.players[self.turns % len(self.players)]


class Rolled(NamedTuple):
    state: State
    player: Pawn
    face: int
    right: bool


class Game(Log[State, Rolled]):
    SETUP = Setup
    MOVE = Annotated[Call | Roll | SeatMove, Field(discriminator="move")]
    NO_CHOICE = (Roll,)

    def first_state(self, setup):
        return State(**vars(setup.lineup(Pawn)), finish=setup.finish, turns=setup.first)

    def legal_moves(self):
        sides = () if self.state.called or self.state.winners else ("high", "low")
        return [LegalMove(self.state.caller.colour, Call(side=side)) for side in sides]

    def apply(self, state, move):
        if isinstance(move, SeatMove):
            return state.reseated(move), []
        if state.winners or isinstance(move, Roll) != bool(state.called):
            raise IllegalMove("move-not-allowed", move=move.move)
        if isinstance(move, Call):
            return replace(state, called=move.side), []
        right = (move.face > 3) == (state.called == "high")
        player = replace(state.caller, space=state.caller.space + 2 * right)
        winners = (player.colour,) if player.space >= state.finish else ()
        state = replace(
            state.with_player(player), called=None, turns=state.turns + 1, winners=winners
        )
        return state, [Rolled(state, player, move.face, right)]


def deal(state, seed):
    return Roll(face=pick(range(1, 7), seed, "roll", state.turns)) if state.called else None
