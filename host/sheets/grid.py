"""A sheet as rows of clean text, and the faults that are found in it."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from host.errors import BadInput
from host.spelling import printable

LARGEST_FILE, LARGEST_UNPACKED = 20_000_000, 100_000_000
MOST_CARDS, MOST_TERMS, MOST_COLUMNS, LONGEST_CELL = 50_000, 200_000, 1000, 1000
MOST_ROWS = MOST_CARDS + 100
_FAULTS_SHOWN = 200
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[int, str]
    """By column, without the empty ones."""
    prose: bool = False
    """Whether it was split at commas that each have a space after them, as a sentence's do."""


@dataclass
class Faults:
    found: list[str] = field(default_factory=list)
    sheet: str = ""

    def add(self, row: int, cause: str) -> None:
        self.found.append(f"{f'Sheet {self.sheet}, row' if self.sheet else 'Row'} {row}: {cause}")

    def passed_over(self, what: str) -> None:
        """No fault, but not to be dropped without a word."""
        print(printable(f"Not used: {what}."), file=sys.stderr)

    def refuse(self, file: str) -> None:
        if self.found:
            more = len(self.found) - _FAULTS_SHOWN
            lines = [f"Cannot use {file}. Mend what is listed, and try again."]
            lines += [*self.found[:_FAULTS_SHOWN], *([f"And {more} more."] * (more > 0))]
            raise BadInput("\n".join(map(printable, lines)))


def too_large(what: str) -> BadInput:
    return BadInput(f"The file has {what}, which is past the limit. Split it into smaller decks.")


def clean(text: str) -> str:
    return printable(unicodedata.normalize("NFC", _TERMINAL_CODE.sub("", text)))


def _cell(text: str) -> str:
    return clean(text) if len(text) < 2 * LONGEST_CELL else "?" * (LONGEST_CELL + 1)


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(text: str) -> str:
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def rows_of(numbered: Iterable[tuple[int, Sequence[str]]], faults: Faults) -> list[Row]:
    rows, count, letters = list[Row](), 0, 0
    for number, texts in numbered:
        # Any number of a workbook's cells can share one text.
        if (letters := letters + sum(map(len, texts))) > LARGEST_UNPACKED:
            raise too_large("too much text in it")
        cells = {at: cell for at, text in enumerate(texts) if text and (cell := _cell(text))}
        count += len(cells)
        if max(cells, default=0) >= MOST_COLUMNS:
            raise too_large(f"more than {MOST_COLUMNS:,} columns")
        if len(rows) > MOST_ROWS or count > 20 * MOST_CARDS:
            raise too_large(f"more than {MOST_CARDS:,} rows or {20 * MOST_CARDS:,} cells")
        for at in [at for at, cell in cells.items() if len(cell) > LONGEST_CELL]:
            faults.add(number, f"column {letter(at)} has more than {LONGEST_CELL:,} characters.")
            cells[at] = cells[at][:LONGEST_CELL]
        if cells:
            rows.append(Row(number, cells))
    return rows
