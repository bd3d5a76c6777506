"""Picking a picture by its name."""

import pytest

from host.games.four_pictures.answers.group import group_answers
from host.hearing.utterance import Utterance
from host.language.en.choices import name_phrases
from tests.support.interpreter import BOOK, interpreter_of


def test_a_picture_of_two_words_answers_to_its_last_unless_another_shares_it():
    phrases = name_phrases(BOOK, ["safety pin", "polar bear", "brown bear", "needle"])
    meanings = {phrase.words: phrase.meaning for phrase in phrases}
    assert (meanings["the", "pin"], meanings.get(("the", "bear"))) == ("=safety pin", None)


@pytest.mark.parametrize(
    ("names", "line", "picked"),
    [
        ("Edward VI|Edward I|Mary II|Anne", "Edward the sixth", "Edward VI"),
        ("Edward VI|Edward I|Mary II|Anne", "we say Edward the first", "Edward I"),
        ("Edward VI|Edward I|Mary II|Anne", "Mary the 2nd and Edward 6", "Edward VI|Mary II"),
        ("Edward VI|Edward I|Mary II|Anne", "edward vi", "Edward VI"),
        ("Edward VI|Edward I|Mary II|Anne", "Edward the fifth", ""),
        ("Edward VI|Edward I|Mary II|Anne", "the second", "Edward I"),
        ("The Alps|Mt. Fuji|St Helena|Mount Etna", "Alps and Mount Fuji", "The Alps|Mt. Fuji"),
        (
            "The Alps|Mt. Fuji|St Helena|Mount Etna",
            "Saint Helena, Mt. Etna",
            "St Helena|Mount Etna",
        ),
        ("C++|F#|Java|Go", "we say C++.", "C++"),
        ("C++|F#|Java|Go", "F sharp", "F#"),
        ("C++|F#|Java|Go", "C", "Java"),
        ("1815|2.5|40%|$3", "eighteen fifteen and forty percent", "1815|40%"),
        ("1815|2.5|40%|$3", "two and a half", "2.5"),
        ("1815|2.5|40%|$3", "we say 2.5 and $3", "2.5|$3"),
        ("1815|2.5|40%|$3", "3", "40%"),
    ],
)
def test_a_picture_is_picked_by_its_name_as_it_is_said(names, line, picked):
    names = names.split("|")
    answers = group_answers(BOOK, tuple(names), 2)
    meaning = interpreter_of(answers, seats={}).read(Utterance.of_text(line)).meaning
    assert "|".join(meaning.details if meaning else ()) == picked
