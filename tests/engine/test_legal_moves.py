"""Each game lists its own legal moves, so a program that knows no rules can play it."""

import random
from functools import partial
from itertools import combinations

import pytest

from host.engine.race import IllegalMove, Opening
from host.engine.seats import COLOURS
from host.games import registry
from host.games.four_pictures import deck as pictures_deck
from host.games.four_pictures.rules import dealer as pictures_dealer
from host.games.four_pictures.rules import moves as pictures
from host.games.ten_seconds import deck as challenges_deck
from host.games.ten_seconds.rules import dealer as challenges_dealer
from host.games.ten_seconds.rules import moves as challenges
from host.session.definition import GameOptions

NAMES = ("Ana", "Ben", "Cleo", "Dmitri")


def every_challenge_move(_state):
    yield from (challenges.Accept(), challenges.Pass(), challenges.Ready())
    yield from (challenges.Pick(partner=colour) for colour in COLOURS)
    yield from (challenges.Bonus(played=each) for each in (True, False))
    yield from (challenges.Judge(success=each) for each in (True, False))


def every_picture_move(state):
    """Those who have wagered or picked may change their minds, but are not waited for."""
    for player in state.awaited:
        yield from (pictures.Wager(player=player.colour, coin=coin) for coin in range(7))
        yield from (
            pictures.Pick(player=player.colour, choice=choice)
            for choice in (*state.card.pictures, *COLOURS)
        )
    for count in range(1, 5):
        yield from (pictures.Agree(pictures=each) for each in combinations(state.choices, count))


def is_allowed(game, move):
    try:
        game.apply(game.state, move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", ["ten-seconds", "four-pictures"])
def test_the_listed_moves_are_those_that_the_rules_allow_and_they_end_the_game(name, seed):
    definition, chance = registry.games()[name], random.Random(seed)
    setup = definition.set_up(
        Opening(names=NAMES[: 2 + seed % 3], seed=seed), {}, GameOptions(seed=seed)
    )
    deal, every_move = {
        "ten-seconds": (
            partial(challenges_dealer.deal, box=challenges_deck.bundled(), seed=seed),
            every_challenge_move,
        ),
        "four-pictures": (
            partial(pictures_dealer.deal, box=pictures_deck.bundled(), setup=setup),
            every_picture_move,
        ),
    }[name]
    game = definition.rules(setup)
    while not game.state.winners:
        legal = game.legal_moves()
        if dealt := deal(game.state):
            assert legal == []
            game.play(dealt)
            continue
        assert {move for _, move in legal} == set(
            filter(partial(is_allowed, game), every_move(game.state))
        )
        assert {by for by, _ in legal} <= {player.colour for player in game.state.players}
        game.play(chance.choice(legal).move)
    assert game.legal_moves() == []
    stored = [move.model_dump(mode="json") for move in game.log]
    assert definition.rules.restored(setup.model_dump(mode="json"), stored).state == game.state
