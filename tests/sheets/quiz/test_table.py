"""Quizzes with headings, as people make them."""

from collections import Counter

import pytest

from tests.support.messages import refused
from tests.support.sheets import advice_on, deck, quiz, written

OPTIONS = "Question,A,B,C,D,Answer\n"


@pytest.mark.parametrize(
    "header",
    [
        *("Question,Answer", "Q,A", "QUESTIONS:,ANSWERS:", "Front,Back", "Prompt,Correct answer"),
        *("Term,Definition", "Clue,Solution", "question_text,correctAnswer", "Animal,Answer"),
        "Friday's quiz, by Ana\nQuestion (keep it short),Right answer",
    ],
)
def test_the_usual_headings_are_read(header):
    assert quiz(f"{header}\nyoung hare,leveret\n")[0] == ["young hare = leveret"]


@pytest.mark.parametrize(
    "choices", ["A,B,C", "Option A,Option B,Option C", "Choice 1,Choice 2,Choice 3", "a),b),c)"]
)
@pytest.mark.parametrize("key", ["B", "b)", "2", "Option B", "wren", "WREN.", "B) wren"])
def test_the_right_choice_is_given_by_letter_number_or_text(choices, key):
    text = f"Question,{choices},Correct\nA bird?,cod,wren,vole,{key}\n"
    assert quiz(text) == (["A bird? cod | *wren | vole"], [])


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ("One?,w,x,y,z,3\nTwo?,2,4,6,8,2", "2 | *4 | 6 | 8"),
        ("One?,w,x,y,z,y\nTwo?,2,4,6,8,2", "*2 | 4 | 6 | 8"),
        ("One?,w,x,y,z,C\nTwo?,B,A,D,C,A", "*B | A | D | C"),
        ("One?,w,x,y,z,y\nTwo?,B,A,D,C,A", "B | *A | D | C"),
        ("Two?,C,C++,C#,,C++", "C | *C++ | C#"),
        ("Two?,5,-5,0.5,,-5", "5 | *-5 | 0.5"),
        ("Two?,x,,y,z,C", "x | *y | z"),
        ("Two?,x,y,-,n/a,B", "x | *y"),
        ("Two?,+,-,=,,B", "plus | *minus | equals"),
        ("Two?,A) x,B) y,C) z,,y", "x | *y | z"),
        ("Two?,TRUE,FALSE,,,F", "True | *False"),
        ("Two?,w,x,y,z,A and C", "*w | x | *y | z"),
        ('Two?,w,x,y,z,"z, x, w"', "*w | *x | y | *z"),
        ("Two?,card,points,one,A,B", "card | *points | one | A"),
    ],
)
def test_an_answer_is_read_as_the_sheets_others_are(rows, last):
    assert quiz(OPTIONS + rows)[0][-1] == f"Two? {last}"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (OPTIONS + "Two?,2,4,6,8,2", 'Row 2: is "2" the right choice itself, or its number'),
        (OPTIONS + "Two?,B,A,D,C,A", 'Row 2: is "A" the right choice itself, or its letter'),
        (OPTIONS + "One?,w,x,y,z,y\nTwo?,2,4,6,8,3", 'Row 3: the answer "3" is not among'),
        (OPTIONS + "One?,w,x,y,z,owl", 'Row 2: the answer "owl" is not among the choices: "w"'),
        (OPTIONS + "One?,w,x,,,C", 'Row 2: the answer "C" is not among'),
        (OPTIONS + "One?,w,x,y,z,A) x", 'Row 2: the answer "A\\) x" is not among'),
        (OPTIONS + "One?,w,x,y,z,0", 'Row 2: the answer "0" is not among'),
        (OPTIONS + "One?,w,,,,A", 'Row 2: "w" is the only choice'),
        (OPTIONS + "One?,w,x,w,z,A", 'Row 2: "w" is both a right choice and a wrong one'),
        (OPTIONS + "One?,w,x,y,z,", 'Row 2: "One\\?" has no answer'),
        (OPTIONS + ",w,x,y,z,A", "Row 2: there is an answer and no question"),
        (OPTIONS + "One?,w,x,,,A\nTwo?,,,,,B", 'Row 3: the answer "B" names a choice'),
        (OPTIONS + "One?,w,x,,,A\nOne?,w,x,,,B", "Row 3: row 2 has the same question"),
        ("Question,Answer\nIn 1066, who won?,William", "Row 2: column C has no heading"),
        ("Question,A,B\nOne?,w,x", "Row 1: no column says which choice is right"),
        ("Question,Notes\nOne?,w", "Row 1: no column holds the answers"),
        ("A,B,C,Answer\nw,x,y,A", "Row 1: no column holds the questions"),
        ("Question,Answer,Correct\nOne?,w,x", 'Row 1: "Answer" and "Correct" head the same'),
        ("Question,Answer\nWhen?,4/7/1776", 'Row 2: which is the month in "4/7/1776"'),
        ('Question,Answer\nHow far?,"3,5"', 'Row 2: is "3,5" one number or two'),
        ("Question,Answer\nWhat?,...", 'Row 2: the answer "..." cannot be said'),
    ],
)
def test_a_fault_has_its_row_and_its_cause(text, fault):
    with refused(fault):
        deck(text)


