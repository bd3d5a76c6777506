"""What other programs export, as they write it and as a spreadsheet saves it again."""

import base64
import csv
import io
import json
from contextlib import suppress
from html import unescape
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.base.errors import BadInput
from tests.support.messages import refused
from tests.support.paths import SAMPLES
from tests.support.sheets import advice_on, deck, quiz, rows, workbook, written

TEXT = {path.name: path.read_text("utf-8") for path in (SAMPLES / "quizzes").iterdir()}
OPEN_TRIVIA = [
    'Which of these is a baker\'s "treat"? Gazpacho | Risotto | *Éclair | Falafel',
    "Snails have bones. True | *False",
    "How many metres make a kilometre? 10 | 100 | *1,000 | 10,000",
    "Where is the Louvre? Rome, Italy | St John's, Canada | *Paris, France | None of the above",
]
READ = {
    "kahoot.csv": [
        "Which of these is a pastry? gazpacho | *éclair | risotto | falafel",
        "How many wheels has a tricycle? 2 | 4 | *3 | 1",
        "Which of these float? *cork | brick | *ice | anvil",
        "Snails have bones. True | *False",
        "Where is the Louvre? *Paris, France | Rome, Italy | Lima, Peru",
    ],
    "quizlet.txt": [
        "baby hare = leveret",
        "baby eel = elver",
        "coffee house = café",
        "a dozen, doubled = 24",
        "half of five = 2.5",
    ],
    "anki.txt": [
        "What do bees make? = honey",
        "Where do you drink coffee? = café",
        "Fill in the blank: blank is red, and has two moons. = Mars",
        "Fill in the blank: Mars is red, and has blank (how many) moons. = two",
        "What is 3 < 5 called? = an inequality",
    ],
    "aiken.txt": [
        "Which of these is a pastry? gazpacho | *éclair | risotto | falafel",
        "If you have two apples, and eat one, how many are left? 3 | 2 | *1",
        'A. A. Milne wrote about which "silly" animal? *a bear, stuffed | a shark',
    ],
    "open-trivia.csv": OPEN_TRIVIA,
    "open-trivia.json": OPEN_TRIVIA,
    "options.csv": [
        "When did people first walk on the Moon? = 20 July 1969/July 20 1969",
        "How many metres make a kilometre? = 1000",
        "Which of these is a pastry? gazpacho | *éclair | risotto | falafel",
        "What is half of five? 1.5 | 2 | *2.5 | 3",
        "Which letter follows A? D | C | *B | E",
    ],
    "answers.csv": [
        "Where do you drink coffee? = café",
        "What is half of five? = 2.5",
        "How high is Everest, in metres? = 8849",
        "True or false? Snails have bones. = false",
        "Where is the Louvre? = Paris France",
    ],
}
SAVED = {
    "commas": written,
    "semicolons": lambda table: written(table, delimiter=";"),
    "tabs": lambda table: written(table, delimiter="\t"),
    "all quoted": lambda table: written(table, quoting=csv.QUOTE_ALL),
    "padded": lambda table: written([*row, *[""] * (9 - len(row))] for row in table),
    "a column in": lambda table: written(["", *row] for row in table),
    "empty rows": lambda table: written(each for row in table for each in (row, [])),
    "title": lambda table: written([["Our quiz"], [], *table]),
    "booleans": lambda table: written([{"False": "FALSE"}.get(c, c) for c in r] for r in table),
    "windows": lambda table: written(table).encode("cp1252"),
    "unicode text": lambda table: written(table, delimiter="\t").encode("utf-16"),
    "xlsx": workbook,
    "xlsx beside notes": lambda table: workbook([["Read me"], ["Made for the party."]], table),
}


def read(data, name):
    return quiz(data, name, "quiz" if name == "quizlet.txt" else None)[0]


def table_of(name):
    if name == "aiken.txt":
        return [[line] for line in TEXT[name].splitlines()]
    separator = "\t" if name.endswith(".txt") else ","
    return list(csv.reader(io.StringIO(TEXT[name]), delimiter=separator))


