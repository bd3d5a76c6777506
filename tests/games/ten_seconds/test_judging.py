"""The judges of the deck's own cards."""

from hypothesis import given
from hypothesis import strategies as st

from host.referee.repeats import Repeats
from host.referee.sequences import Counting, EachOf, InOrder
from host.referee.terms import for_theme
from host.store import themes
from tests.support.attempts import items, typed


def test_a_term_that_is_cut_short_goes_to_the_referee():
    cakes = for_theme(themes.bundled()["cakes-and-puddings"], 2)
    assert cakes.tally(typed("trifle, wedding")).doubts == ("wedding",)


@given(st.text(max_size=40))
def test_no_text_upsets_a_judge(text):
    judges = [InOrder(items("1 2")), InOrder(items("A B")), EachOf(items("cold")), Counting(5)]
    for judge in [*judges, Repeats("red jelly", 3), for_theme(themes.bundled()["months"], 8)]:
        assert 0 <= judge.tally(typed(text)).count <= 8
