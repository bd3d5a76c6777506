"""A game of Four Pictures, and the moves that chance makes in it."""

from collections.abc import Iterable

from host.games.chance import lot, pick
from host.games.four_pictures import moves
from host.games.four_pictures.cards import Box
from host.games.four_pictures.events import Event
from host.games.four_pictures.rules import apply
from host.games.four_pictures.state import Phase, Setup, State
from host.games.log import Log


class Game(Log[State, Event]):
    NO_CHOICE = (moves.Roll, moves.Draw)
    setup: Setup

    def __init__(self, setup: Setup, log: Iterable[moves.Move] = ()) -> None:
        super().__init__(setup, State.at_start(setup), log)

    def _apply(self, state: State, move: moves.Move) -> tuple[State, list[Event]]:
        return apply(state, move)


def deal(state: State, box: Box, setup: Setup) -> moves.Move | None:
    """None where it is for a player to move."""
    if state.phase is Phase.ROLL:
        return moves.Roll(face=pick(box.board.die, setup.seed, "roll", state.turns))
    if state.phase is not Phase.DRAW:
        return None
    left = [card for card in box.cards if card.id not in state.out]
    shuffles = state.shuffles + (not left)
    lately = {} if shuffles else {id_: rank for rank, id_ in enumerate(setup.seen, 1)}
    top = min(
        left or box.cards,
        key=lambda card: (lately.get(card.id, 0), lot(setup.seed, "deck", shuffles, card.id)),
    )
    return moves.Draw(card=top, reshuffled=not left)