@pytest.mark.parametrize("name", TEXT)
def test_each_export_is_read(name):
    assert read(TEXT[name], name) == READ[name]


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", sorted(TEXT.keys() - {"open-trivia.json"}))
def test_it_reads_alike_however_a_spreadsheet_saves_it(name, way):
    assert read(SAVED[way](table_of(name)), name) == READ[name]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: written(row[::-1] for row in rows(text)),
        lambda text: text.replace("(s) - ", "\uff08s\uff09 - "),
        lambda text: text.replace(" - ", "   ").replace("max", "Max"),
        lambda text: text.replace('"1,3"', "1.3"),
        lambda text: text.replace(",20,2\n", ",20,2.0\n"),
    ],
    ids=["numbers last", "wide brackets", "no dashes", "decimal comma", "floats"],
)
def test_kahoots_template_may_be_retyped(change):
    assert quiz(change(TEXT["kahoot.csv"]))[0] == READ["kahoot.csv"]


def test_kahoots_numbers_are_places_even_where_every_choice_is_a_number():
    header = TEXT["kahoot.csv"].splitlines()[5]
    assert quiz(f"{header}\n1,1 + 1?,4,3,2,1,20,3\n")[0] == ["1 + 1? 4 | 3 | *2 | 1"]
    with refused('Row 2: the answer "8" is not among'):
        deck(f"{header}\n1,4 + 4?,2,4,6,8,20,8\n")


@pytest.mark.parametrize("encode", [quote, lambda text: base64.b64encode(text.encode()).decode()])
def test_open_trivias_other_encodings_are_read(encode):
    def encoded(value):
        return list(map(encoded, value)) if isinstance(value, list) else encode(unescape(value))

    results = json.loads(TEXT["open-trivia.json"])["results"]
    items = [{name: encoded(value) for name, value in item.items()} for item in results]
    assert quiz(json.dumps(items), "a.txt")[0] == OPEN_TRIVIA


def test_curled_apostrophes_do_not_change_the_shuffle():
    asked, _ = quiz(TEXT["open-trivia.csv"].replace("'", "\u2019"))
    assert [line.replace("\u2019", "'") for line in asked] == OPEN_TRIVIA


def test_replies_that_follow_each_other_are_one_quiz_with_its_levels():
    found = deck(TEXT["open-trivia.json"] * 2, "a.json")
    assert [card.one.level for card in found.pictures] == ["easy", "medium", "hard", "easy"]


@pytest.mark.parametrize(
    ("heads", "cells"),
    [
        ("incorrect_answers", ['["kid", "foal", "lamb"]']),
        ("incorrect_answers", ["[kid, foal, lamb]"]),
        ("incorrect_answers", ["[\u2019kid\u2019, \u2019foal\u2019, \u2019lamb\u2019]"]),
        ("incorrect_answers", ["['kid' 'foal' 'lamb']"]),
        ("incorrect_answers", ['c("kid", "foal", "lamb")']),
        ("incorrect_answers", ["kid|foal|lamb"]),
        ("incorrect_answers", ["kid; foal; l&#97;mb"]),
        ("incorrect_answers", ["lamb,kid,foal"]),
        ("incorrect_answers", ["kid", "foal", "lamb"]),
        ("incorrect_answers/0,incorrect_answers/1,incorrect_answers/2", ["kid", "foal", "lamb"]),
        ("incorrect_answer_1,incorrect_answer_2,incorrect_answer_3", ["kid", "foal", "lamb"]),
    ],
)
def test_wrong_answers_are_read_from_a_list_or_from_columns(heads, cells):
    table = [["question", "correct_answer", *heads.split(",")], ["A young bear?", "cub", *cells]]
    assert quiz(written(table)) == quiz("Q,A,Wrong,Wrong,Wrong\nA young bear?,cub,foal,kid,lamb")
    assert set(deck(written(table)).pictures[0].pictures) == {"cub", "kid", "foal", "lamb"}


def test_long_definitions_are_asked_and_their_terms_answered():
    text = "atom,the smallest part of an element\ncell,a unit of life, with a wall or a membrane\n"
    asked, (warning,) = quiz(text)
    assert asked == [
        "the smallest part of an element = atom",
        "a unit of life, with a wall or a membrane = cell",
    ]
    assert warning.startswith("The definitions are long")


def test_anki_notes_that_cannot_be_heard_are_named():
    notes = [
        "#separator:Pipe\n#html:true\nFront|Back",
        'Who is this?<img src="a.png">|Ana',
        "[sound:a.mp3]|owl",
        "{{c1::a {{c2::b}}}} c|",
        "10<sup>2</sup>?|10<sup>2</sup>?<hr id=answer>100|more",
    ]
    asked, warnings = quiz("\n".join(notes))
    assert asked == ["10²? = 100"]
    assert [next(filter(str.isdigit, warning)) for warning in warnings] == list("34567")


