"""A quiz's choices, picked by what they say or by where they stand."""

import pytest

from host.games.four_pictures.answers.group import group_answers
from host.games.four_pictures.rules.cards import Card
from host.hearing.utterance import Utterance
from host.language.en.choices import labels
from host.store import own_decks
from tests.support.four_pictures import asked
from tests.support.interpreter import BOOK, interpreter_of
from tests.support.paths import SAMPLES
from tests.support.sheets import deck_in
from tests.support.typed_table import greeted


def picked(names, line):
    answers = group_answers(BOOK, tuple(names), 1)
    meaning = interpreter_of(answers, seats={}).read(Utterance.of_text(line)).meaning
    return "|".join(meaning.details if meaning else ())


@pytest.mark.parametrize(
    ("names", "picks"),
    [
        ("2|4|1945", {"2": "2", "number two": "2", "four": "4", "1": "", "3": "", "B": "4"}),
        ("2|4|1945", {"nineteen forty-five": "1945", "option 2": "4", "the last one": "1945"}),
        ("6 legs|8 legs|2 legs", {"eight": "8 legs", "2": "2 legs", "1": ""}),
        ("10|20|30", {"20": "20", "3": "30", "4": "", "D": ""}),
        ("B|D|A", {"A": "A", "b": "B", "C": "", "2": "D", "option B": "D"}),
        ("True|False", {"false": "False", "not true": "False", "last": "False", "third": ""}),
        ("Yes|No", {"yes": "Yes", "no": "No"}),
        ("1,000|100|Paris, France", {"1000": "1,000", "Paris, France": "Paris, France"}),
        ("2nd|3rd|4th", {"second": "2nd", "first": ""}),
    ],
)
def test_a_choice_is_never_mistaken_for_a_place(names, picks):
    assert {line: picked(names.split("|"), line) for line in picks} == picks


@pytest.mark.parametrize(
    ("names", "called"),
    [("owl bat", "1 2"), ("1 2 3", "1 2 3"), ("2 4 6", "A B C"), ("2 A", "first second")],
)
def test_each_label_picks_its_own_choice(names, called):
    assert labels(names.split()) == called.split()
    assert [picked(names.split(), label) for label in called.split()] == names.split()


@pytest.mark.parametrize("name", ["kahoot.csv", "open-trivia.json", "options.csv"])
def test_a_few_cards_make_a_whole_game(name):
    own_decks.add("few", found := deck_in(SAMPLES / "quizzes" / name))
    right = {f.ask: f.answer for card in found.pictures for f in card.facts.values()}
    table = greeted(game="four-pictures", players=("Ana", "Ben"), decks=("few",), track=30)
    for _ in range(100):
        if table.all("end"):
            break
        if table.asked[1] in ("group", "solo", "final"):
            said = " ".join(event["text"] for event in table.all("say"))
            table.say(" and ".join(right[max(right, key=said.rfind)]))
        else:
            table.say(table.options[0])
    assert table.all("end")
    assert len(table.verdicts) > len(right)
    assert all(success for _, success in table.verdicts)


def test_choices_that_are_numbers_get_letters_and_come_only_with_the_question():
    one = {"ask": "How many legs has a spider?", "answer": ["8"]}
    table = asked("solo", Card(id="legs", pictures=dict.fromkeys(["2", "8", "6"], ""), one=one))
    assert "A quiz question, to answer alone. Ana, as captain" in table.reply
    assert "How many legs has a spider? A, 2. B, 8. C, 6." in table.say("1", "1").reply
    assert table.say("2", "b").verdicts == [("Ben", False), ("Cleo", True)]
