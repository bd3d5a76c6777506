"""A sheet as rows of clean text, and the faults that are found in it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from typing import NamedTuple

from host.errors import BadInput
from host.spelling import printable

LARGEST_FILE = 20_000_000  # Bytes. These limits keep a check within seconds, on a small machine.
LARGEST_UNPACKED = 100_000_000  # Bytes in a workbook's parts, and characters in a sheet.
MOST_CARDS = 50_000  # In a deck, and rows under a sheet's header.
MOST_ROWS = MOST_CARDS + 100  # Read before the header is known, so with room for titles.
MOST_TERMS = 200_000  # In a deck.
MOST_CELLS = 1_000_000  # In a sheet: enough for the most Four Pictures cards.
MOST_COLUMNS = 1000  # In a sheet.
LONGEST_CELL = 1000  # Characters.
_FAULTS_SHOWN = 200  # Lines, of faults and of warnings. No one reads more.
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


@dataclass
class Faults:
    found: list[str] = field(default_factory=list)
    """What stops the file from being used."""
    warnings: list[str] = field(default_factory=list)
    """What was left out of the deck, or may have been misread."""
    sheet: str = ""

    def _at(self, row: int) -> str:
        return f"Sheet {self.sheet}, row {row}" if self.sheet else f"Row {row}"

    def add(self, row: int, cause: str) -> None:
        self.found.append(f"{self._at(row)}: {cause}")

    def warn(self, row: int, doubt: str) -> None:
        self.warnings.append(printable(f"{self._at(row)}: {doubt}"))

    def passed_over(self, what: str) -> None:
        """No fault, but not to be dropped without a word."""
        where = f" in sheet {self.sheet}" if self.sheet else ""
        self.warnings.append(printable(f"Not used{where}: {what}."))

    def extend(self, other: "Faults") -> None:
        self.found += other.found
        self.warnings += other.warnings

    def refusal(self, cause: str) -> BadInput:
        """The warnings come last. One of them may explain a fault."""
        lines = [cause]
        for told in (self.found, self.warnings):
            more = len(told) - _FAULTS_SHOWN
            lines += [*told[:_FAULTS_SHOWN], *([f"And {more} more."] * (more > 0))]
        return BadInput("\n".join(map(printable, lines)))


def too_large(what: str) -> BadInput:
    return BadInput(f"The file has {what}, which is past the limit. Split it into smaller decks.")


def check_length(rows_under_header: int) -> None:
    if rows_under_header > MOST_CARDS:
        raise too_large(f"more than {MOST_CARDS:,} rows")


def clean(text: str) -> str:
    return printable(unicodedata.normalize("NFC", _TERMINAL_CODE.sub("", text)))


def _cell(text: str) -> str:
    text = text.strip()
    return clean(text) if len(text) < 2 * LONGEST_CELL else "?" * (LONGEST_CELL + 1)


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(text: str) -> str:
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def rows_of(numbered: Iterable[tuple[int, Sequence[str]]], faults: Faults) -> list[Row]:
    rows, filled, letters = list[Row](), 0, 0
    for number, texts in numbered:
        # Any number of a workbook's cells can share one text.
        if (letters := letters + len("".join(texts))) > LARGEST_UNPACKED:
            raise too_large("too much text in it")
        cells = {}
        for at in compress(count(), texts):
            if cell := _cell(texts[at]):
                if at >= MOST_COLUMNS:
                    raise too_large(f"more than {MOST_COLUMNS:,} columns")
                cells[at] = cell
        if len(rows) > MOST_ROWS:
            raise too_large(f"more than {MOST_CARDS:,} rows")
        if (filled := filled + len(cells)) > MOST_CELLS:
            raise too_large(f"more than {MOST_CELLS:,} cells in a sheet")
        for at in [at for at, cell in cells.items() if len(cell) > LONGEST_CELL]:
            faults.add(number, f"column {letter(at)} has more than {LONGEST_CELL:,} characters.")
            cells[at] = cells[at][:LONGEST_CELL]
        if cells:
            rows.append(Row(number, cells, width=len(texts)))
    return rows
