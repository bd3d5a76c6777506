"""Sheets of themes: a column each, headed with its name."""

import re

from host.language.en.cells import unparted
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
    sentence = rows[0].prose and not any(row.prose for row in tops[1:3]) and len(rows) > 2
    wide = [at for at, row in enumerate(rows) if len(row.cells) > 1 and (at or not sentence)] or [0]
    widest = next((at for at in wide if at < len(tops) and len(rows[at].cells) == width), wide[0])
    block = max((gap for gap in gaps if gap <= widest), default=0)
    header = next(at for at in wide if at >= block)
    if header - block >= len(wide) or header >= _MOST_TITLES:
        # Those are no titles, but terms above a stray cell.
        return block
    if header > block and _may_be_terms(rows[header], rows[header - 1]):
        faults.add(
            rows[header - 1].number,
            f"is {quoted(*list(rows[header - 1].cells.values())[:1])} a title, or a theme's name? "
            "Put an empty row under a title. Otherwise, name each column, and put slashes "
            "between the ways to say a term.",
        )
    return header


def _may_be_terms(row: Row, above: Row) -> bool:
    small, small_above = (" ".join(each.cells.values()).islower() for each in (row, above))
    return (row.prose and len(row.cells) == 2) or (small and not small_above)


def _unnumbered(rows: list[Row], faults: Faults) -> list[Row]:
    """Without a first column that only counts the rows."""
    column = min(min(row.cells) for row in rows)
    marks = [row.cells.get(column, "").rstrip(".)") for row in rows]
    first = marks.index("1") if "1" in marks else 0
    counts = marks[first:] == [str(n + 1) for n in range(len(rows) - first)]
    if not (first and counts and key(marks[first - 1]) in ("", "no", "nr")):
        return rows
    faults.passed_over(f"column {letter(column)}, which numbers the rows")
    rest = ({at: cell for at, cell in row.cells.items() if at != column} for row in rows)
    return [
        row._replace(cells=cells) for row, cells in zip(rows, rest, strict=True) if cells
    ] or rows


def _term(cell: str) -> list[str]:
    return [way.strip() for way in re.split(r"[,/]", unparted(cell)) if key(way)]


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
    rows = _unnumbered(rows, faults)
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
