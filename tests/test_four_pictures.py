"""One test or more for each numbered rule of Four Pictures in docs/rules.md, and its dialogue."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from host.errors import BadInput
from host.games.four_pictures import moves
from host.games.four_pictures.cards import PICKS, Card
from host.games.four_pictures.game import Game, deal
from host.games.four_pictures.state import COINS, Phase, Setup, Track
from host.games.pawns import Join, Leave
from host.store import decks, seen
from host.talk.four_pictures.host import Host
from host.talk.four_pictures.picks import picture_phrases
from tests.rigging import Typed, greeted, hosting

BOX = decks.four_pictures()
NAMES = ("Ana", "Ben", "Cleo", "Dmitri", "Oluwaseun", "Yuki")
ROLL = {kind: space for space, kind in enumerate(BOX.board.kinds, 1)}
CARD = Card(
    id="night",
    pictures={"owl": "🦉", "bat": "🦇", "hedgehog": "🦔", "mosquito": "🦟"},
    one={"ask": "Which has feathers?", "answer": ["owl"], "why": "It is a bird."},
    two={"ask": "Which are mammals?", "answer": ["bat", "hedgehog"], "why": "They make milk."},
    three={"ask": "Which fly?", "answer": ["owl", "bat", "mosquito"], "why": "They have wings."},
    solo={"ask": "Which hatches in water?", "answer": ["mosquito"], "why": "It wriggles."},
    spotlight="Which would {captain} keep?",
    spotlight_player="Who would {captain} go camping with?",
)


def game_of(players=3, castle=30, at=(), coins=(), **more):
    track = Track(castle=castle, kinds=BOX.board.kinds, arrow=BOX.board.arrow)
    game = Game(Setup(names=NAMES[:players], track=track, **{"seed": 1} | more))
    for field, values in (("space", at), ("coins", map(frozenset, coins))):
        for player, value in zip(game.state.players, values, strict=False):
            game._states = [game.state.with_player(replace(player, **{field: value}))]
    return game


def dealer(roll, card=CARD):
    def dealt(state):
        return {Phase.ROLL: moves.Roll(face=roll), Phase.DRAW: moves.Draw(card=card)}.get(
            state.phase
        )

    return dealt


def asked(kind, card=CARD, **board):
    """Ana is captain, and has landed on this kind of question."""
    return Typed(hosting(game_of(**board), dealer(ROLL[kind], card), Host, "four-pictures"))


def after_reveal(table):
    return list(table.all("positions")[2]["positions"].values())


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
    assert f"You say: {taken}." in table.reply if taken else table.asked == ("Ben", "group")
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


def test_once_the_answer_is_out_undo_corrects_what_was_heard():
    table = asked("one").say("1", "2", "bat", "undo")
    assert "What was your answer?" in table.reply
    assert "feathers" not in table.reply
    assert table.say("owl").positions == {"Ana": 1, "Ben": 2, "Cleo": 2}


def test_the_table_overrules_the_card():
    assert asked("one").say("1", "2", "bat", "that counts").positions["Cleo"] == 2
    table = asked("solo").say("4", "5", "owl", "bat", "that counts", "Cleo")
    assert (table.positions["Ben"], table.positions["Cleo"]) == (2, 5)
    assert table.say("undo", "bat").positions["Cleo"] == 0


def test_the_pictures_are_named_again_on_request():
    assert "hedgehog" in asked("one").say("what are the pictures").reply


def test_cards_seen_lately_come_last_unless_there_is_a_seed():
    def first_card(seed):
        return greeted(game="four-pictures", players=NAMES[:2], seed=seed).all("pictures")[0]

    seeded = first_card(5)
    for card in BOX.cards[1:]:
        seen.note(card.id)
    assert first_card(None)["pictures"] == BOX.cards[0].pictures
    assert first_card(5) == seeded


def test_after_a_game_another_is_offered_to_the_same_players():
    table = greeted(game="four-pictures", players=NAMES[:2], track=8).say("give Ana twenty seconds")
    while table.asked[1] != "again":
        table.say(table.options[0])
    table.say("yes", "Ten Seconds")
    while not table.all("go"):
        table.say(table.options[0])
    assert (list(table.positions), table.all("go")[0]["seconds"]) == (["Ana", "Ben"], 20)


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


def test_a_final_challenge_is_reopened_after_the_next_turn_has_begun():
    table = asked("two", at=[29]).say("owl", "my highest", "that counts", "undo", "bat")
    assert table.positions["Ana"] == 25


def test_a_coin_that_does_not_exist_gets_a_correction():
    table = asked("one").say("I bet six")
    assert table.reply.startswith("There is no such coin. Ben has 1, 2, 3, 4 and 5.")


def test_a_picture_of_two_words_answers_to_its_last_unless_another_shares_it():
    phrases = picture_phrases(["safety pin", "polar bear", "brown bear", "needle"])
    meanings = {phrase.words: phrase.meaning for phrase in phrases}
    assert (meanings["the", "pin"], meanings.get(("the", "bear"))) == ("=safety pin", None)