def test_tags_are_text_where_anki_says_that_there_is_no_html():
    assert quiz("#html:false\nWhat is <b>x</b>?\tbold\n")[0] == ["What is <b>x</b>? = bold"]


def test_an_old_anki_export_has_no_settings():
    text = "What do <b>cows</b> drink?\twater\nA {{c1::dog}} barks.\t\nWho?\t<div>me</div>\n"
    assert quiz(text)[0][::2] == ["What do cows drink? = water", "Who? = me"]


def test_aiken_may_be_numbered_unspaced_and_in_small_letters():
    text = "1. One?\na) x\nb) y\nAnswer: b\n2. Two?\n(A) p\n(B) q\nANSWER:A\nThree?\nANSWER: owl"
    assert quiz(text) == (["Three? = owl", "One? x | *y", "Two? *p | q"], [])


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ("One?\nA. x\nB. y\n\nTwo?\nA. p\nB. q\nANSWER: A", 'Row 1: "One\\?" has no answer'),
        ("One?\nA. x\nB. y\nANSWER: C", 'Row 4: the answer "C" is not among'),
        ("One?\nA. x\nB. y\nD. z\nANSWER: A", 'Row 4: "D. z" does not have the next letter'),
        ("One?\nA. x\nB. y\nANSWER: A\nANSWER: B", "Row 5: there is an answer and no question"),
        ("One?\nANSWER: B", 'Row 1: the answer "B" names a choice'),
        ("#separator:tab\nOne?\tx\nTwo?\t\n", 'Row 3: "Two\\?" has no answer'),
        ('{"response_code": 1, "results": []}', "has no cards"),
        ('{"response_code": 0, "results": [{"question"', "The JSON is damaged"),
        ('[{"question": "One?", "correct_answer": "x"}, 3]', "Question 2: it needs"),
        ('[{"question": "One?", "correct_answer": ""}]', 'Question 1: "One\\?" has no answer'),
        ('question,correct_answer,incorrect_answers\nWhere?,"Rome, Italy","[a, b, c, d]"', "Row 2"),
    ],
)
def test_a_fault_has_its_row_and_its_cause(data, fault):
    with refused(fault):
        deck(data)


PIECES = st.sampled_from(
    [*",;\"'\n\t/|()[]{}<>&#:?. A1", "ANSWER: ", "\nB) ", "{{c1::", "<![", "<br>", "&#0;", "True"]
)


@settings(max_examples=200)
@given(
    st.sampled_from(sorted(TEXT)),
    st.integers(0, 9999),
    st.integers(0, 30),
    st.lists(PIECES).map("".join),
    st.sampled_from([None, "quiz"]),
)
def test_a_damaged_export_gives_a_deck_or_a_clear_error(name, place, cut, junk, read_as):
    at = place % len(text := TEXT[name])
    with suppress(BadInput):
        found = deck(text[:at] + junk + text[at + cut :], name, read_as=read_as)
        assert found.themes or found.challenges or found.pictures
        advice_on(found)


@pytest.mark.parametrize("top", ["", "#html:true\n", "#html:false\n", "question\tanswer\n"])
def test_entities_are_read_in_capitals(top):
    assert quiz(f"{top}WHICH&NBSP;CAF&EACUTE;?\tOURS&Nbsp;\n")[0] == ["WHICH CAFÉ? = OURS"]


@pytest.mark.parametrize(
    "top", ["", "#separator:tab\n", "Term\tDefinition\n", "#html:true\nBack\tFront\n"]
)
def test_columns_that_were_swapped_are_read_the_right_way_round(top):
    asked, _ = quiz(f"{top}dog\tWho barks?\ncat\tWho purrs?\n")
    assert asked == ["Who barks? = dog", "Who purrs? = cat"]


@pytest.mark.parametrize("top", ["\n", "#separator:tab\n", "question\tanswer\n"])
def test_one_swapped_row_gets_a_warning(top):
    _, (warning,) = quiz(f"{top}Who barks?\tdog\ncat\tWho purrs?\nWho?\tme\nWhat?\tit\n")
    assert warning.startswith('Row 3: the answer "Who purrs?" looks like the question')
