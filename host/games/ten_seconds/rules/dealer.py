"""The moves that chance makes: the roll, the draw, and the theme or puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, inf
from typing import TypeVar

from host.engine.chance import lot, pick
from host.engine.pawns import Level
from host.engine.seats import COLOURS
from host.games.ten_seconds.rules import rivals
from host.games.ten_seconds.rules.cards import Box, Card, Challenge, Puzzle, Task, puzzle_id
from host.games.ten_seconds.rules.moves import Draw, Move, Reveal, Roll, Swap
from host.games.ten_seconds.rules.state import Phase, State

C = TypeVar("C", bound=Card)

DECK = 90
"""Cards."""
_SHARE: dict[Level, float] = {"easy": 0.6, "medium": 1.0, "hard": 1.25}
"""Of what a card asks for: five terms, or ten, in place of eight."""


def deal(state: State, box: Box, seed: int) -> Move | None:
    """None where it is for a player to move."""
    is_rival = state.holder.rival is not None
    match state.phase:
        case Phase.ROLL if is_rival or not state.rolls_own_die:
            return Roll(face=pick(box.board.die, seed, "roll", state.turns))
        case Phase.DRAW if not state.has_box:
            return _draw(state, box, seed)
        case Phase.OFFER | Phase.PARTNER | Phase.BONUS | Phase.REVEAL if is_rival:
            return rivals.move(state, seed)
        case Phase.REVEAL if _is_whole(state.card, box):
            return Reveal(task=task_for(state, box, seed))
        case Phase.SWAP | Phase.REVEAL:
            return Swap(card=_fitted(state.card, state, box, seed))
        case _:
            return None


def _is_whole(card: Challenge, box: Box) -> bool:
    """A saved card may have outlived its pool."""
    return not card.pool or card.pool in box.pools


def freshest_first(cards: Iterable[C], box: Box, seed: int, *occasion: object) -> list[C]:
    seen = box.seen or {}
    return sorted(cards, key=lambda card: (seen.get(card.id, 0), lot(seed, *occasion, card.id)))


def _shuffled(cards: Sequence[Card], box: Box, seed: int, shuffles: int) -> list[Card]:
    """A game's deck has the special cards, and the challenges that were seen longest ago.

    The other challenges lie under it, for a game that is long enough to need them.
    """
    if box.seen is None:
        return sorted(cards, key=lambda card: lot(seed, "deck", shuffles, card.id))
    specials = [card for card in cards if not isinstance(card, Challenge)]
    challenges = [card for card in cards if isinstance(card, Challenge)]
    places = [*specials, *[None] * min(len(challenges), DECK - len(specials))]
    order = sorted(range(len(places)), key=lambda at: lot(seed, "place", shuffles, at))
    fresh = iter(freshest_first(challenges, box, seed, "deck", shuffles))
    return [*(places[at] or next(fresh) for at in order), *fresh]


def _draw(state: State, box: Box, seed: int) -> Draw:
    def allowed(cards: Iterable[Card]) -> list[Card]:
        return [c for c in cards if not isinstance(c, Challenge) or any(map(state.allows, c.forms))]

    def pile(out: frozenset[str], shuffles: int) -> Iterator[Card]:
        # A skipped card is replaced by a challenge, or skipping would be a way out of one.
        left = (card for card in _shuffled(cards, box, seed, shuffles) if card.id not in out)
        return (card for card in left if isinstance(card, Challenge) or not state.turn.skipped)

    cards = allowed(box.cards)
    if not any(isinstance(card, Challenge) for card in cards):
        cards = allowed(box.spares)
    left = next(pile(state.out, state.shuffles), None)
    top = left or next(pile(state.held, state.shuffles + 1))
    card = _fitted(top, state, box, seed) if isinstance(top, Challenge) else top
    return Draw(card=card, reshuffled=not left)


def _fitted(card: Challenge, state: State, box: Box, seed: int) -> Challenge:
    """The card, its variant or another of its value: whichever the holder can play first."""

    def playable(cards: Iterable[Card]) -> list[Challenge]:
        whole = (each for each in cards if isinstance(each, Challenge) and _is_whole(each, box))
        forms = (next(filter(state.can_play, each.forms), None) for each in whole)
        return [form for form in forms if form]

    def rank(other: Challenge) -> tuple[int, ...]:
        is_out = other.id in state.out
        staleness = () if box.seen is None else (is_out, box.seen.get(other.id, 0))
        return *staleness, other.value != card.value, is_out, lot(seed, state.draws, other.id)

    choices = playable([card]) or playable(box.cards) or playable(box.spares)
    return min(choices, key=rank).model_copy(update={"value": card.value})


def _puzzle(puzzles: Sequence[Puzzle], state: State, box: Box, seed: int) -> Puzzle:
    if (seen := box.seen) is None:
        return pick(puzzles, seed, "puzzle", state.draws)
    told = {id_: place for place, id_ in enumerate(state.puzzles, 1)}

    def staleness(puzzle: Puzzle) -> tuple[int, ...]:
        id_ = puzzle_id(puzzle)
        return told.get(id_, 0), seen.get(id_, 0), lot(seed, "puzzle", id_)

    return min(puzzles, key=staleness)


def count_for(card: Challenge, level: Level, most: float = inf) -> int:
    """0 where it is as the card says."""
    differs = card.way.fewer_for_children if level == "easy" else card.way.more_when_hard
    count = int(min(ceil(card.count * _SHARE[level]) if differs else card.count, most))
    return 0 if count == card.count else count


def _listed(card: Challenge, answer: str) -> float:
    """How many terms there are to choose from."""
    return max(card.count, answer.count(",") + 1) if card.judging == "some" else inf


def task_for(state: State, box: Box, seed: int) -> Task:
    card, level = state.card, state.level_for(*state.team)
    first, second = (pick(COLOURS, seed, "colour", state.draws, die) for die in range(2))
    if card.themes:
        theme = card.themes[COLOURS.index(first) % len(card.themes)]
        count = count_for(card, level, box.sizes.get((card.deck, theme), inf))
        return Task(theme=theme, colours=(first,), count=count)
    if card.pool:
        pool = box.pools[card.pool]
        puzzle = _puzzle(pool.easy if level == "easy" else pool.hard, state, box, seed)
        count = count_for(card, level, _listed(card, puzzle.answer))
        return Task(tell=puzzle.tell, answer=puzzle.answer, count=count)
    count = count_for(card, level, _listed(card, card.answer))
    if not card.dice:
        return Task(tell=card.tell, answer=card.answer or card.phrase, count=count)

    def coloured(text: str) -> str:
        names = box.colour_names
        return text.replace("{first}", names[first]).replace("{second}", names[second])

    colours = (first, second)[: card.dice]
    return Task(
        tell=coloured(card.tell), answer=coloured(card.phrase), colours=colours, count=count
    )
