"""What was not made out, or came from someone else, goes to the referee if it could decide."""

from dataclasses import replace

import pytest

from host.referee.sequences import EachOf, InOrder
from host.referee.terms import for_theme
from host.store import themes
from tests.support.attempts import items, marked, outcome, spoken


@pytest.mark.parametrize(
    ("text", "unheard", "count", "doubts", "verdict"),
    [
        ("dog, cat, cow, pig", 0, 4, (), "won"),
        ("dog, cat, cow", 0, 3, (), "lost"),
        ("dog, cat, cow", 1, 3, (), "ask"),
        ("dog, cat", 1, 2, (), "lost"),
        ("", 4, 0, (), "ask"),
        ("dog, cat, cow, chair", 0, 3, (), "lost"),
        ("dog, cat, cow, ?chair", 0, 3, (), "ask"),
        ("horse, cat, cow, horse", 0, 3, (), "lost"),
        ("?horse, cat, cow, horse", 0, 3, (), "ask"),
        ("?dog, cat, cow, pig", 0, 4, (), "won"),
        ("dog, ?cat, ?cow, pig", 0, 4, (), "won"),
        ("dog, cat, !cow, pig", 0, 3, ("cow",), "lost"),
        ("dog, !cow, cat, cow, pig", 0, 4, (), "won"),
        ("dog, cat, cow, !zzyzx", 0, 3, (), "lost"),
    ],
)
def test_terms(text, unheard, count, doubts, verdict):
    judge, attempt = for_theme(themes.theme("animals"), 4), marked(text, unheard)
    tally = judge.tally(attempt)
    assert (tally.count, tally.doubts, outcome(judge, attempt)) == (count, doubts, verdict)
    assert tally.from_others == doubts


@pytest.mark.parametrize(("aside", "verdict"), [("?then", "ask"), ("then", "lost")])
def test_an_unclear_aside_that_stands_alone_may_have_been_a_term(aside, verdict):
    terms = marked("dog, cat, cow")
    attempt = replace(terms, utterances=(*marked(aside).utterances, *terms.utterances))
    assert outcome(for_theme(themes.theme("animals"), 4), attempt) == verdict


def test_a_term_that_is_far_less_clear_than_the_rest_is_asked_about():
    tally = for_theme(themes.theme("countries"), 4).tally(marked("Peru, Spain, ?Cuba, Chad"))
    assert (tally.count, [each.lower() for each in tally.doubts]) == (3, ["cuba"])
    in_noise = marked("Peru, ?Spain, ?Cuba, Chad")
    assert for_theme(themes.theme("countries"), 4).tally(in_noise).count == 4


@pytest.mark.parametrize("answer", ["r o b e r t", "4 1 5 9 2 6"])
def test_a_spelling_or_digits_that_were_lost_in_noise(answer):
    judge, start = InOrder(items(answer)), " ".join(answer.upper().split()[:2])
    verdicts = [
        outcome(judge, marked(*each)) for each in ((start, 0), (start, 3), ("", 5), ("", 0))
    ]
    assert verdicts == ["lost", "ask", "ask", "lost"]


def test_wrong_digits_lose_only_if_they_were_clear():
    judge = InOrder(items("4 1 5 9 2 6"))
    clear, blurred = spoken("4 7 7 7 2 6"), marked("4 ?7 ?7 ?7 2 6")
    assert (outcome(judge, clear), outcome(judge, blurred)) == ("lost", "ask")


def test_an_answer_that_someone_else_called_out_does_not_win_outright():
    judge = EachOf(items("12"))
    assert [outcome(judge, marked(text)) for text in ("12", "!12", "!12 12")] == [
        "won",
        "ask",
        "won",
    ]
