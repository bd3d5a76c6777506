"""Columns that only number the rows."""

import pytest

from tests.support.sheets import CLEAN, book, deck, rows, terms, told, written


def numbered(table, heading, numbers):
    top, *body = table
    return [[*heading, *top], *([n, *row] for n, row in zip(numbers, body, strict=False))]


NUMBERINGS = {
    "pandas": lambda table: written(numbered(table, [""], range(99))),
    "pandas, sorted": lambda table: written(numbered(table, [""], range(99, 0, -7))),
    "pandas, saved twice": lambda table: written(
        numbered(numbered(table, ["Unnamed: 0"], range(99)), [""], range(99))
    ),
    "pandas, xlsx": lambda table: book(cards=numbered(table, [None], range(99))),
    "R write.csv": lambda table: written(numbered(table, [""], range(1, 99)), quoting=1),
    "R write.table": lambda table: written(numbered(table, [], range(1, 99)), delimiter="\t"),
    "from 101": lambda table: written(numbered(table, ["No."], range(101, 199))),
    "with stops": lambda table: written(numbered(table, ["#"], (f"{n}." for n in range(5, 99)))),
    "the header too": lambda table: written([n, *row] for n, row in enumerate(table, 1)),
}


@pytest.mark.parametrize("way", NUMBERINGS)
@pytest.mark.parametrize("kind", CLEAN)
def test_row_numbers_are_passed_over(kind, way):
    table = rows(CLEAN[kind])
    table += table[1:] * (kind == "pictures")
    found, warnings = told(NUMBERINGS[way](table))
    assert found == deck(written(table))
    assert warnings[0] == "Not used: column A, which numbers the rows."


def test_numbers_that_are_terms_or_fields_stay():
    assert terms(deck("Dice,Pets\n1,cat\n2,dog\n"))["dice"] == ["1", "2"]
    cards = deck("spaces,challenge\n,Hop\n3,Sing\n4,Jump\n").challenges
    assert [card.value for card in cards] == [2, 3, 4]
