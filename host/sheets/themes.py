"""Sheets of themes: a column each, headed with its name."""

from host.referee.lexicon import Theme
from host.sheets import columns, grid, notes, terms
from host.sheets.grid import Faults, Row, letter, quoted
from host.spelling import key, slug

_MOST_TITLES = 10  # Rows above the header.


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
    figures = not any(c.isalpha() for cell in row.cells.values() for c in cell)
    return figures or (row.prose and len(row.cells) == 2) or (small and not small_above)


def themes(rows: list[Row], faults: Faults) -> dict[str, Theme]:
    rows = columns.under_titles(rows, _header(rows, faults), faults)
    top = rows[0]
    by_column: dict[int, list[tuple[int, str]]] = {at: [] for at in top.cells}
    for row in columns.body(rows, faults):
        for at, cell in row.cells.items():
            by_column.setdefault(at, []).append((row.number, cell))
    for at, name in top.cells.items():
        if len(top.cells) > 1 and notes.is_column(name, [cell for _, cell in by_column[at]]):
            faults.passed_over(f"the column {quoted(name)}, taken for notes. Rename it if not")
            del by_column[at]
    if sum(map(len, by_column.values())) > grid.MOST_TERMS:
        raise grid.too_large(f"more than {grid.MOST_TERMS:,} terms")
    found: dict[str, Theme] = {}
    for at, cells in by_column.items():
        name = top.cells.get(at, "")
        if not name:
            number, cell = cells[0]
            faults.add(
                number, f"{quoted(cell)} is in column {letter(at)}, which has no name on top."
            )
        elif not key(name) or len(name) > terms.LONGEST:
            faults.add(top.number, f"{quoted(name)} is no name. Give 1 to {terms.LONGEST} letters.")
        elif slug(name) in found:
            faults.add(top.number, f"two themes are called {quoted(name)}. Rename one.")
        elif not cells:
            faults.add(top.number, f"{quoted(name)} has no terms under it.")
        elif lines := terms.lines(cells, faults):
            found[slug(name)] = Theme(name=name.lower(), scope="open", terms="\n".join(lines))
    return found
