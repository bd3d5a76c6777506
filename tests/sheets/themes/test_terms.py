"""Columns of terms. Nothing is misread or left out without a word."""

import pytest

from tests.support.messages import refused
from tests.support.sheets import deck, terms, told, written


def column(*cells):
    found, warnings = told(written([["Words"], *([cell] for cell in cells)], quoting=1))
    return terms(found)["words"], warnings


@pytest.mark.parametrize(
    "cells",
    [
        ["F", "F#", "F++", "Rust"],
        ["O+", "O-", "AB+", "AB-"],
        ["25", "2.5", "-25", "25%", "$25", "2/5", "2-5"],
        ["1 1/2", "11/2", "24/7"],
    ],
)
def test_terms_that_differ_by_a_sign_are_all_kept_as_written(cells):
    assert column(*cells) == (cells, [])


def test_a_column_in_capitals_keeps_those_that_are_names():
    assert column("COBOL", "GO", "C", "C#")[0] == ["cobol", "go", "C", "C#"]


@pytest.mark.parametrize("again", ["Sea horse", "seahorse", "sea-horse", "séa  horse"])
def test_a_term_that_is_there_twice_is_named(again):
    found, (warning,) = column("sea horse", "crab", again)
    assert found == ["sea horse", "crab"]
    assert warning.endswith('in row 4, which repeats "sea horse" in row 2.')


@pytest.mark.parametrize(
    ("cell", "line", "warning"),
    [
        ("sofa / couch", "sofa, couch", None),
        ("sofa/couch, settee", "sofa, couch, settee", None),
        ("UK / Britain", "UK, Britain", None),
        ("384,400", "384400", None),
        ("1,000,000 / a million", "1000000, a million", None),
        ("20,000 Leagues", "20000 Leagues", None),
        ("2/3", "2/3", None),
        ("1/2 / half", "1/2, half", None),
        ("2,5", "2.5", 'is read as "2.5"'),
        ("I/O", "I/O", "is kept whole"),
        ("km/h", "km/h", "is kept whole"),
        ("Crosby, Stills & Nash", "Crosby Stills & Nash", "is kept whole"),
        ("Peter, Paul and Mary / PPM", "Peter Paul and Mary, PPM", "is kept whole"),
        ("Paris, Texas", "Paris, Texas", '2 ways to say one term: "Paris" or "Texas"'),
        ("Face/Off", "Face, Off", "2 ways"),
        ("1,2,3", "1, 2, 3", "3 ways"),
        ("plus / +", "plus", '"+" in row 2, which has no letter'),
    ],
)
def test_a_cell_is_split_into_ways_and_a_guess_is_told(cell, line, warning):
    found, warnings = column(cell, "bed", "rug")
    assert found == [line, "bed", "rug"]
    assert [warning in each for each in warnings] == [True] * bool(warning)


def test_terms_that_are_said_alike_are_kept_and_told():
    found, (warning,) = column("St. Ives", "St Ives")
    assert found == ["St. Ives", "St Ives"]
    assert warning.startswith('Row 3: "St Ives" is said just as "St. Ives" in row 2')


def test_numbers_that_were_split_at_their_commas_do_not_become_names():
    with refused('Row 1: is "Numbers" a title'):
        deck("Numbers\n1,000\n2,000\n3,000\n")
