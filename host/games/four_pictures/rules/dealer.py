"""The moves that chance makes: the roll and the draw."""

from host.engine.chance import lot, pick
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import Box
from host.games.four_pictures.rules.state import Phase, Setup, State


def deal(state: State, box: Box, setup: Setup) -> moves.Move | None:
    """None where it is for a player to move."""
    if state.phase is Phase.ROLL:
        return moves.Roll(face=pick(box.board.die, setup.seed, "roll", state.turns))
    if state.phase is not Phase.DRAW:
        return None
    cards = box.cards
    if state.turn.final:
        cards = tuple(card for card in cards if card.kind_on("solo") == "solo") or box.spares
    left = [card for card in cards if card.id not in state.out]
    shuffles = state.shuffles + (not left)
    lately = {} if shuffles else {id_: rank for rank, id_ in enumerate(setup.seen, 1)}
    top = min(
        left or cards,
        key=lambda card: (lately.get(card.id, 0), lot(setup.seed, "deck", shuffles, card.id)),
    )
    return moves.Draw(card=top, reshuffled=not left)
