"""One test or more for each numbered rule of Four Pictures in docs/rules.md."""

from collections import Counter

import pytest

from host.dialogue.scene import RevealShown
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.dealer import deal
from host.games.four_pictures.rules.state import COINS
from host.language.wording import listed
from tests.support.four_pictures import BOX, CARD, ROLL, after_reveal, asked, game_of
from tests.support.typed_table import greeted


def test_1_everyone_starts_on_start_with_five_coins():
    assert {(p.space, p.coins) for p in game_of(6).state.players} == {
        (0, frozenset({1, 2, 3, 4, 5}))
    }


def test_2_the_next_birthday_captains_first_and_the_role_goes_left():
    table = greeted(game=None).say("Ana, Ben and Cleo", "let's play four pictures")
    assert table.asked == (None, "birthday")
    assert "Captain Cleo rolls" in table.say("Cleo's", "full").reply
    assert "Captain Ben rolls" in asked("one").say("1", "1", "owl").reply


def test_3_each_space_before_the_castle_shows_one_of_the_five_kinds():
    track = game_of().state.track
    assert BOX.board.full == 30
    assert sorted(Counter(map(track.kind_at, range(1, 30))).values()) == [5, 6, 6, 6, 6]


def test_4_all_two_hundred_cards_are_drawn_before_a_shuffle():
    game, drawn = game_of(), []
    game.play(moves.Roll(face=1))
    for _ in range(202):
        drawn.append(deal(game.state, BOX, game.setup))
        game.play(drawn[-1])
        game.play(moves.Skip())
    assert len({draw.card.id for draw in drawn[:200]}) == 200
    assert [at for at, draw in enumerate(drawn) if draw.reshuffled] == [200]


def test_5_the_captain_moves_by_a_six_sided_die_and_the_space_picks_the_kind():
    assert {deal((g := game_of(seed=n)).state, BOX, g.setup).face for n in range(80)} == {
        1,
        2,
        3,
        4,
        5,
        6,
    }
    table = asked("two")
    assert (table.positions["Ana"], "Pick Two" in table.reply) == (ROLL["two"], True)


def test_6_and_7_the_pictures_are_named_and_then_all_but_the_captain_wager():
    table = asked("one")
    assert "owl, bat, hedgehog and mosquito" in table.reply
    assert (table.asked, table.options) == (("Ben", "wager"), ["1", "2", "3", "4", "5"])
    assert "doesn't wager" in table.say("Ana two").reply
    assert "feathers" not in table.say("3").reply
    assert "feathers" in table.say("3").reply


def test_8_only_the_question_of_that_kind_is_read():
    events = str(asked("two").say("1", "1").events)
    assert [CARD.fact(kind).ask in events for kind in PICKS] == [False, True, False, False]


def test_9_the_right_move_by_their_coin_and_the_captain_gains_nothing():
    table = asked("solo").say("4", "5", "mosquito", "owl")
    assert (after_reveal(table), table.verdicts) == ([2, 4, 0], [("Ben", True), ("Cleo", False)])
    assert "It's mosquito. It wriggles." in table.reply


def test_10_coins_are_spent_right_or_wrong_and_all_come_back_when_one_who_must_wager_has_none():
    table = asked("solo").say("4", "5", "mosquito", "owl", "what coins does Ben have")
    assert "Ben has 1, 2, 3 and 5." in table.reply
    assert table.options == ["1", "2", "3", "4"]
    assert asked("one", coins=[(), (2, 3)]).options == ["2", "3"]
    game = game_of(coins=[(1,), (2, 3), ()])
    game.play(moves.Roll(face=1))
    game.play(moves.Draw(card=CARD))
    assert {player.coins for player in game.state.players} == {COINS}


def test_11_a_last_coin_is_not_asked_for_and_a_spent_one_is_refused():
    table = asked("one", coins=[COINS, (4,), (1, 2)])
    assert table.asked == ("Cleo", "wager")
    assert "That coin is spent. Cleo has 1 and 2." in table.say("5").reply
    assert after_reveal(table.say("2", "owl")) == [1, 4, 2]


