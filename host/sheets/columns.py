"""Sheets with a card on each row: find the header, and name each cell by its column."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from host.data import each_fault
from host.sheets.grid import Faults, Row, check_length, letter, quoted
from host.spelling import key

T = TypeVar("T")
Headings = Mapping[str, tuple[str, ...]]
"""Each column as the template heads it, with the other ways to head it."""
_SEARCHED = 20
_MISTYPED = 75
"""A heading this like one of ours was meant to be it."""
_NO_COMMAS = re.compile(r".*answer|picture .")
"""Columns in which a comma would part two things, so that a number must lose its own."""


class Cells(dict[str, str]):
    """One card's cells, and what is wrong with them."""

    def __init__(self, cells: Mapping[str, str]) -> None:
        super().__init__(cells)
        self.faults: list[str] = []

    def __missing__(self, column: str) -> str:
        return ""

    def needed(self, column: str) -> str:
        if not key(self[column]):
            self.faults.append(f'"{column}" needs some words.')
        return self[column]

    def number(self, column: str, usual: int, most: int) -> int:
        if not (text := self[column]):
            return usual
        with suppress(ValueError):
            if (value := float(re.sub(r",0$", "", text))) in range(1, most + 1):
                return int(value)
        self.faults.append(f'"{column}" is {quoted(text)}. Give a whole number from 1 to {most}.')
        return usual


def named(row: Row, headings: Headings) -> dict[int, str]:
    known = {key(way): name for name, ways in headings.items() for way in (name, *ways)}
    return {at: known[key(cell)] for at, cell in row.cells.items() if key(cell) in known}


def header(
    rows: list[Row], headings: Headings, fits: Callable[[set[str]], bool], sure: bool = False
) -> int | None:
    """A row with enough of the headings.

    Unless we must be sure, the top of the table will do, if it has the first of them.
    """
    tops, first = rows[:_SEARCHED], key(next(iter(headings)))
    width = max((len(row.cells) for row in tops), default=0)
    full = [at for at, row in enumerate(tops) if len(row.cells) == width]
    for at, row in enumerate(tops):
        # Under two full rows, it is one of a theme's.
        among_terms = {at - 1, at - 2} <= set(full) and tops[at - 2].number == row.number - 2
        if fits(set(named(row, headings).values())) and not among_terms:
            return at
    if sure:
        return None
    # "Chalenge" is a slip, but "Pictures" may be a theme.
    slack = " " not in next(iter(headings))
    for at in full[: 2 if width == 1 else 1]:
        if any(OSA.distance(key(cell), first) <= slack for cell in tops[at].cells.values()):
            return at
    return None


def under_titles(rows: list[Row], header_at: int, faults: Faults) -> list[Row]:
    """The header and what is below it."""
    for title in rows[:header_at]:
        text = quoted(" ".join(title.cells.values()))
        faults.passed_over(f"row {title.number}, {text}, taken for a title")
    check_length(len(rows) - header_at - 1)
    return rows[header_at:]


def body(rows: list[Row], faults: Faults) -> Iterator[Row]:
    """The rows under the header, which is the first."""
    for row in rows[1:]:
        if row.cells == rows[0].cells:
            faults.passed_over(f"row {row.number}, which repeats the header")
        else:
            yield row


def cards(
    rows: list[Row], headings: Headings, make: Callable[[Cells], T | None], faults: Faults
) -> Iterator[T]:
    """The first row is the header."""
    top, columns = rows[0], named(rows[0], headings)
    for at, cell in top.cells.items():
        if at not in columns and not process.extractOne(
            cell.lower(), list(headings), scorer=fuzz.ratio, score_cutoff=_MISTYPED
        ):
            faults.passed_over(f"the column {quoted(cell)}")
        elif at not in columns:
            faults.add(
                top.number, f"no column is called {quoted(cell)}. Use: {', '.join(headings)}."
            )
        elif at in columns and at != min(c for c in columns if columns[c] == columns[at]):
            faults.add(top.number, f"two columns are called {quoted(cell)}. Remove one.")
    unheaded = {at for row in rows for at in row.cells if at < min(top.cells)}
    for at in sorted(unheaded):
        faults.passed_over(f"column {letter(at)}, which has no heading")
    for row in body(rows, faults):
        cells = Cells({columns[at]: cell for at, cell in row.cells.items() if at in columns})
        for at in row.numeric & row.cells.keys() & columns.keys():
            if _NO_COMMAS.fullmatch(columns[at]):
                cells[columns[at]] = row.cells[at].replace(",", "")
        for at in (at for at in row.cells if at not in top.cells and at > min(top.cells)):
            cells.faults.append(
                f"column {letter(at)} has no heading. Put quotation marks round text with commas."
            )
        try:
            if not cells:
                faults.passed_over(f"row {row.number}, which has nothing in a card's columns")
            elif card := make(cells):
                yield card
        except ValidationError as error:
            cells.faults += each_fault(error)
        for fault in cells.faults:
            faults.add(row.number, fault)
