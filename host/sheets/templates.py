"""Sheets to start a deck from."""

import csv
import errno
import io
from collections.abc import Sequence
from pathlib import Path

from host.base.bundle import BUNDLED
from host.base.errors import BadInput
from host.base.spelling import printable
from host.sheets.card_source import CardSource, all_kinds
from host.store import places

FOLDER = BUNDLED / "cards/templates"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_WIDEST_COLUMN = 50  # Characters, so that one long sample does not fill the window.
_COLUMN_MARGIN = 3  # Characters beside the longest sample.


def available(sources: Sequence[CardSource]) -> dict[str, Path]:
    """The CSV file for each name that `decks new` takes."""
    of_games = {kind.section.name: kind.template for kind in all_kinds(sources) if kind.template}
    takes_quizzes = any(kind.quiz for kind in all_kinds(sources))
    quiz = {"quiz": FOLDER / "quiz.csv"} if takes_quizzes else {}
    return {"themes": FOLDER / "themes.csv"} | of_games | quiz


def write(kind: str, path: Path, sources: Sequence[CardSource]) -> None:
    ending = path.suffix.lower()
    if ending not in (".csv", ".tsv", ".xlsx"):
        raise BadInput("template-ending")
    with available(sources)[kind].open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    name = printable(str(path))
    try:
        data = _workbook(kind, rows) if ending == ".xlsx" else _text(rows, ending)
    except OSError as error:
        # openpyxl writes each sheet to a temporary file.
        raise BadInput("template-no-temporary-room", name=name) from error
    try:
        places.write_new(path, data)
    except OSError as error:
        id_ = "template-no-room" if error.errno in _NO_ROOM else "template-unwritable"
        raise BadInput(id_, name=name, cause=error.strerror) from error


def _text(rows: list[list[str]], ending: str) -> bytes:
    csv.writer(text := io.StringIO(), delimiter="," if ending == ".csv" else "\t").writerows(rows)
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _workbook(kind: str, rows: list[list[str]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = kind, "A2"
    for row in rows:
        sheet.append(row)
    for top, column in zip(sheet[1], zip(*rows, strict=True), strict=True):
        top.font = Font(bold=True)
        shape = sheet.column_dimensions[top.coordinate[:-1]]
        shape.width = min(_WIDEST_COLUMN, _COLUMN_MARGIN + max(map(len, column)))
        # As text, or "1/2" becomes a date.
        shape.number_format = "@"
    book.save(saved := io.BytesIO())
    return saved.getvalue()
