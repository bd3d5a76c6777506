"""One test or more for each numbered rule in docs/rules.md."""

from collections import Counter
from dataclasses import replace

import pytest

from host.engine.race import IllegalMove
from host.engine.seats import COLOURS
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.dealer import deal
from host.games.ten_seconds.rules.game import Game
from host.games.ten_seconds.rules.state import Phase, Track
from host.store import themes
from tests.support.ten_seconds import (
    ANIMALS,
    BOX,
    CARDS,
    EIGHT_ANIMALS,
    SEVEN_ANIMALS,
    attempt,
    draw,
    game_of,
    seated,
    spaces,
)
from tests.support.typed_table import greeted

PAIR = "alphabet-relay"


def naming_animals():
    return seated(cards=["themes-1"], task=ANIMALS).say("accept")


def test_1_pawns_take_colours_by_seat_and_share_start():
    players = game_of(*"ABCDEF").state.players
    assert [p.colour for p in players] == ["red", "green", "yellow", "blue", "purple", "orange"]
    assert {player.space for player in players} == {0}


def test_2_the_youngest_begins_and_play_goes_to_the_left():
    table = greeted().say("Ana, Ben and Cleo")
    assert table.asked == (None, "youngest")
    table.say("Cleo", "ten", "full")
    assert "Cleo rolls" in table.reply
    assert game_of().state.left_of("yellow").name == "Ana"


def test_3_the_track_has_three_rounds_of_colours_and_four_showdown_spaces():
    track = Track(finish=BOX.board.full, showdown=BOX.board.showdown)
    assert [track.colour_at(n) for n in range(25)] == [None, *COLOURS * 3, *[None] * 6]
    assert [n for n in range(26) if track.is_showdown(n)] == [20, 21, 22, 23]


def test_4_the_discards_are_shuffled_and_held_bonus_cards_stay_held():
    state = replace(game_of(bonuses=2).state, phase=Phase.DRAW)
    game, drawn = game_of(), []
    game = Game(game.setup, start=replace(state, out=state.held))
    for _ in range(2 * 88):
        drawn.append(deal(game.state, BOX, 7))
        game.play(drawn[-1])
        after = replace(state, out=game.state.out, shuffles=game.state.shuffles)
        game = Game(game.setup, start=after)
        if drawn[-1].card.kind == "bonus":
            assert drawn[-1].card.id not in state.held
    first, second = [d.card.id for d in drawn[:88]], [d.card.id for d in drawn[88:]]
    assert [n for n, each in enumerate(drawn) if each.reshuffled] == [88]
    assert set(first) == set(second) == set(CARDS) - state.held
    assert first != second


def test_5_a_challenge_lasts_ten_seconds_or_twenty_or_a_players_own_time():
    assert seated().say("accept").all("go")[0]["seconds"] == 10
    assert seated(seconds=20).say("accept").all("go")[0]["seconds"] == 20
    table = seated().say("give Ben thirty seconds", "pass", "accept", "", "accept", "", "accept")
    assert [(go["player"], go["seconds"]) for go in table.all("go")][1:] == [
        ("Ben", 30),
        ("Cleo", 10),
    ]


def test_6_roll_move_and_then_draw():
    faces = Counter(deal(game_of().state, BOX, seed).face for seed in range(900))
    assert set(faces) == {1, 2, 3}
    assert min(faces.values()) > 250
    table = seated(rolls=[3])
    assert table.positions["Ana"] == 3
    assert table.reply.index("rolls 3") < table.reply.index("months backwards")


def test_7_on_a_showdown_space_there_is_no_roll():
    game = game_of(at=[0, 20])
    draw(game)
    attempt(game, success=False)
    with pytest.raises(IllegalMove):
        game.play(moves.Roll(face=3))
    draw(game)
    assert spaces(game)[1] == 20
    attempt(game, success=True)
    assert spaces(game)[1] == 23


def test_8_the_next_turn_is_left_of_the_one_who_drew():
    table = seated().say("pass", "pass", "accept", "")
    assert table.verdicts == [("Cleo", False)]
    assert "Ben rolls" in table.reply


def test_9_a_pass_gives_the_left_neighbour_the_same_choice():
    table = seated().say("no thanks")
    assert (table.asked, table.options) == (("Ben", "offer"), ["accept", "pass"])


def test_10_after_a_full_circle_the_one_who_drew_has_no_choice():
    assert seated().say("pass", "pass", "pass").asked == ("Ana", "attempt")


