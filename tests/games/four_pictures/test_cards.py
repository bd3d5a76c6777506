"""The Four Pictures deck keeps its form."""

from collections import Counter
from itertools import combinations

import pytest

from host.base.spelling import key, words
from host.games.four_pictures import deck
from host.games.four_pictures.answers.group import group_answers
from host.games.four_pictures.rules.cards import PICKS
from host.hearing.utterance import Utterance
from host.language.en import names
from host.language.wording import listed
from tests.support.interpreter import BOOK, interpreter_of

CARDS = deck.bundled().cards


def test_there_are_two_hundred_cards_and_a_third_of_the_spotlights_ask_for_a_player():
    assert len(CARDS) == 200
    assert 60 <= sum(bool(card.spotlight_player) for card in CARDS) <= 73


@pytest.mark.parametrize("kind", PICKS)
def test_right_answers_are_spread_evenly_over_a_to_d(kind):
    places = Counter(
        list(card.pictures).index(name) for card in CARDS for name in card.fact(kind).answer
    )
    assert max(places.values()) - min(places[at] for at in range(4)) <= 2


def test_nothing_is_repeated():
    questions = [card.fact(kind).ask for card in CARDS for kind in PICKS]
    questions += [
        each for card in CARDS for each in (card.spotlight, card.spotlight_player) if each
    ]
    assert [text for text, times in Counter(map(key, questions)).items() if times > 1] == []
    assert [
        (a.id, b.id)
        for a, b in combinations(CARDS, 2)
        if len(a.pictures.keys() & b.pictures.keys()) > 2
    ] == []


def test_each_card_can_be_played_by_ear():
    for card in CARDS:
        pictures = list(card.pictures)
        assert not [
            name for at, name in enumerate(pictures) if names.mistaken_for(name, pictures[:at])
        ], card.id
        assert len(set(card.pictures.values())) == 4, card.id
        assert "{captain}" in card.spotlight
        for fact in map(card.fact, PICKS):
            assert len(fact.ask.split()) <= 20 >= len(fact.why.split()), card.id
            spoken = f" {' '.join(words(fact.ask))} "
            assert not [name for name in fact.answer if f" {' '.join(words(name))} " in spoken], (
                card.id
            )


def test_every_picture_is_taken_by_its_name():
    for card in CARDS:
        pictures = list(card.pictures)
        answers = group_answers(BOOK, tuple(pictures), 2)
        interpreter = interpreter_of(answers, seats={})
        for pair in combinations(pictures, 2):
            assert interpreter.read(Utterance.of_text(listed(pair))).meaning.details == pair, (
                card.id
            )
