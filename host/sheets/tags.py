"""Columns that only sort a list's rows into a few classes, as "noun" and "verb" do."""

from collections import Counter

from host.language.en.sheets.headings import is_notes_column
from host.language.en.sheets.quiz_words import is_none, names_a_word_class
from host.sheets.grid import Row

_FEWEST_CELLS = 3


def _cells(rows: list[Row], column: int) -> list[str]:
    cells = (row.cells.get(column, "").casefold() for row in rows)
    return [cell for cell in cells if any(map(str.isalnum, cell)) and not is_none(cell)]


def _repeats(cells: list[str]) -> bool:
    counts = Counter(cells)
    repeated = sum(count for count in counts.values() if count > 1)
    is_few = 3 * len(counts) <= 2 * len(cells)
    return len(cells) >= _FEWEST_CELLS and is_few and 2 * repeated > len(cells)


def filled(rows: list[Row]) -> list[int]:
    """The columns that most rows fill."""
    counts = Counter(at for row in rows for at in row.cells)
    return sorted(at for at, count in counts.items() if 2 * count > len(rows))


def has_word_classes(rows: list[Row], column: int) -> bool:
    """Under a top cell that is one too, or that others repeat. "Parts of speech" is a theme."""
    cells = _cells(rows, column)
    is_mostly = 2 * sum(map(names_a_word_class, cells)) > len(cells)
    return is_mostly and (names_a_word_class(cells[0]) or len(set(cells)) < len(cells))


def columns(rows: list[Row]) -> list[int]:
    """None unless two other columns are left. The first row may be a header."""
    found, full = [], filled(rows)
    for at in full:
        cells = _cells(rows, at)
        if 2 * len(cells) <= len(rows) or is_notes_column(rows[0].cells.get(at, "")):
            continue
        if _repeats(cells) or _repeats(cells[1:]) or has_word_classes(rows, at):
            found.append(at)
    return found if len(full) - len(found) >= 2 else []
