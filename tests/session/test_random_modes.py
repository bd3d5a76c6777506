"""Seeded games in every mode, with careless players: each ends, and no rule is broken."""

import os
import random
import shutil

import pytest

from host.dialogue.inputs import Closed
from host.games.four_pictures.rules import moves as picture_moves
from host.games.ten_seconds.rules import moves as challenge_moves
from host.games.ten_seconds.rules.state import Phase
from tests.support.modes import GAMES, MODES, begun
from tests.support.saves import kept
from tests.support.typed_table import resumed, with_pads

SEEDS = range(int(os.environ.get("TABLEHOST_SEEDS", 1)))
COMMANDS = [
    *("undo", "undo", "undo", "that counts", "that doesn't count", "skip this card", "try again"),
    *("repeat", "add Zoltan", "Ben is leaving", "green is leaving", "Ana is seven", "Eve is blind"),
    *("everyone is eight", "make it harder", "no sums", "no standing up", "add a hard rival"),
    *("easier rivals", "we'll roll our own die", "you roll", "use our cards", "make teams"),
    *("move Ana forward two", "move red back one", "put Ana on 3", "thumbs up", "where am I"),
    *("what was the answer", "what just happened", "describe the board", "what's it worth"),
    *("change my wager", "theme vegetables", "count to ten", "two players", "I rolled a two"),
    *("start the hourglass", "who won last time", "change a name", "what are the teams", ""),
]


def check_challenge(before, move, after):
    if isinstance(move, challenge_moves.RivalMove):
        assert before.holder.rival
    if after.phase is Phase.ATTEMPT:
        card, referee = after.card, after.referee
        assert len(after.team) == card.players
        assert not any(pawn.rival for pawn in (*after.team, after.judge))
        assert after.has_box or len(after.people) > 1 or card.suits_one
        assert after.house.sums or not card.sums
        assert after.house.standing or "standing" not in card.needs
        assert all(map(card.suits, after.team))
        attempting = [pawn.person for pawn in after.team]
        others = [each for pawn in after.players for each in pawn.line_up()]
        able = [p for p in others if p.person not in attempting and card.can_be_checked_by(p)]
        assert not (referee and referee.child) or all(each.child for each in able)
    judged = getattr(move, "does", move)
    if isinstance(judged, challenge_moves.Judge) and before.turn.is_valued:
        stake = 2 * before.turn.bonus
        gain = before.card.value + stake if judged.success else -1 - stake
        team = {pawn.name: max(0, pawn.space + gain) for pawn in before.team}
        assert after.positions == before.positions | team
        for pawn in (each for each in before.team if each.members[1:] and not after.winners):
            assert after.player(pawn.colour).person == pawn.members[1].name


def check_picture(before, move, after):
    for colour, coin in after.turn.wagers.items():
        assert colour != after.turn.captain
        assert coin in after.player(colour).coins
    assert all(after.player(colour).space == after.finish for colour in after.winners)
    if isinstance(move, picture_moves.Agree | picture_moves.Pick | picture_moves.Result):
        for pawn in before.players:
            coin = 0 if before.turn.final else before.turn.wagers.get(pawn.colour, 0)
            allowed = {pawn.space, min(pawn.space + coin, after.finish)}
            allowed |= {max(0, pawn.space - 5)} if before.turn.final else set()
            assert after.positions[pawn.name] in allowed


def careless(table, chance):
    seats = [seat for seat, prompt in table.pads.items() if prompt.options]
    if chance.random() < 0.2:
        table.say(chance.choice(COMMANDS))
    elif seats and chance.random() < 0.3:
        table.tap(seat := chance.choice(seats), chance.choice(table.pads[seat].options))
    elif table.options:
        assert "didn't catch" not in table.say(chance.choice(table.options)).reply
    else:
        table.say(chance.choice(["", "Zed", "8", "never mind"]))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_ends_and_keeps_the_rules_through_commands_undo_and_resume(home, game, mode, seed):
    chance, config = random.Random(f"{game}{mode}{seed}"), with_pads()
    table, stops_at = begun(mode, game, config, seed=seed, track=14), chance.randrange(3, 20)
    asks = []
    for step in range(1500):
        if table.asked[1] == "again":
            break
        if step == stops_at:
            asks, positions = table.all("ask"), table.positions
            table = table.say(Closed()) and resumed(home, config=config)
            assert table.all("positions")[0]["positions"] == positions
        careless(table, chance)
    assert table.asked[1] == "again"
    (copy := home.with_name("copy")).mkdir()
    shutil.copytree(home / "saves", copy / "saves", ignore=shutil.ignore_patterns("*.lock"))
    log = kept(copy).game
    rivals = {pawn.name for state in log.states for pawn in state.rivals}
    assert rivals.isdisjoint(ask["player"] for ask in (*asks, *table.all("ask")))
    assert [log.state.player(each).name for each in log.state.winners] == table.all("end")[-1][
        "winners"
    ]
    check = check_challenge if game == "ten-seconds" else check_picture
    for before, move, after in zip(log.states, log.log, log.states[1:], strict=False):
        assert 2 <= len(after.players) <= 6
        assert 1 <= len(after.people) <= 30
        check(before, move, after)
    assert table.say("no").ended
