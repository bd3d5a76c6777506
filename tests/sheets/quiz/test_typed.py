"""Quizzes typed as lines of text."""

import pytest

from tests.support.messages import refused
from tests.support.sheets import deck, quiz, told, workbook

PAIRS = [("Who barks?", "dog"), ("Who, at home, purrs?", "cat"), ("What is 5 - 3?", "2")]
READ = [f"{ask} = {answer}" for ask, answer in PAIRS]
FORMS = [
    "{q} {a}",
    "{n}. {q} {a}",
    "{n}) {q} - {a}",
    "{n}.\t{q} = {a}",
    "{q}={a}",
    "- {q} ({a})",
    "{q} \u2013 {a}&NBSP;\n",
    "Q{n}: {q} A: {a}",
    "{q} Answer: {a}",
    "Q: {q}\nA: {a}",
    "Q: {q}\n\nA: {a}&NBSP;\n",
    "Q{n}. {q}\nA{n}. {a}",
    "{n}. Q: {q}\n   A: {a}",
    "Question {n}: {q}\nAnswer {n}: {a}",
    "question:\t{q}\nanswer:\t{a}\n",
    "{n}. {q}\nA: {a}",
]


def typed(form):
    return "\n".join(form.format(n=n, q=q, a=a) for n, (q, a) in enumerate(PAIRS, 1))


@pytest.mark.parametrize("form", FORMS)
def test_questions_are_read_with_their_answers(form):
    assert quiz(typed(form)) == (READ, [])
    assert quiz(typed(form), read_as="quiz") == (READ, [])
    assert quiz(workbook([[line] for line in typed(form).split("\n")]))[0] == READ
    asked, (warning,) = quiz(f"Our quiz\n\n{typed(form)}")
    assert (asked, "Our quiz" in warning) == (READ, True)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Q: Young hare\nA: leveret\nQ: Young eel\nA: elver", "Young hare = leveret"),
        ("Q: Which vitamin is in limes?\nA: C", "Which vitamin is in limes? = C"),
        ("What barks at night - dog\nWhat purrs at home - cat", "What barks at night = dog"),
        ("True or false? Eels fly. False\nWho? me", "True or false? Eels fly. = false"),
        ("True or false? Eels fly.,no\nReally? Why?,so", "True or false? Eels fly. = no"),
    ],
)
def test_a_question_need_not_end_at_a_question_mark(text, first):
    assert quiz(text)[0][0] == first


@pytest.mark.parametrize(
    "form", ["{n}. {q}\t{a}", "Q: {q}\tA: {a}", "Q\t{q}\nA\t{a}", "Q {q}\nA {a}", "{q} -{a}"]
)
def test_labels_in_cells_are_not_read_out(form):
    assert quiz(typed(form).replace("-2", "2"), read_as="quiz") == (READ, [])


def test_a_title_that_names_a_quiz_is_no_themes_name():
    assert quiz("Quiz questions\n" + typed("{q} {a}"))[0] == READ


@pytest.mark.parametrize("mark", [",", "; "])
def test_answers_that_look_like_columns_get_a_warning_with_a_way_out(mark):
    text = f"Who barks? dog{mark}fox\nWho purrs? cat{mark}lynx"
    assert "put a tab after each question" in quiz(text, read_as="quiz")[1][0]
    assert quiz(text.replace("? ", "?\t"))[0][0].startswith("Who barks? = dog")


def test_an_answer_that_could_begin_in_two_places_is_shown():
    asked, (warning,) = quiz("Who barks? dog\nWho purrs? cat\nWhich pair? Tom - Jerry")
    assert asked[2].startswith("Which pair? = Tom")
    assert warning.startswith('Row 3: the answer is read as "Tom - Jerry"')


@pytest.mark.parametrize("text", ["dog - chien\ncat - chat", "1. dog = chien\n2. cat = chat"])
def test_pairs_that_ask_nothing_need_the_flag(text):
    with refused("Row 1: this sheet could be a quiz or themes"):
        deck(text)
    assert quiz(text, read_as="quiz") == (["dog = chien", "cat = chat"], [])


@pytest.mark.parametrize(
    "text",
    [
        "Songs\nAna - Dawn\nBo - Dusk",
        "Songs\nWho are we - Ana\nWhat a day - Bo",
        "Songs\nWhy? Because\nDawn\nDusk",
        "Songs\nWho are we\nDawn\nWhat a day\nDusk",
    ],
)
def test_a_theme_with_dashes_or_question_marks_stays_a_theme(text):
    assert told(text) == (deck(text, read_as="themes"), [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1. Who barks? dog\n2. What is 5 - 3?\n3. Who purrs? cat", "Row 2: .* has no answer"),
        ("Who barks? dog\nand a fox\nWho purrs? cat\nWho? me", "Row 2: .* has no answer"),
        ("Who barks? a) dog b) cat\nWho purrs? cat", "Row 1: the choices are on the line"),
        ("Q: Young hare\nQ: Young eel\nA: elver", 'Row 1: "Young hare" has no answer'),
        ("Q: Who barks?\nA:\nQ: Who purrs?\nA: cat", "Row 1: .* has no answer"),
    ],
)
def test_a_fault_has_its_row_and_its_cause(text, fault):
    with refused(fault):
        deck(text)
