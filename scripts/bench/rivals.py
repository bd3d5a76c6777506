"""How often a simulated player beats a rival. No sound is involved."""

import random
from collections.abc import Callable
from typing import Any

from host.engine.lineup import Lineup
from host.engine.pawns import LEVELS, Level, Pawn
from host.engine.race import Opening
from host.games import registry
from host.games.four_pictures import deck as picture_deck
from host.games.four_pictures.rules import dealer as picture_dealer
from host.games.four_pictures.rules import moves as picture_moves
from host.games.ten_seconds import deck as challenge_deck
from host.games.ten_seconds.rules import dealer as challenge_dealer
from host.games.ten_seconds.rules import moves as challenge_moves
from host.session.definition import GameOptions

MIDDLING = 0.6
"""The share of challenges won, and of questions answered rightly."""
_PASSING = 0.15


def dealer(game: Any) -> Callable[[Any], Any]:
    setup = game.setup
    if game.SETUP is registry.games()["ten-seconds"].rules.SETUP:
        challenges = challenge_deck.box(setup)
        return lambda state: challenge_dealer.deal(state, challenges, setup.seed)
    pictures = picture_deck.box(setup)
    return lambda state: picture_dealer.deal(state, pictures, setup)


def _move(game: Any, chance: random.Random) -> Any:
    """Its wagers and its bonuses are left to chance."""
    state, legal = game.state, [each.move for each in game.legal_moves()]
    is_right = chance.random() < MIDDLING
    match legal[0]:
        case challenge_moves.Accept():
            return legal[chance.random() < _PASSING]
        case challenge_moves.Judge():
            return challenge_moves.Judge(success=is_right)
        case picture_moves.Agree():
            legal = [move for move in legal if (move.pictures == state.answer) == is_right]
        case picture_moves.Pick() if state.turn.kind != "spotlight":
            legal = [move for move in legal if ((move.choice,) == state.answer) == is_right]
    return chance.choice(legal)


def share_won(name: str, level: Level, games: int) -> float:
    """Of full games against one rival. A shared win counts as half."""
    definition, won = registry.games()[name], 0.0
    lineup = Lineup(players=(Pawn("Ana", "red"), Pawn("Pixel", "green", rival=level)))
    for seed in range(games):
        setup = definition.set_up(Opening.of(lineup, seed), {}, GameOptions(seed=seed))
        game, chance = definition.rules(setup), random.Random(seed)
        deal = dealer(game)
        while not game.state.winners:
            game.play(deal(game.state) or _move(game, chance))
        won += ("red" in game.state.winners) / len(game.state.winners)
    return won / games


def levels(games: int = 2000) -> dict[str, object]:
    return {
        f"{game.title}, percent of {games} won against {', '.join(LEVELS)}": ", ".join(
            f"{100 * share_won(game.name, level, games):.0f}" for level in LEVELS
        )
        for game in registry.games()
    }