def test_11_on_your_own_colour_you_must_take_the_card_drawn_or_passed():
    drawn = seated(rolls=[1])
    assert drawn.asked == ("Ana", "attempt")
    assert "own colour" in drawn.reply
    assert seated(at=[0, 8]).say("pass").asked == ("Ben", "attempt")


@pytest.mark.parametrize("forcing", [{"rolls": [1]}, {"rolls": [2]}])
def test_11_a_skip_needs_consent_and_the_new_card_is_as_forced(forcing):
    table = seated(cards=["months-backwards", "adding"], **forcing)
    while table.asked[1] == "offer":
        table.say("pass")
    assert table.say("skip this card").asked == ("Cleo", "referee")
    assert "two sums" not in table.say("no").reply
    assert "two sums" in table.say("skip this card", "yes").reply
    assert table.asked == ("Ana", "attempt")


def test_11_a_skip_is_never_answered_with_a_movement_or_bonus_card():
    game = game_of()
    draw(game)
    game.play(moves.Skip())
    assert not {deal(game.state, BOX, seed).card.kind for seed in range(99)} & {"bonus", "move-up"}


def test_12_the_clock_waits_for_ready():
    table = seated(cards=["five-folds"]).say("accept")
    assert "flat on the table" in table.reply
    assert table.say("not yet").asked == ("Ana", "ready")
    assert not table.all("go")
    assert table.say("ready").all("go")


def test_13_the_host_counts_down_and_then_the_hourglass_runs():
    countdown, go, _ = seated().say("accept").events[-3:]
    assert (countdown["text"], go["type"]) == ("Three, two, one, go!", "go")


def test_14_retries_are_free():
    table = seated().say("accept", "June, April, no, June, May, April, March")
    assert table.verdicts == [("Ana", True)]


def test_15_the_host_follows_the_count_and_asks_if_it_heard_none():
    counted = seated(cards=["shrugs"]).say("accept", " ".join(map(str, range(1, 13))))
    assert counted.verdicts == [("Ana", True)]
    assert seated(cards=["shrugs"]).say("accept", "one two three").verdicts == [("Ana", False)]
    assert seated(cards=["shrugs"]).say("accept", "").asked == ("Cleo", "referee")


def test_16_the_referee_is_the_nearest_to_the_right_who_is_not_in_the_attempt():
    assert seated(cards=["pat-and-circle"]).say("accept", "").asked == ("Cleo", "referee")
    assert seated(cards=["handshakes"]).say("accept", "Cleo", "").asked == ("Ben", "referee")
    alone = seated("Ana", "Ben", cards=["handshakes"]).say("accept", "")
    assert "Ana and Ben, did you do it?" in alone.reply


def test_17_success_moves_by_the_value_and_failure_back_one_but_not_behind_start():
    for passes, success, after in [
        (0, True, [5, 0, 0]),
        (0, False, [1, 0, 0]),
        (1, False, [2, 0, 0]),
    ]:
        game = game_of()
        draw(game)
        for _ in range(passes):
            game.play(moves.Pass())
        attempt(game, success)
        assert spaces(game) == after


def test_18_the_one_who_took_the_card_picks_a_partner_who_is_not_asked():
    table = seated(cards=[PAIR]).say("pass", "accept")
    assert (table.asked, table.options) == (("Ben", "partner"), ["Ana", "Cleo"])
    assert table.say("Ben").asked == ("Ben", "partner")
    assert table.say("yellow").asked == ("Ben", "attempt")


@pytest.mark.parametrize(("success", "after"), [(True, [4, 5, 7]), (False, [1, 5, 4])])
def test_19_partners_move_together(success, after):
    game = game_of(at=[0, 5, 5])
    draw(game, PAIR)
    game.play(moves.Accept())
    game.play(moves.Pick(partner="yellow"))
    attempt(game, success)
    assert spaces(game) == after


def test_20_all_six_themes_are_read_before_the_choice():
    before_choice = seated(cards=["themes-1"]).reply.partition("accept or pass")[0]
    assert all(themes.bundled()[id_].name in before_choice for id_ in CARDS["themes-1"].themes)


def test_21_the_colour_die_picks_the_theme_just_before_the_countdown():
    game = game_of()
    draw(game, "themes-1")
    game.play(moves.Accept())
    tasks = [deal(game.state, BOX, seed).task for seed in range(60)]
    assert {t.colours[0]: t.theme for t in tasks} == dict(
        zip(COLOURS, CARDS["themes-1"].themes, strict=True)
    )
    table = naming_animals()
    assert table.reply.endswith("Your theme is animals. Three, two, one, go!")
    assert table.say(EIGHT_ANIMALS).verdicts == [("Ana", True)]


