"""Tell a sheet or a column of notes from a theme."""

import re

from host.sheets import terms
from host.sheets.grid import Row
from host.spelling import words

_SHEET_NAME = re.compile(
    r"(?:(?:my|our|game|deck|general|teachers?|parents?|host) )?"
    r"(?:notes?|instructions?|read ?me|about|help|info|information|guide|rules|comments|credits"
    r"|change ?log|to ?do|start here|how to (?:use|play|fill))"
    r"(?: (?:\d+|first|in|(?:for|to|on|this|and) .*))?"
)
_COLUMN_NAME = re.compile(r"notes?|comments?|remarks?|instructions?")
_MUSIC = re.compile(r"(?:music |musical )?notes")
_LEAST_TERMS = 3  # For a list called "Notes" to be one of do, re and mi.
_LONGEST_TERM = 2  # Words in each term of such a list.
_SHORTEST_SENTENCE = 4  # Words.
_FEW_LINES = 8  # Sentences with no full stop. More are likelier to be a list of titles.


def _is_named(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(" ".join(words(name))))


def _is_music(name: str, cells: list[str]) -> bool:
    short = all(len(cell.split()) <= _LONGEST_TERM for cell in cells)
    return _is_named(_MUSIC, name) and len(cells) >= _LEAST_TERMS and short


def is_column(name: str, cells: list[str]) -> bool:
    return _is_named(_COLUMN_NAME, name) and not _is_music(name, cells)


def is_sheet(title: str, rows: list[Row]) -> bool:
    """By its name, by its first line, or because it is written in sentences."""
    if not rows:
        return False
    cells = [cell for row in rows for cell in row.cells.values()]
    if _is_named(_SHEET_NAME, title) or (
        len(rows[0].cells) == 1 and _is_named(_SHEET_NAME, cells[0])
    ):
        return not _is_music(cells[0], cells[1:])
    long = [cell for cell in cells if len(cell.split()) >= _SHORTEST_SENTENCE]
    sentences = sum(cell[-1] in ".!?:" or len(cell) > terms.LONGEST for cell in long)
    return 2 * sentences >= len(cells) or len(long) == len(cells) <= _FEW_LINES
