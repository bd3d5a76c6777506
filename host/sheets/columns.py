"""Sheets with a card on each row: find the header, and name each cell by its column."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from host.base.data import each_fault
from host.base.errors import Message
from host.base.spelling import key
from host.sheets import limits
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row, letter

T = TypeVar("T")
Headings = Mapping[str, tuple[str, ...]]
"""By each column's id, the ways to head it. The first is the template's."""

_ROWS_SEARCHED = 20  # For the header: more than anyone fills with titles.
_MISTYPED = 75  # Similarity, of 100. A heading this like one of ours was meant to be it.


class Cells(dict[str, str]):
    """One card's cells by their columns' ids, and what is wrong with them."""

    def __init__(self, cells: Mapping[str, str], headings: Headings) -> None:
        super().__init__(cells)
        self._headings = headings
        self.faults: list[Message] = []

    def __missing__(self, column: str) -> str:
        return ""

    def heading(self, column: str) -> str:
        return self._headings[column][0]

    def fault(self, id_: str, /, **facts: object) -> None:
        self.faults.append(Message(id_, **facts))

    def fault_in(self, column: str, id_: str, /, **facts: object) -> None:
        """The message is also given the `column`'s heading, and its `cell` in quotation marks."""
        self.fault(id_, column=self.heading(column), cell=quoted(self[column]), **facts)

    def needed(self, column: str) -> str:
        if not key(self[column]):
            self.fault_in(column, "cell-needs-words")
        return self[column]

    def number(self, column: str, default: int, most: int) -> int:
        if not (text := self[column]):
            return default
        with suppress(ValueError):
            if (value := float(re.sub(r",0$", "", text))) in range(1, most + 1):
                return int(value)
        self.fault_in(column, "cell-needs-whole-number", most=most)
        return default


@dataclass(frozen=True)
class SheetLayout(Generic[T]):
    """The columns of one kind of card."""

    headings: Callable[[], Headings]
    """Called only when a sheet is read. The first column is the one that no sheet can lack."""
    is_header: Callable[[Set[str]], bool]
    """Whether a row that heads these columns is surely the header."""
    card: Callable[[Cells], T | None]
    """None if it has added a fault to the cells. The card's id is replaced afterwards."""
    comma_free: Set[str] = frozenset()
    """Columns in which a comma would part two things, so that a number must lose its own."""


def _column_ids(row: Row, headings: Headings) -> dict[int, str]:
    known = {key(way): id_ for id_, ways in headings.items() for way in ways}
    return {at: known[key(cell)] for at, cell in row.cells.items() if key(cell) in known}


def header(rows: list[Row], layout: SheetLayout[Any], *, sure: bool = False) -> int | None:
    """A row with enough of the headings.

    Unless we must be sure, the top of the table will do, if it has the first of them.
    """
    tops, headings = rows[:_ROWS_SEARCHED], layout.headings()
    width = max((len(row.cells) for row in tops), default=0)
    full = [at for at, row in enumerate(tops) if len(row.cells) == width]
    for at, row in enumerate(tops):
        # Under two full rows, it is one of a theme's.
        among_terms = {at - 1, at - 2} <= set(full) and tops[at - 2].number == row.number - 2
        if layout.is_header(set(_column_ids(row, headings).values())) and not among_terms:
            return at
    if sure:
        return None
    first = next(iter(headings.values()))[0]
    # A letter from a heading of one word is a slip. A letter from "item A" is a theme, "Items".
    edits = int(" " not in first)
    for at in full[: 2 if width == 1 else 1]:
        if any(OSA.distance(key(cell), key(first)) <= edits for cell in tops[at].cells.values()):
            return at
    return None


def without_titles(rows: list[Row], start: int, faults: Faults) -> list[Row]:
    for title in rows[:start]:
        text = quoted(" ".join(title.cells.values()))
        faults.unused(Message("unused-title", row=title.number, text=text))
    return rows[start:]


def under_titles(rows: list[Row], header_at: int, faults: Faults) -> list[Row]:
    """The header and what is below it."""
    if len(rows) - header_at - 1 > limits.MOST_CARDS:
        raise limits.too_many_rows()
    return without_titles(rows, header_at, faults)


def body(rows: list[Row], faults: Faults) -> Iterator[Row]:
    """The rows under the header, which is the first."""
    for row in rows[1:]:
        if row.cells == rows[0].cells:
            faults.unused(Message("unused-repeated-header", row=row.number))
        else:
            yield row


def _check_header(rows: list[Row], ids: dict[int, str], headings: Headings, faults: Faults) -> None:
    top, known = rows[0], [ways[0] for ways in headings.values()]
    for at, cell in top.cells.items():
        name = quoted(cell)
        if at in ids:
            if at != min(other for other in ids if ids[other] == ids[at]):
                faults.add(top.number, Message("column-twice", name=name))
        elif process.extractOne(cell.lower(), known, scorer=fuzz.ratio, score_cutoff=_MISTYPED):
            faults.add(top.number, Message("column-unknown", name=name, known=known))
        else:
            faults.unused(Message("unused-column", name=name))
    for at in sorted({at for row in rows for at in row.cells if at < min(top.cells)}):
        faults.unused(Message("unused-unheaded-column", letter=letter(at)))


def cards(rows: list[Row], layout: SheetLayout[T], faults: Faults) -> Iterator[T]:
    """The first row is the header."""
    top, headings = rows[0], layout.headings()
    ids = _column_ids(top, headings)
    _check_header(rows, ids, headings, faults)
    for row in body(rows, faults):
        cells = Cells({ids[at]: cell for at, cell in row.cells.items() if at in ids}, headings)
        for at in row.numeric & row.cells.keys() & ids.keys():
            if ids[at] in layout.comma_free:
                cells[ids[at]] = row.cells[at].replace(",", "")
        for at in (at for at in row.cells if at not in top.cells and at > min(top.cells)):
            cells.fault("column-unheaded", letter=letter(at))
        faults_of_card = []
        try:
            if not cells:
                faults.unused(Message("unused-row", row=row.number))
            elif card := layout.card(cells):
                yield card
        except ValidationError as error:
            faults_of_card = each_fault(error)
        for fault in (*cells.faults, *faults_of_card):
            faults.add(row.number, fault)
