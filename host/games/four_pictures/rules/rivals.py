"""How a rival plays. It is given its own pawn and the kind of round, and so sees no secret."""

from host.engine.chance import happens, lot
from host.engine.pawns import Level
from host.games.four_pictures.rules.cards import Kind
from host.games.four_pictures.rules.moves import Guess, Guesses
from host.games.four_pictures.rules.state import Player, State

_KNOWS: dict[Level, float] = {"easy": 0.35, "medium": 0.66, "hard": 0.92}
"""The chance of a right answer. A player with 6 in 10 is a match for the medium rival, since
only the rival ever has to guess in a Spotlight."""
_BOLDNESS: dict[Kind, float] = {"one": 1.0, "solo": 0.75, "three": 0.5, "two": 0.25, "spotlight": 0}
"""How far up its coins a rival reaches, by how good a guess would be."""


def _coin(rival: Player, kind: Kind, to_go: int) -> int:
    """The lowest that reaches the castle, if any does."""
    coins = sorted(rival.coins)
    bold = coins[round(_BOLDNESS[kind] * (len(coins) - 1))]
    return next((coin for coin in coins if coin >= to_go), bold)


def guesses(state: State, seed: int) -> Guesses:
    made = {}
    for player in state.contenders:
        if level := player.rival:
            occasion, to_go = ("rival", state.draws, player.colour), state.finish - player.space
            made[player.colour] = Guess(
                coin=0 if state.turn.final else _coin(player, state.turn.kind, to_go),
                knows=happens(_KNOWS[level], seed, *occasion),
                lot=lot(seed, "guess", *occasion) % 2**16,
            )
    return Guesses(guesses=made)
