"""What a saved game of Ten Seconds keeps of its cards and verdicts."""

from host.dialogue.inputs import Closed
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.dealer import deal
from tests.support.ten_seconds import BOX, CARDS, game_of
from tests.support.typed_table import greeted, resumed


def test_the_referee_is_asked_about_the_same_words(home):
    terms = "France, Peru, Japan, Wales, Chad, Fiji, Cuba, Narnia"
    greeted(seed=119, players=("Ana", "Ben")).say("accept", terms, Closed())
    assert "I counted 7, and I also heard narnia." in resumed(home).reply


def test_an_overruling_that_was_undone_stays_undone(home):
    table = greeted(game="four-pictures", players=("Ana", "Ben")).say("1")
    table.say(wrong := table.options[0], "that counts", "undo", Closed())
    assert resumed(home).say(wrong).verdicts == table.verdicts[:1] == [("Ben", False)]


def test_a_card_that_has_outlived_its_pool_gives_way_to_one_of_its_value():
    game, card = game_of(), CARDS["adding"].model_copy(update={"pool": "gone"})
    for move in (moves.Roll(face=2), moves.Draw(card=card), moves.Accept()):
        game.play(move)
    game.play(deal(game.state, BOX, 1))
    assert (game.state.card.value, game.state.card.id == "adding") == (card.value, False)
