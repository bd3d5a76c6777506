"""A phrase that must be repeated."""

import pytest

from host.referee.repeats import Repeats
from tests.support.attempts import outcome, spoken, typed


@pytest.mark.parametrize(
    ("attempt", "result"),
    [
        (typed("wobbly walrus " * 6), "won"),
        (typed("wobbly walrus " * 5), "lost"),
        (spoken("Wobbly wall russ, wobly walrus. " * 3), "won"),
        (spoken("wobbly walrus " * 30, speech=1.5), "ask"),
        (spoken("Wobbly walrus.", speech=6), "ask"),
        (spoken("Wobbly walrus.", speech=1), "lost"),
    ],
)
def test_a_repeated_phrase_is_held_to_the_time_that_it_took(attempt, result):
    assert outcome(Repeats("wobbly walrus", 6), attempt) == result


@pytest.mark.parametrize(
    ("phrase", "attempt"),
    [
        ("jolly blue jelly", typed("jolly jelly " * 4)),
        ("jolly blue jelly", spoken("jolly jelly " * 4)),
        ("fresh fried flies for Friday", typed("flesh flied fries for fly day " * 4)),
    ],
)
def test_a_phrase_with_a_word_missing_or_typed_wrongly_goes_to_the_referee(phrase, attempt):
    assert outcome(Repeats(phrase, 4), attempt) == "ask"


@pytest.mark.parametrize("said", ["Doctor Dee's two ducks", "Dr. Dee's 2 ducks"])
def test_a_repeated_phrase_counts_as_written_or_as_said(said):
    judge = Repeats("Dr Dee's 2 ducks", 3)
    assert [outcome(judge, typed(f"{said}, " * times)) for times in (3, 2)] == ["won", "lost"]
