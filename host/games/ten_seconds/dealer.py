"""The moves that chance makes: the roll, the draw, and the theme or puzzle."""

from host.games.chance import lot, pick
from host.games.seats import COLOURS
from host.games.ten_seconds.cards import Box, Card, Challenge, Task
from host.games.ten_seconds.moves import Draw, Move, Reveal, Roll
from host.games.ten_seconds.state import Phase, State


def deal(state: State, box: Box, seed: int) -> Move | None:
    """None where it is for a player to move."""
    match state.phase:
        case Phase.ROLL:
            return Roll(face=pick(box.board.die, seed, "roll", state.turns))
        case Phase.DRAW:
            return _draw(state, box, seed)
        case Phase.REVEAL:
            return Reveal(task=_task(state, box, seed))
        case _:
            return None


def _draw(state: State, box: Box, seed: int) -> Draw:
    def pile(out: frozenset[str]) -> list[Card]:
        # A skipped card is replaced by a challenge, or skipping would be a way out of one.
        wanted = Challenge if state.turn.skipped else object
        return [card for card in box.deck.cards if card.id not in out and isinstance(card, wanted)]

    left = pile(state.out)
    shuffles = state.shuffles + (not left)
    top = min(left or pile(state.held), key=lambda card: lot(seed, "deck", shuffles, card.id))
    return Draw(card=top, reshuffled=not left)


def _task(state: State, box: Box, seed: int) -> Task:
    card = state.card
    first, second = (pick(COLOURS, seed, "colour", state.draws, die) for die in range(2))
    if card.themes:
        return Task(theme=card.themes[COLOURS.index(first)], colours=(first,))
    if card.pool:
        pool = box.pools[card.pool]
        puzzles = pool.easy if any(player.child for player in state.team) else pool.hard
        puzzle = pick(puzzles, seed, "puzzle", state.draws)
        return Task(tell=puzzle.tell, answer=puzzle.answer)

    def coloured(text: str) -> str:
        return text.replace("{first}", first).replace("{second}", second)

    colours = (first, second)[: card.dice]
    return Task(tell=coloured(card.tell), answer=coloured(card.phrase), colours=colours)
