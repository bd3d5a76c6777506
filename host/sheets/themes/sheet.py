"""Sheets of themes: a column each, headed with its name."""

from host.base.errors import Message
from host.base.spelling import key, slug
from host.referee.lexicon import Theme
from host.sheets import columns, limits
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row, letter
from host.sheets.themes import notes, terms

_MOST_TITLES = 10  # Rows above the header.


def _header(rows: list[Row], faults: Faults) -> int:
    """Under any title: the first row that is as wide as the table."""
    width = max(len(row.cells) for row in rows)
    tops = rows[:_MOST_TITLES]
    gaps = [at for at in range(1, len(tops)) if rows[at].number > rows[at - 1].number + 1]
    if width == 1:
        spaced = len(gaps) == len(tops) - 1 > 1
        if 1 in gaps and not spaced:
            text = quoted(*rows[0].cells.values())
            faults.add(rows[0].number, Message("theme-name-or-title", text=text))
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
        above = rows[header - 1]
        text = quoted(next(iter(above.cells.values())))
        faults.add(above.number, Message("theme-header-or-title", text=text))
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
            faults.unused(Message("unused-notes-column", name=quoted(name)))
            del by_column[at]
    if sum(map(len, by_column.values())) > limits.MOST_TERMS:
        raise limits.too_large("too-many-terms", most=limits.MOST_TERMS)
    found: dict[str, Theme] = {}
    for at, cells in by_column.items():
        name = top.cells.get(at, "")
        if not name:
            number, cell = cells[0]
            faults.add(number, Message("theme-unnamed", term=quoted(cell), letter=letter(at)))
        elif not key(name) or len(name) > terms.LONGEST:
            faults.add(
                top.number, Message("theme-name-unusable", name=quoted(name), most=terms.LONGEST)
            )
        elif slug(name) in found:
            faults.add(top.number, Message("theme-twice", name=quoted(name)))
        elif not cells:
            faults.add(top.number, Message("theme-column-empty", name=quoted(name)))
        elif lines := terms.lines(cells, faults):
            found[slug(name)] = Theme(name=name.lower(), scope="open", terms="\n".join(lines))
    return found
