"""Games of Ten Seconds with chosen dice and cards."""

from dataclasses import replace

from host.games.ten_seconds import deck
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import Task
from host.games.ten_seconds.rules.dealer import deal
from host.games.ten_seconds.rules.game import Game
from host.games.ten_seconds.rules.state import Phase, Setup, Track
from tests.support.typed_table import Typed, hosting

BOX = deck.bundled()
CARDS = {card.id: card for card in BOX.cards}
MONTHS = "months-backwards"
MONTHS_TASK = Task(tell="From June back to March.", answer="June, May, April, March")
ANIMALS = Task(theme="animals", colours=("red",))
SEVEN_ANIMALS = "dog, cat, cow, pig, hen, fox, owl"
EIGHT_ANIMALS = f"{SEVEN_ANIMALS}, bat"
NAMES = ("Ana", "Ben", "Cleo", "Dmitri", "Oluwaseun", "Yuki")


def game_of(*names, at=(), finish=24, seconds=10, bonuses=0):
    """The first player holds the `bonuses`."""
    track = Track(finish=finish, showdown=BOX.board.showdown)
    game = Game(Setup(names=names or ("Ana", "Ben", "Cleo"), track=track, seed=1, seconds=seconds))
    state = game.state
    for player, space in zip(state.players, at, strict=False):
        state = state.with_player(replace(player, space=space))
    held = tuple(f"bonus-{n + 1}" for n in range(bonuses))
    return Game(game.setup, start=state.with_player(replace(state.players[0], bonuses=held)))


def draw(game, card=MONTHS, roll=2):
    if game.state.phase is Phase.ROLL:
        game.play(moves.Roll(face=roll))
    return game.play(moves.Draw(card=CARDS[card]))


def attempt(game, success):
    if game.state.phase is Phase.OFFER:
        game.play(moves.Accept())
    game.play(moves.Reveal(task=Task()))
    return game.play(moves.Judge(success=success))


def spaces(game):
    return list(game.state.positions.values())


def rigged(cards, rolls=(), task=None):
    """Rolls are 2 and cards are the months, once those given have run out."""

    def dealer(state):
        if state.phase is Phase.ROLL:
            return moves.Roll(face=rolls[state.turns] if state.turns < len(rolls) else 2)
        if state.phase is Phase.DRAW:
            return moves.Draw(
                card=CARDS[cards[state.draws] if state.draws < len(cards) else MONTHS]
            )
        if state.phase is Phase.REVEAL and (state.card.id == MONTHS or task):
            return moves.Reveal(task=MONTHS_TASK if state.card.id == MONTHS else task)
        return deal(state, BOX, 1)

    return dealer


def seated(*names, cards=(), rolls=(), task=None, config=None, **board):
    return Typed(hosting(game_of(*names, **board), rigged(cards, rolls, task), config=config))
