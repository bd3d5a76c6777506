"""A sheet as rows of clean text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import NamedTuple

from host.base.errors import Message
from host.base.spelling import printable
from host.sheets import limits
from host.sheets.faults import Faults
from host.sheets.limits import LONGEST_CELL

_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[int, str]
    """By column, without the empty ones."""
    prose: bool = False
    """Whether it was split at commas that each have a space after them, as a sentence's do."""
    width: int = 0
    """How many cells were written, with the empty ones."""
    numeric: frozenset[int] = frozenset()
    """The columns in which a workbook holds a number, whatever commas it is shown with."""


def clean(text: str) -> str:
    return printable(unicodedata.normalize("NFC", _TERMINAL_CODE.sub("", text)))


def _cell(text: str) -> str:
    text = text.strip()
    return clean(text) if len(text) < 2 * LONGEST_CELL else "?" * (LONGEST_CELL + 1)


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def rows_of(numbered: Iterable[tuple[int, Sequence[str]]], faults: Faults) -> list[Row]:
    rows, filled, letters = list[Row](), 0, 0
    for number, texts in numbered:
        # Any number of a workbook's cells can share one text.
        if (letters := letters + len("".join(texts))) > limits.LARGEST_UNPACKED:
            raise limits.too_large("too-much-text")
        cells = {}
        for at in compress(count(), texts):
            if cell := _cell(texts[at]):
                if at >= limits.MOST_COLUMNS:
                    raise limits.too_large("too-many-columns", most=limits.MOST_COLUMNS)
                cells[at] = cell
        if len(rows) > limits.MOST_ROWS:
            raise limits.too_many_rows()
        if (filled := filled + len(cells)) > limits.MOST_CELLS:
            raise limits.too_large("too-many-cells", most=limits.MOST_CELLS)
        for at in [at for at, cell in cells.items() if len(cell) > LONGEST_CELL]:
            faults.add(number, Message("cell-too-long", letter=letter(at), most=LONGEST_CELL))
            cells[at] = cells[at][:LONGEST_CELL]
        if cells:
            rows.append(Row(number, cells, width=len(texts)))
    return rows