@pytest.mark.parametrize(
    ("eighth", "success"),
    [("dogs", False), ("doggy", False), ("puppy", True), ("table, chair, hippo", True)],
)
def test_22_a_term_counts_once_and_wrong_words_cost_nothing(eighth, success):
    assert naming_animals().say(f"{SEVEN_ANIMALS}, {eighth}").verdicts == [("Ana", success)]


def test_23_an_unknown_word_that_would_decide_goes_to_the_referee():
    table = naming_animals().say(f"{SEVEN_ANIMALS}, zorblat")
    assert table.reply == "I counted 7, and I also heard zorblat. Cleo, does that count?"
    assert table.say("it does").verdicts == [("Ana", True)]
    assert naming_animals().say("dog, cat, zorblat").verdicts == [("Ana", False)]


def test_23_a_rude_word_is_never_repeated():
    table = naming_animals().say(f"{SEVEN_ANIMALS}, bollocks")
    assert table.asked == ("Cleo", "referee")
    assert "bollocks" not in str(table.events)


def test_24_some_challenges_roll_one_colour_die_or_both():
    for card, dice in [("jolly-jelly", 1), ("balloon-baboon", 2)]:
        game = game_of()
        draw(game, card)
        game.play(moves.Accept())
        tasks = [deal(game.state, BOX, seed).task for seed in range(300)]
        assert len({task.colours for task in tasks}) == 6**dice
        assert all(c in task.tell and c in task.answer for task in tasks for c in task.colours)


@pytest.mark.parametrize(("card", "space"), [("move-up-1", 9), ("move-back-1", 3)])
def test_25_a_movement_card_goes_to_the_next_pawn_and_ends_the_turn(card, space):
    game = game_of(*"ABCDE", at=[4, 9, 12, 3, 1])
    draw(game, card)
    assert (spaces(game)[0], game.state.holder.name) == (space, "B")


@pytest.mark.parametrize(
    ("card", "at", "space"),
    [
        ("move-up-1", [4, 6, 9], 9),
        ("move-up-1", [4, 6, 1], 6),
        ("move-back-1", [0, 2, 5], 2),
        ("move-up-1", [18, 23, 0], 20),
        ("move-back-1", [18, 23, 5], 5),
    ],
)
def test_26_pawns_on_the_same_space_do_not_count_and_showdown_stops_a_move_up(card, at, space):
    game = game_of(at=at)
    draw(game, card)
    assert spaces(game)[0] == space


def test_27_a_bonus_card_is_kept_and_the_player_draws_again():
    game = game_of()
    draw(game, "bonus-1")
    draw(game, "bonus-2")
    assert (game.state.phase, spaces(game)[0]) == (Phase.DRAW, 2)
    assert game.state.holder.bonuses == ("bonus-1", "bonus-2")


def test_28_a_bonus_adds_two_or_costs_two_more_but_not_on_a_two_player_card():
    def played(line):
        return seated(at=[6], bonuses=1).say("accept", "yes", line).all("positions")[2]["positions"]

    assert played("June May April March")["Ana"] == 8 + 3 + 2
    assert played("")["Ana"] == 8 - 3
    assert seated(cards=[PAIR], bonuses=1).say("accept", "Ben").asked == ("Ana", "attempt")


@pytest.mark.parametrize(
    ("played", "success", "left"), [(True, True, 1), (True, False, 1), (False, True, 2)]
)
def test_29_one_bonus_an_attempt_is_spent_either_way_and_offered_when_forced(played, success, left):
    game = game_of(bonuses=2)
    draw(game, roll=1)
    game.play(moves.Bonus(played=played))
    attempt(game, success)
    assert len(game.state.players[0].bonuses) == left
    assert seated().say("accept").asked == ("Ana", "attempt")


@pytest.mark.parametrize(
    ("at", "winners"), [([20, 21], ("red",)), ([20, 23], ("green",)), ([20, 22], ("red", "green"))]
)
def test_30_the_first_past_the_finish_wins_or_the_one_who_goes_further(at, winners):
    game = game_of("Ana", "Ben", at=at)
    draw(game, PAIR)
    attempt(game, success=True)
    assert (game.state.phase, game.state.winners) == (Phase.WON, winners)
