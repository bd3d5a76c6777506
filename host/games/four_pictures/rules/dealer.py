"""The moves that chance makes: the roll, the draw, and the rivals' guesses."""

from host.engine.chance import lot, pick
from host.engine.pawns import Level
from host.games.four_pictures.rules import moves, rivals
from host.games.four_pictures.rules.cards import Box, Card
from host.games.four_pictures.rules.state import Phase, Setup, State


def deal(state: State, box: Box, setup: Setup) -> moves.Move | None:
    """None where it is for a player to move."""
    match state.phase:
        case Phase.ROLL if state.captain.rival or not state.rolls_own_die:
            return moves.Roll(face=pick(box.board.die, setup.seed, "roll", state.turns))
        case Phase.DRAW:
            return moves.Draw(card=None) if state.has_box else _draw(state, box, setup)
        case Phase.GUESSES:
            return rivals.guesses(state, setup.seed)
        case _:
            return None


def _is_off_level(card: Card, level: Level, state: State, setup: Setup) -> bool:
    kind = card.kind_on(state.turn.kind)
    if level == "easy":
        return card.grown_up and not setup.deals_as_released
    return level == "hard" and kind != "spotlight" and card.fact(kind).level in ("easy", "medium")


def _draw(state: State, box: Box, setup: Setup) -> moves.Draw:
    cards = box.cards
    if state.turn.final:
        cards = tuple(card for card in cards if card.kind_on("solo") == "solo") or box.spares
    left = [card for card in cards if card.id not in state.out]
    shuffles = state.shuffles + (not left)
    lately = {} if shuffles else {id_: rank for rank, id_ in enumerate(setup.seen, 1)}
    level = state.level_for(*state.contenders)

    def depth(card: Card) -> tuple[int, ...]:
        place = lot(setup.seed, "deck", shuffles, card.id)
        return _is_off_level(card, level, state, setup), lately.get(card.id, 0), place

    return moves.Draw(card=min(left or cards, key=depth), reshuffled=not left)
