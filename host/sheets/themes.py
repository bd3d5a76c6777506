"""Sheets of themes: a column each, headed with its name."""

import re

from host.referee.lexicon import Theme
from host.sheets import grid
from host.sheets.grid import Faults, Row, letter, quoted
from host.spelling import key, slug

_LONGEST = 80
_MOST_TITLES = 10


def _header(rows: list[Row], faults: Faults) -> int:
    """Under any title: the first row that is as wide as the table."""
    width = max(len(row.cells) for row in rows)
    tops = rows[:_MOST_TITLES]
    gaps = [at for at in range(1, len(tops)) if rows[at].number > rows[at - 1].number + 1]
    if width == 1:
        spaced = len(gaps) == len(tops) - 1 > 1
        if 1 in gaps and not spaced:
            faults.add(
                rows[0].number,
                f"is {quoted(*rows[0].cells.values())} a title, or the theme's name? "
                "Remove the title, or the empty row under the name.",
            )
        return 0
    widest = next((at for at, row in enumerate(tops) if len(row.cells) == width), 0)
    for at, row in enumerate(rows[:widest]):
        if len(row.cells) > 1 and not any(at < gap <= widest for gap in gaps):
            return at
    return widest


def _term(cell: str) -> list[str]:
    return [way.strip() for way in re.split(r"[,/]", cell) if key(way)]


def _theme(name: str, cells: list[tuple[int, str]], faults: Faults) -> Theme | None:
    shouted = all(cell.isupper() for _, cell in cells)
    lines, seen = [], set[str]()
    for number, cell in cells:
        ways = _term(cell.lower() if shouted else cell)
        if not ways or max(map(len, ways)) > _LONGEST:
            faults.add(number, f"{quoted(cell)} is no term. Give 1 to {_LONGEST} letters.")
        elif fresh := [way for way in ways if key(way) not in seen]:
            seen.update(map(key, fresh))
            lines.append(", ".join(fresh))
    return Theme(name=name.lower(), scope="open", terms="\n".join(lines)) if lines else None


def themes(rows: list[Row], faults: Faults) -> dict[str, Theme]:
    if sum(len(row.cells) for row in rows) > grid.MOST_TERMS:
        raise grid.too_large(f"more than {grid.MOST_TERMS:,} terms")
    top, *body = rows[(start := _header(rows, faults)) :]
    for title in rows[:start]:
        faults.passed_over(f"row {title.number}, taken for a title")
    columns: dict[int, list[tuple[int, str]]] = {at: [] for at in top.cells}
    for row in (row for row in body if row.cells != top.cells):
        for at, cell in row.cells.items():
            columns.setdefault(at, []).append((row.number, cell))
    found: dict[str, Theme] = {}
    for at, cells in columns.items():
        name = top.cells.get(at, "")
        if not name:
            number, cell = cells[0]
            faults.add(
                number, f"{quoted(cell)} is in column {letter(at)}, which has no name on top."
            )
        elif not key(name) or len(name) > _LONGEST:
            faults.add(top.number, f"{quoted(name)} is no name. Give 1 to {_LONGEST} letters.")
        elif slug(name) in found:
            faults.add(top.number, f"two themes are called {quoted(name)}. Rename one.")
        elif not cells:
            faults.add(top.number, f"{quoted(name)} has no terms under it.")
        elif theme := _theme(name, cells, faults):
            found[slug(name)] = theme
    return found
