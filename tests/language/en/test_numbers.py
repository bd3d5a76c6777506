"""Numbers read back from their words."""

from hypothesis import given
from hypothesis import strategies as st

from host.base.spelling import words
from host.language.en.numbers import in_figures, spelt
from host.language.en.tokens import identity


@given(st.integers(0, 999))
def test_a_spelt_number_reads_back(number):
    assert in_figures(words(spelt(number))) == [str(number)]


@given(st.integers(0, 10**15 - 1) | st.integers(0, 10**6))
def test_any_number_reads_back_from_its_words(number):
    assert identity(spelt(number)) == identity(f"{number:,}") == str(number)
