"""Answers in order, in any order, and counted aloud."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.language.en import reading
from host.referee.sequences import Counting, EachOf, InOrder
from tests.support.attempts import items, outcome, spoken, typed
from tests.support.strategies import ODD_TEXT


@pytest.mark.parametrize(
    ("answer", "attempt", "result"),
    [
        ("4 4 7", spoken("double four, seven"), "won"),
        ("9 4 1 7", spoken("9417"), "won"),
        ("9 4 1 7", spoken("Nine, for, one, seven."), "won"),
        ("9 4 1 7", spoken("7, 1, 4, 9"), "lost"),
        ("9 4 1 7", spoken("9, 4, 7"), "ask"),
        ("9 4 1 7", typed("9 4 7"), "lost"),
        ("9 4 1 7", spoken(("9 5 1 7", 0.6), ("9 4 1 7", 0.4)), "won"),
        ("9 4 1 7", spoken(""), "lost"),
        ("22 21 20 19", spoken("twenty two twenty-one, twenty, uh, nineteen"), "won"),
        ("22 21 20 19", spoken("22212019"), "won"),
        ("40 80 160", spoken("forty eighty a hundred and sixty"), "won"),
        ("3 6 9 12", spoken("3 6 9 11 9 12"), "won"),
        ("3 6 9 12", spoken("3 4 5 6 7 8 9 10 11 12"), "ask"),
        ("F R O G", spoken("F-R-O-G"), "won"),
        ("F R O G", spoken("eff are oh gee"), "won"),
        ("F R O G", spoken("Frog."), "ask"),
        ("F R O G", typed("f r o o g"), "ask"),
        ("F R O G", typed("f r u g"), "lost"),
        ("B A L L", spoken("B, A, double L"), "won"),
        ("June May April", typed("june july may april"), "ask"),
    ],
)
def test_sequences(answer, attempt, result):
    assert outcome(InOrder(items(answer)), attempt) == result


@pytest.mark.parametrize(
    ("answer", "attempt", "result"),
    [
        ("16 52", spoken("fifty-two and sixteen"), "won"),
        ("16 52", spoken("16, 53"), "lost"),
        ("16 52", spoken("60, 52"), "ask"),
        ("7", typed("27"), "lost"),
        ("4 3", typed("34"), "lost"),
        ("7", typed("1 2 3 4 5 6 7 8"), "ask"),
        ("cold/chilly small", typed("chilly and small"), "won"),
        ("cold/chilly small", typed("icy, small"), "ask"),
        ("cold/chilly small", typed("small"), "lost"),
        ("cold/chilly small", typed("small, cold"), "ask"),
    ],
)
def test_answers_in_any_order(answer, attempt, result):
    assert outcome(EachOf(items(answer)), attempt) == result


@pytest.mark.parametrize(
    ("attempt", "result"),
    [
        (spoken("1 2 3 4 5 6 7 8"), "won"),
        (spoken("one, two, two, four, five, come on, seven, eight!"), "won"),
        (spoken("12345678"), "won"),
        (spoken("eight"), "ask"),
        (spoken("one two three four five six seven"), "ask"),
        (spoken("one two three"), "lost"),
        (spoken("1-0."), "ask"),
        (spoken("1"), "ask"),
        (spoken("one, too"), "ask"),
        (spoken("one, three"), "ask"),
        (spoken(("", 0.6), ("1", 0.4)), "ask"),
        (typed("one two"), "lost"),
    ],
)
def test_counting_aloud(attempt, result):
    assert outcome(Counting(8), attempt) == result


def test_a_wrong_number_loses_unless_it_may_have_been_misheard():
    judge = EachOf([["384403"]])
    assert outcome(judge, typed("403 384")) == "lost"
    assert outcome(judge, spoken("403 384")) == "lost"
    assert outcome(judge, spoken("384,413")) == "ask"
    assert outcome(EachOf([["50%"]]), typed("a half")) == "ask"
    assert outcome(EachOf([["one half"]]), typed("two quarters")) == "ask"


@pytest.mark.parametrize(
    ("stored", "said"),
    [("one half", "1/2"), ("3 one half", "three and a half"), ("five over twelve", "5/12")],
)
def test_fractions_as_an_earlier_version_stored_them_still_win(stored, said):
    assert outcome(EachOf([[stored]]), typed(said)) == "won"


@given(st.integers(0, 10**7), st.sampled_from(["{}", "-{}", "{}%", "${}.05", "{}.5", "{} kg"]))
def test_what_the_host_says_wins_and_the_next_number_does_not(number, form):
    judge = EachOf([[form.format(number)]])
    assert judge.tally(typed(reading.spoken(form.format(number)))).won
    assert not judge.tally(typed(reading.spoken(form.format(number + 1)))).won


@given(ODD_TEXT)
def test_any_answer_wins_when_it_is_typed_as_written(text):
    assert EachOf([[f"size {text}"]]).tally(typed(f"size {text}")).won


@pytest.mark.parametrize("huge", ["8" * 5000, "8." + "8" * 900, "8," * 400 + "8", "million " * 99])
def test_a_huge_number_upsets_nothing(huge):
    assert outcome(EachOf([[huge]]), typed(huge)) == "won"
    assert outcome(EachOf([["2.5"]]), typed(huge)) != "won"
