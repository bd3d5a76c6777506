"""The moves that chance makes: the roll, the draw, and the theme or puzzle."""

from collections.abc import Iterable
from math import ceil

from host.engine.chance import lot, pick
from host.engine.seats import COLOURS
from host.games.ten_seconds.rules.cards import Box, Card, Challenge, Task
from host.games.ten_seconds.rules.moves import Draw, Move, Reveal, Roll, Swap
from host.games.ten_seconds.rules.state import Phase, State

_CHILDS_SHARE = 0.6  # Of the terms that a card asks for: five in place of eight.


def deal(state: State, box: Box, seed: int) -> Move | None:
    """None where it is for a player to move."""
    match state.phase:
        case Phase.ROLL:
            return Roll(face=pick(box.board.die, seed, "roll", state.turns))
        case Phase.DRAW:
            return _draw(state, box, seed)
        case Phase.REVEAL if _is_whole(state.card, box):
            return Reveal(task=task_for(state, box, seed))
        case Phase.SWAP | Phase.REVEAL:
            return Swap(card=_fitted(state.card, state, box, seed))
        case _:
            return None


def _is_whole(card: Challenge, box: Box) -> bool:
    """A saved card may have outlived its pool."""
    return not card.pool or card.pool in box.pools


def _draw(state: State, box: Box, seed: int) -> Draw:
    def pile(out: frozenset[str]) -> list[Card]:
        # A skipped card is replaced by a challenge, or skipping would be a way out of one.
        wanted = Challenge if state.turn.skipped else object
        return [card for card in box.cards if card.id not in out and isinstance(card, wanted)]

    left = pile(state.out)
    shuffles = state.shuffles + (not left)
    top = min(left or pile(state.held), key=lambda card: lot(seed, "deck", shuffles, card.id))
    card = _fitted(top, state, box, seed) if isinstance(top, Challenge) else top
    return Draw(card=card, reshuffled=not left)


def _fitted(card: Challenge, state: State, box: Box, seed: int) -> Challenge:
    """The card, its variant or another of its value: whichever the holder can play first."""

    def playable(cards: Iterable[Card]) -> list[Challenge]:
        whole = (each for each in cards if isinstance(each, Challenge) and _is_whole(each, box))
        forms = (next(filter(state.can_play, each.forms), None) for each in whole)
        return [form for form in forms if form]

    def rank(other: Challenge) -> tuple[bool, bool, int]:
        return other.value != card.value, other.id in state.out, lot(seed, state.draws, other.id)

    choices = playable([card]) or playable(box.cards) or playable(box.spares)
    return min(choices, key=rank).model_copy(update={"value": card.value})


def task_for(state: State, box: Box, seed: int) -> Task:
    card, easy = state.card, any(player.child for player in state.team)
    first, second = (pick(COLOURS, seed, "colour", state.draws, die) for die in range(2))
    lowered = easy and card.way.fewer_for_children
    fewer = ceil(card.count * _CHILDS_SHARE) if lowered else 0
    if card.themes:
        theme = card.themes[COLOURS.index(first) % len(card.themes)]
        count = min(fewer or card.count, box.sizes.get((card.deck, theme), card.count))
        return Task(theme=theme, colours=(first,), count=count if count < card.count else 0)
    if card.pool:
        pool = box.pools[card.pool]
        puzzle = pick(pool.easy if easy else pool.hard, seed, "puzzle", state.draws)
        return Task(tell=puzzle.tell, answer=puzzle.answer, count=fewer)
    if not card.dice:
        return Task(tell=card.tell, answer=card.answer or card.phrase, count=fewer)

    def coloured(text: str) -> str:
        names = box.colour_names
        return text.replace("{first}", names[first]).replace("{second}", names[second])

    colours = (first, second)[: card.dice]
    return Task(tell=coloured(card.tell), answer=coloured(card.phrase), colours=colours)
