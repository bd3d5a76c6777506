"""No one meets a card or a duty that they cannot do."""

import random

import pytest

from host.engine.moves import Adjust
from host.engine.pawns import Needs, Pawn
from host.engine.seats import COLOURS
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import Challenge
from host.games.ten_seconds.rules.dealer import deal
from host.games.ten_seconds.rules.game import Game
from host.games.ten_seconds.rules.state import Phase, Setup, Track
from host.store import themes
from tests.support.ten_seconds import BOX, NAMES, seated

CHALLENGES = [card for card in BOX.cards if isinstance(card, Challenge)]


def test_every_challenge_can_be_played_without_sight_as_it_is_or_in_a_variant():
    blind = Pawn("Ana", "red", without=("sight",))
    assert sum(any(form.suits(blind) for form in card.forms) for card in CHALLENGES) == 78
    for form in (card.forms[-1] for card in CHALLENGES):
        assert Challenge.model_validate(form.model_dump()) == form
        assert not {"draw", "write", "point", "catch"} & set(form.text.split())


def check_duties(state):
    """Worked out from the card's own fields, apart from the engine."""
    card = state.card
    for player in state.team:
        typed = card.judging in ("theme", "order", "each", "some")
        assert not set(card.needs) & set(player.without) - ({"speech"} if typed else set())
    counts_own = card.judging == "count" and state.judge in state.team
    by_ear = card.kind != "physical" or "hearing" in card.needs
    assert by_ear or counts_own or "sight" not in state.judge.without


@pytest.mark.parametrize("players", range(2, 7))
def test_in_200_games_no_one_meets_a_card_or_a_duty_that_they_cannot_do(players):
    swaps = 0
    for seed in range(200):
        chance = random.Random(seed)
        others = ("sight", "hearing", "speech", "standing", "hands")
        needs = {
            c: Needs(without=chance.sample(others, chance.choice([0, 0, 0, 1, 5]))) for c in COLOURS
        }
        needs["red"] = Needs(without=("sight",))
        track = Track(finish=12, showdown=4)
        game = Game(Setup(names=NAMES[:players], track=track, seed=seed, needs=needs))
        while (state := game.state).phase is not Phase.WON:
            move = deal(state, BOX, seed)
            if isinstance(move, moves.Swap):
                assert move.card.value == state.card.value
                swaps += 1
            elif move is None and chance.random() < 0.02:
                move = Adjust(player=chance.choice(state.players).colour, without=("sight",))
            elif move is None:
                if state.phase is Phase.ATTEMPT:
                    check_duties(state)
                assert "sight" not in set(state.card.needs) & set(state.holder.without)
                move = {
                    Phase.OFFER: chance.choice([moves.Accept(), moves.Pass()]),
                    Phase.BONUS: moves.Bonus(played=True),
                    Phase.PREPARE: moves.Ready(),
                    Phase.ATTEMPT: moves.Judge(success=chance.random() < 0.7),
                }.get(state.phase) or moves.Pick(partner=chance.choice(state.partners).colour)
            game.play(move)
    assert swaps


def test_a_card_that_is_passed_to_a_blind_player_comes_in_its_variant():
    table = seated(cards=["five-stars"], rolls=[3]).say("Green can't see", "pass")
    assert "For 3 spaces: tear five long strips" in table.reply
    assert table.asked == ("Ben", "offer")


def test_whoever_stays_seated_gets_another_card_of_the_same_value():
    table = seated(cards=["star-jumps"]).say("Red stays seated")
    assert ("For 3 spaces" in table.reply, "star jumps" in table.reply) == (True, False)


def test_a_blind_player_is_not_asked_to_watch_count_or_partner_by_sight():
    table = seated(cards=["shrugs"]).say("Cleo can't see", "accept")
    assert "Ben, count out loud." in table.reply
    assert table.say("").asked == ("Ben", "referee")
    table = seated(cards=["colour-hunt"]).say("Ben is blind", "accept")
    assert "Ana and Cleo." in table.reply


def test_a_deaf_player_is_not_asked_to_judge_or_guess_by_ear():
    table = seated().say("Cleo can't hear", "accept", "June, May, April, banana", "undo")
    assert table.asked == ("Ben", "referee")
    table = seated("Ana", "Ben", cards=["sketch-and-guess"]).say("Ben can't hear", "Ana can't see")
    assert ("For 4 spaces" in table.reply, "noises" in table.reply) == (True, False)


def test_more_time_does_not_make_anyone_keep_still_for_longer():
    table = seated(cards=["stone-silent"]).say("give Ana twenty seconds", "accept")
    assert table.all("go")[0]["seconds"] == 10


def test_a_child_needs_fewer_terms():
    table = seated(cards=["themes-1"]).say("Red is seven", "accept")
    assert "You need only 5." in table.reply
    theme = table.all("go")[0]["theme"]
    terms = list(dict.fromkeys(themes.bundled()[theme].lexicon.terms.values()))
    assert table.say(", ".join(terms[:5])).verdicts == [("Ana", True)]