@pytest.mark.parametrize(
    ("answer", "spaces"), [("hedgehog and bat", [3, 1, 2]), ("owl and bat", None)]
)
def test_12_the_group_is_right_or_wrong_together_and_the_captains_left_decides(answer, spaces):
    table = asked("two").say("Ben one, Cleo two")
    assert (table.asked, len(table.options)) == (("Ben", "group"), 6)
    assert table.say(answer).verdicts == [("Ben", bool(spaces)), ("Cleo", bool(spaces))]
    assert not spaces or after_reveal(table) == spaces


@pytest.mark.parametrize(
    ("kind", "line", "taken"),
    [
        ("two", "the owl and the bat", "owl and bat"),
        ("two", "A and C", "owl and hedgehog"),
        ("two", "a bat and a mosquito", "bat and mosquito"),
        ("two", "the last two", "hedgehog and mosquito"),
        ("two", "two and four, final answer", "bat and mosquito"),
        ("two", "owl and bat, no, hedgehog", "owl and hedgehog"),
        ("two", "owl and bat, no wait, mosquitoes and hedgehogs", "hedgehog and mosquito"),
        ("one", "the first one", "owl"),
        ("one", "have it your way then, we say the bat", "bat"),
        ("one", "the bat, actually the owl", "owl"),
        ("three", "all but the owl", "bat, hedgehog and mosquito"),
        ("three", "not the hedgehog", "owl, bat and mosquito"),
        ("two", "owl and bat, no, not the owl, hedgehog", "bat and hedgehog"),
        ("one", "the owl, no, not the owl, the bat", "bat"),
        ("one", "the bat is our final answer", "bat"),
        ("one", "let's go with the bat", "bat"),
        ("one", "we say the bat because it squeaks", "bat"),
        ("one", "we say the bat because it squeaks, no wait, it doesn't", None),
        ("two", "not the owl, the bat", None),
        ("one", "owl or bat", None),
        ("one", "what if we say the owl", None),
        ("one", "it can't be the owl", None),
        ("one", "not the owl", None),
        ("two", "we say the owl", None),
    ],
)
def test_13_answers_as_people_give_them(kind, line, taken):
    table = asked(kind).say("1", "1", line)
    picks = [each.reveal.picks["green"] for each in table.shown(RevealShown) if each.reveal.picks]
    names = listed([list(CARD.pictures)[at] for at in sorted(picks[0])]) if picks else None
    assert names == taken
    assert taken or table.asked == ("Ben", "group")
    assert bool(table.verdicts) == bool(taken)


def test_14_a_solo_is_picked_alone_and_nothing_leaks_before_the_reveal():
    def before_the_reveal(card, *lines):
        return asked("solo", card).say(*lines, "repeat", "what coins do I have", "mumble").events

    other = CARD.model_copy(
        update={"solo": CARD.solo.model_copy(update={"answer": ("bat",), "why": "So."})}
    )
    assert before_the_reveal(CARD, "1", "2", "owl") == before_the_reveal(
        other, "5", "4", "the third"
    )
    table = asked("solo").say("1", "2", "owl")
    assert table.asked == ("Cleo", "solo")
    assert "Ben chose owl. Cleo chose bat." in table.say("B").reply


def test_15_a_spotlight_matches_the_captain_who_is_called_last():
    table = asked("spotlight").say("1", "2")
    assert (table.asked, table.options) == (("Ben", "spotlight"), ["Ana", "Ben", "Cleo"])
    assert table.say("Ana", "2").asked == ("Ana", "spotlight")
    assert table.say("red").verdicts == [("Ben", True), ("Cleo", False)]
    assert asked("spotlight", players=2).say("1").options == list(CARD.pictures)


def test_16_and_18_all_on_the_castle_take_the_next_solo_and_all_who_are_right_win():
    table = asked("one", players=4, at=[0, 28, 29, 27]).say("5", "1", "3", "owl")
    assert table.asked == ("Ben", "final")
    assert "hatches in water" in table.reply
    table.say("mosquito", "bat", "mosquito")
    assert table.all("end")[0]["winners"] == ["Ben", "Dmitri"]


def test_17_a_captain_who_rolls_onto_the_castle_takes_it_at_once():
    assert [ask["question"] for ask in asked("two", at=[29]).all("ask")] == ["final"]


def test_19_if_no_one_is_right_they_follow_the_arrow_back():
    table = asked("two", at=[29]).say("owl")
    assert (table.positions["Ana"], "Captain Ben" in table.reply) == (25, True)