@pytest.mark.parametrize(
    ("row", "asked", "warning"),
    [
        ("Two?,u,v,w,x,y,z,F", ["Two? u | v | w | *z"], '"x", "y" in row 3, since a card has'),
        ("Two?,u,v,v,,,,A", ["Two? *u | v"], '"v" in row 3, which is there twice'),
        ("one?,p,q,,,,,A", [], "row 3, which repeats row 2"),
        ("Two?,u,v,,,,,A B", [], "row 3, which has no wrong choice"),
        ("Two?,u,v,w,x,Both A and D,,E", [], "row 3, whose choices name each other's letters"),
        ("Two?,it's,its,,,,,A", [], "row 3, whose choices cannot each be said"),
        ("Round 2: Music", [], 'row 3, "Round 2: Music", taken for a title'),
    ],
)
def test_what_does_not_fit_is_left_out_with_a_warning(row, asked, warning):
    found, (told,) = quiz(f"Question,A,B,C,D,E,F,Answer\nOne?,p,q,,,,,A\n{row}")
    assert (found[1:], warning in told) == (asked, True)


@pytest.mark.parametrize(
    ("text", "asked", "warning"),
    [
        ("Q,A\nbank,shore\nBank,lender", "bank = shore/lender", "Either will count"),
        ("Q,A\nWhen was it?,25404", "When was it? = 25404", "may be a date"),
        ("Q,A,Level\nWho?,Ana,fiendish", "Who? = Ana", 'the level "fiendish" is not used'),
        ("Q,A,Image\nWho?,Ana,a.png", "Who? = Ana", "picture is not shown"),
        ("Q#,Question,Answer\n7,Who?,Ana", "Who? = Ana", 'the column "Q#"'),
        ("Term,Question,Answer\nspring,Who?,Ana", "Who? = Ana", 'the column "Term"'),
    ],
)
def test_a_doubt_is_told(text, asked, warning):
    found, (told,) = quiz(text)
    assert (found, warning in told) == ([asked], True)


def test_other_answers_levels_and_categories_go_on_the_card():
    text = (
        "Category,Difficulty,Question,Answer,Also accept\n"
        'Places: Europe,Easy,Tulips?,the Netherlands,"Holland, Nederland"\n'
        "Volcanoes,3,What is Etna?,a volcano,\n"
    )
    assert [(card.value, card.text, card.answer) for card in deck(text).challenges] == [
        (1, "answer a question on Europe.", "the Netherlands/Holland/Nederland"),
        (3, "answer a question.", "a volcano"),
    ]


@pytest.mark.parametrize(
    "header", ["Question,Correct,Wrong 1,Wrong 2,Wrong 3", "Question,Answer,A,B,C,D"]
)
def test_a_right_choice_that_is_always_first_is_shuffled(header):
    key = ["A"] * header.endswith("D")
    table = [[f"Number {n}?", *key, "owl", "bat", "fox", "hen"] for n in range(200)]
    cards = deck(f"{header}\n{written(table)}").pictures
    places = Counter(list(card.pictures).index(*card.one.answer) for card in cards)
    assert {card.one.answer for card in cards} == {("owl",)}
    assert min(places[at] for at in range(4)) > 30
    backwards = deck(f"{header}\n{written(table[::-1])}").pictures[::-1]
    assert [list(card.pictures) for card in backwards] == [list(card.pictures) for card in cards]


@pytest.mark.parametrize(
    ("cells", "choices"),
    [
        ("No,Yes,,", "Yes | *No"),
        ("12 legs,8 legs,100 legs,1 leg", "1 leg | 8 legs | *12 legs | 100 legs"),
        ("$2.50,$10,$-1,", "$-1 | *$2.50 | $10"),
        ("All of the above,2,1,", "1 | 2 | *All of the above"),
        ("x,y,Both A and B,", "*x | y | Both A and B"),
    ],
)
def test_choices_with_an_order_of_their_own_keep_it(cells, choices):
    assert quiz(f"Q,Right,Wrong 1,Wrong 2,Wrong 3\nWhich?,{cells}")[0] == [f"Which? {choices}"]


def test_advice_names_the_question():
    found = deck("Question,Answer\nWhy ice?,because water takes up more room once it has frozen")
    (advice,) = advice_on(found)
    assert advice.startswith('The challenge "Why ice?" has an answer of 10 words')


def test_past_the_limit_it_refuses():
    with refused("more than 50,000 cards"):
        note = " ".join(f"{{{{c{n}::x}}}}" for n in range(1, 4))
        deck("#separator:tab\n" + f"{note}\t\n" * 16_667)
