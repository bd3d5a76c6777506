"""Leave out the columns that only number a sheet's rows, as people, pandas and R write them."""

import re
from itertools import pairwise

from host.base.errors import Message
from host.language.en.sheets import headings
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row, letter

_NUMBER = re.compile(r"#?([0-9]{1,9})(?:\.0|[.)])?")
_MOST_COLUMNS = 5  # A table that is read and saved again gains one each time.


def removed(rows: list[Row], faults: Faults) -> list[Row]:
    for _ in range(_MOST_COLUMNS):
        if not rows or not (rest := _without_first_column(rows, faults)):
            break
        rows = rest
    return rows


def _without_first_column(rows: list[Row], faults: Faults) -> list[Row] | None:
    column, numbers = min(rows[-1].cells), []
    for row in reversed(rows):
        if not (number := _NUMBER.fullmatch(row.cells.get(column, ""))) or min(row.cells) < column:
            break
        numbers.append(int(number[1]))
    first = len(rows) - len(numbers)
    if not any(len(row.cells) > 1 for row in rows[first:]):
        return None
    counts = len(numbers) > 1 and all(a == b + 1 for a, b in pairwise(numbers))
    if first and counts and _lacks_a_heading(rows[first - 1], rows[first:]):
        top = rows[first - 1]
        top = top._replace(cells={at + 1: cell for at, cell in top.cells.items()})
        rows = [*rows[: first - 1], top, *rows[first:]]
    elif not (_is_heading(rows[:first], column, counts) if first else counts):
        return None
    faults.unused(Message("unused-row-numbers", letter=letter(column)))
    rest = []
    for at, row in enumerate(rows):
        if at < first - 1 and column in row.cells:
            faults.unused(Message("unused-title", row=row.number, text=quoted(row.cells[column])))
        if cells := {place: cell for place, cell in row.cells.items() if place != column}:
            rest.append(row._replace(cells=cells, width=0))
    return rest


def _lacks_a_heading(top: Row, body: list[Row]) -> bool:
    """R's write.table leaves out the first heading, so the others stand a column too far left."""
    if 0 not in top.cells or any(row.width != top.width + 1 or 0 not in row.cells for row in body):
        return False
    # "Numbers", over 1,000 and 2,000 with no quotation marks round them.
    return top.width > 1 or not all(row.cells.get(1, "").isdigit() for row in body)


def _is_heading(above: list[Row], column: int, counts: bool) -> bool:
    """Whether the last of these rows is a header, with no name of a theme or field there."""
    *titles, top = above
    heading = top.cells.get(column, "")
    width = len(top.cells.keys() | {column})
    if min(top.cells) < column or any(len(title.cells) >= width for title in titles):
        return False
    # Under no heading the numbers need not count up: a sorted or filtered table keeps its old ones.
    return headings.is_placeholder(heading) or (counts and headings.may_number_rows(heading))
