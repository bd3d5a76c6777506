"""The deck has the make-up that docs/cards.md promises, and every card can be won."""

from collections import Counter

import pytest

from host.base.spelling import key, words
from host.games.ten_seconds.judging import judge_for
from host.games.ten_seconds.rules.cards import Challenge, Task
from host.hearing.utterance import Attempt, Utterance
from host.language.en.answers.duration import seconds_to_say
from host.referee.terms import for_theme
from host.store import themes
from tests.support.ten_seconds import BOX

CHALLENGES = [card for card in BOX.spares if isinstance(card, Challenge)]


def typed(line):
    return Attempt((Utterance.of_text(line),), over=True)


def test_the_deck_has_ninety_cards_of_the_right_kinds():
    assert Counter(card.kind for card in BOX.cards) == {
        "theme": 14,
        "sequence": 16,
        "phrase": 10,
        "wordplay": 12,
        "sound": 6,
        "physical": 20,
        "bonus": 6,
        "move-up": 3,
        "move-back": 3,
    }
    physical = [card for card in BOX.cards if card.kind == "physical"]
    assert sum(card.judging == "count" for card in physical) >= 8
    assert sum(bool(card.prepare) for card in physical) >= 8
    assert sum(card.players == 2 for card in CHALLENGES if card in BOX.cards) >= 12


def test_the_pool_has_ninety_more_of_which_a_lone_blind_player_can_do_half():
    party = [card for card in BOX.spares if card not in BOX.cards]
    assert (len(BOX.spares), len(party)) == (180, 90)
    assert sum(card.suits_one and "sight" not in card.needs for card in party) >= 45
    assert not any(card.sums for card in party)


def test_every_theme_and_pool_is_on_a_card():
    assert {theme for card in CHALLENGES for theme in card.themes} == set(themes.bundled())
    assert {card.pool for card in CHALLENGES} - {""} == set(BOX.pools)
    assert len(themes.bundled()) >= 60


@pytest.mark.parametrize("id_", themes.bundled())
def test_every_way_to_say_a_term_counts_as_that_term_alone(id_):
    theme = themes.bundled()[id_]
    assert id_ == "-".join(words(theme.name))
    lines = [line.split(",") for line in theme.terms.splitlines()]
    assert len(lines) >= 12
    judge = for_theme(theme, 8)
    wrong = [way for ways in lines for way in ways if judge.named(typed(way)) != ((ways[0],), ())]
    assert not wrong


@pytest.mark.parametrize("card", [card for card in CHALLENGES if card.pool], ids=lambda c: c.id)
def test_every_puzzle_is_won_by_its_answer_and_not_by_half_of_it(card):
    for puzzle in BOX.pools[card.pool].easy + BOX.pools[card.pool].hard:
        judge = judge_for(card, Task(answer=puzzle.answer))
        items = [item.split("/")[-1] for item in puzzle.answer.split(",")][: card.count or None]
        assert judge.tally(typed(",".join(items))).won, puzzle.tell
        assert not judge.tally(typed(",".join(items[: len(items) // 2]))).won, puzzle.tell


def things_to_say(card):
    if card.phrase:
        return [[card.phrase.format(first="yellow", second="orange")] * card.count]
    if card.judging == "count":
        return [[str(n + 1) for n in range(card.count)]]
    puzzles = BOX.pools[card.pool].easy + BOX.pools[card.pool].hard
    items = ([item.split("/")[0] for item in puzzle.answer.split(",")] for puzzle in puzzles)
    return [each[: card.count or None] for each in items]


@pytest.mark.parametrize(
    "card",
    [c for c in CHALLENGES if c.pool or c.phrase or c.judging == "count"],
    ids=lambda c: c.id,
)
def test_every_card_can_be_said_in_nine_seconds(card):
    assert not [said for said in things_to_say(card) if seconds_to_say(", ".join(said)) > 9]


def test_a_spelling_spells_its_word():
    for pool, step in [("spell-a-word", 1), ("spell-backwards", -1)]:
        for puzzle in BOX.pools[pool].easy + BOX.pools[pool].hard:
            assert key(puzzle.answer)[::step] == words(puzzle.tell)[-1]
