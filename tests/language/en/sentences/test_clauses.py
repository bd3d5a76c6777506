"""Words, clauses and questions, with punctuation and without."""

import pytest

from host.language.en.sentences.clauses import sentence
from host.language.en.sentences.numerals import numerals


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("yes thats right", "yes|thats right"),
        ("no idea", "no idea"),
        ("not because of that", "not because of that"),
        ("she wobbled but yes", "she wobbled|but yes"),
        ("all but the owl", "all but the owl"),
        ("I think so", "i think so"),
        ("Nooo! Too hard", "no|too hard"),
        ("yesss, gooood", "yes|good"),
        ("it's 3.5 - honest", "its 3 5|honest"),
    ],
)
def test_clauses(text, clauses):
    assert "|".join(" ".join(w.key for w in each) for each in sentence(text).clauses) == clauses


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("um is it the owl", True),
        ("what's a bonus", True),
        ("how about five?", False),
        ("do it", False),
    ],
)
def test_questions(text, asks):
    assert bool(sentence(text).questions) == asks


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("just one", [1]),
        ("this one, the big one, no one", []),
        ("one more go", []),
        ("twenty five or 3", [25, 3]),
        ("ten's plenty", [10]),
    ],
)
def test_numbers(text, values):
    assert [value for *_, value in numerals(sentence(text))] == values
