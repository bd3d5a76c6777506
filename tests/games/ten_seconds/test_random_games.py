"""Seeded games with careless players: each ends, and no move breaks a rule."""

import random
from contextlib import suppress

import pytest

from host.base.errors import BadInput
from host.engine.moves import Join, Leave
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.dealer import deal
from host.games.ten_seconds.rules.game import Game
from host.games.ten_seconds.rules.state import Phase, Setup, Track
from tests.support.ten_seconds import BOX, NAMES
from tests.support.typed_table import greeted

COMMANDS = [
    *["undo", "that counts", "that doesn't count", "skip this card", "try again", "repeat"],
    *["pause", "add a player", "Ben is leaving", "red is leaving", "where am I", "mumble", ""],
    *["who is winning", "change a name", "Ana is seven"],
]


def choice(state, chance):
    if chance.random() < 0.04:
        leave = Leave(player=chance.choice(state.players).colour)
        return chance.choice([moves.Skip(), leave, Join(name=chance.choice(NAMES))])
    return {
        Phase.OFFER: chance.choice([moves.Accept(), moves.Pass()]),
        Phase.PARTNER: moves.Pick(partner=chance.choice(state.others).colour),
        Phase.BONUS: moves.Bonus(played=chance.random() < 0.5),
        Phase.PREPARE: moves.Ready(),
        Phase.ATTEMPT: moves.Judge(success=chance.random() < 0.55),
    }[state.phase]


def allowed_spaces(before, move, player):
    """Where a pawn may be after a move, worked out apart from the engine."""
    showdown = before.track.finish - 4 <= player.space and player.space > 0
    mine = player.colour == before.turn.holder
    if isinstance(move, moves.Roll) and mine:
        return set() if showdown else {player.space + move.face}
    if isinstance(move, moves.Judge) and (mine or player.colour == before.turn.partner):
        stake = 2 * before.turn.bonus
        return {
            player.space + before.card.value + stake
            if move.success
            else max(0, player.space - 1 - stake)
        }
    others = sorted(other.space for other in before.players)
    if isinstance(move, moves.Draw) and mine and move.card.kind == "move-up" and not showdown:
        return {next((space for space in others if space > player.space), player.space)}
    if isinstance(move, moves.Draw) and mine and move.card.kind == "move-back":
        return {next((space for space in others[::-1] if space < player.space), player.space)}
    return {player.space}


def check(before, move, after):
    now = {player.colour: player for player in after.players}
    for player in (player for player in before.players if player.colour in now):
        assert now[player.colour].space in allowed_spaces(before, move, player)
    assert 2 <= len(now) == len(after.players) <= 6
    assert (after.phase is Phase.WON) == any(p.space >= after.track.finish for p in now.values())
    held = [card for player in after.players for card in player.bonuses]
    assert len(held) == len(set(held))
    if after.phase is Phase.OFFER:
        assert after.turn.holder not in after.turn.passed
        assert after.track.colour_at(after.holder.space) != after.holder.colour
    if after.phase is Phase.ATTEMPT:
        assert len({player.colour for player in after.team}) == after.card.players
        assert not after.turn.bonus or (after.holder.bonuses and after.card.players == 1)
    if isinstance(move, moves.Draw) and not move.reshuffled:
        assert move.card.id not in before.out


@pytest.mark.parametrize("players", range(2, 7))
def test_games_end_and_keep_the_rules(players):
    for seed in range(40):
        chance = random.Random(seed)
        track = Track(finish=chance.choice([3, 12, 24, 60]), showdown=4)
        game = Game(Setup(names=NAMES[:players], track=track, seed=seed))
        while game.state.phase is not Phase.WON:
            assert len(game.log) < 5000
            before, move = game.state, deal(game.state, BOX, seed) or choice(game.state, chance)
            with suppress(BadInput):
                game.play(move)
                check(before, move, game.state)
        assert Game(game.setup, game.log).state == game.state


@pytest.mark.parametrize("players", range(2, 7))
def test_typed_games_end_whatever_is_asked_on_the_way(players):
    chance = random.Random(players)
    table = greeted(seed=players, players=NAMES[:players], track=10)
    for _ in range(1500):
        if table.asked[1] == "again":
            break
        if chance.random() < 0.25:
            table.say(chance.choice(COMMANDS))
        elif table.options:
            table.say(chance.choice(table.options))
            assert "didn't catch" not in table.reply
        else:
            table.say(chance.choice(["", "Zeb", "one two"]))
    assert table.say("no").ended
    assert all(table.positions[name] >= 10 for name in table.all("end")[-1]["winners"])
