"""Seeded games with careless players: each ends, and no move breaks a rule."""

import random
from contextlib import suppress

import pytest

from host.base.errors import BadInput
from host.engine.moves import Join, Leave
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.dealer import deal
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.state import Phase
from tests.support.four_pictures import BOX, NAMES, game_of
from tests.support.typed_table import greeted


def careless_move(state, chance):
    if chance.random() < 0.05:
        leave = Leave(player=chance.choice(state.players).colour)
        return chance.choice([moves.Skip(), leave, Join(name=chance.choice(NAMES))])
    who = chance.choice(state.players).colour
    if state.phase is Phase.WAGERS:
        return moves.Wager(player=who, coin=chance.randint(1, 6))
    if state.phase is Phase.GROUP:
        return moves.Agree(pictures=chance.sample(state.choices, chance.randint(1, 3)))
    return moves.Pick(player=who, choice=chance.choice(state.choices))


@pytest.mark.parametrize("players", range(2, 7))
def test_random_games_end_and_keep_the_rules(players):
    for seed in range(15):
        chance, game = random.Random(seed), game_of(players, seed=seed)
        while not game.state.winners:
            assert len(game.log) < 5000
            before = game.state
            with suppress(BadInput):
                game.play(move := deal(before, BOX, game.setup) or careless_move(before, chance))
            for was in (p for p in before.players if p.name in game.state.positions):
                gone, coin = (
                    game.state.positions[was.name] - was.space,
                    before.turn.wagers.get(was.colour, 0),
                )
                roll = move.face if isinstance(move, moves.Roll) and was == before.captain else 0
                assert gone in {0, min(coin + roll, 30 - was.space), -5 * before.turn.final}
                assert coin in {0, *was.coins}
        assert all(game.state.player(colour).space == 30 for colour in game.state.winners)
        assert Game(game.setup, game.log).state == game.state


@pytest.mark.parametrize("players", range(2, 7))
def test_typed_games_end_whatever_is_asked_on_the_way(players):
    commands = ["undo", "that counts", "that doesn't count", "skip this card", "repeat", "add Zeb"]
    commands += ["Ben is leaving", "red is leaving", "coins", "pictures", "green 2 red 3", ""]
    chance = random.Random(players)
    table = greeted(game="four-pictures", seed=players, players=NAMES[:players], track=20)
    for _ in range(2000):
        if table.asked[1] == "again":
            break
        if chance.random() < 0.2 or not table.options:
            table.say(chance.choice(commands if table.options else ["never mind"]))
        else:
            assert "didn't catch" not in table.say(chance.choice(table.options)).reply
    assert table.say("no").ended
