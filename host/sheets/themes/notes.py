"""Tell a sheet or a column of notes from a theme."""

from host.language.en.sheets import headings
from host.sheets.grid import Row
from host.sheets.themes import terms

_LEAST_TERMS = 3  # For a list called "Notes" to be one of do, re and mi.
_LONGEST_TERM = 2  # Words in each term of such a list.
_SHORTEST_SENTENCE = 4  # Words.
_FEW_LINES = 8  # Sentences with no full stop. More are likelier to be a list of titles.


def _is_music(name: str, cells: list[str]) -> bool:
    short = all(len(cell.split()) <= _LONGEST_TERM for cell in cells)
    return headings.may_be_musical_notes(name) and len(cells) >= _LEAST_TERMS and short


def is_column(name: str, cells: list[str]) -> bool:
    return headings.is_notes_column(name) and not _is_music(name, cells)


def is_sheet(title: str, rows: list[Row]) -> bool:
    """By its name, by its first line, or because it is written in sentences."""
    if not rows:
        return False
    cells = [cell for row in rows for cell in row.cells.values()]
    if headings.is_notes_sheet(title) or (
        len(rows[0].cells) == 1 and headings.is_notes_sheet(cells[0])
    ):
        return not _is_music(cells[0], cells[1:])
    long = [cell for cell in cells if len(cell.split()) >= _SHORTEST_SENTENCE]
    sentences = sum(cell[-1] in ".!?:" or len(cell) > terms.LONGEST for cell in long)
    return 2 * sentences >= len(cells) or len(long) == len(cells) <= _FEW_LINES
