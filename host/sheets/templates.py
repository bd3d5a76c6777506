"""Sheets to start a deck from."""

import csv
import errno
import io
from pathlib import Path

from host.data import BUNDLED
from host.errors import BadInput
from host.spelling import printable
from host.store import places

KINDS = ("themes", "challenges", "pictures")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MAKE_ROOM = "Make room, and try again."


def write(kind: str, path: Path) -> None:
    ending = path.suffix.lower()
    if ending not in (".csv", ".tsv", ".xlsx"):
        raise BadInput("A template is a .csv, .tsv or .xlsx file. Name one of those.")
    with (BUNDLED / f"cards/templates/{kind}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    failed = f"Cannot write {printable(str(path))}"
    try:
        data = _workbook(kind, rows) if ending == ".xlsx" else _text(rows, ending)
    except OSError as error:
        # openpyxl writes each sheet to a temporary file.
        raise BadInput(
            f"{failed}: the folder for temporary files is full or closed. {_MAKE_ROOM}"
        ) from error
    try:
        places.write_new(path, data)
    except OSError as error:
        way_out = _MAKE_ROOM if error.errno in _NO_ROOM else "Name another file."
        raise BadInput(f"{failed}: {error.strerror}. {way_out}") from error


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
        # As text, or "1/2" becomes a date.
        shape.width, shape.number_format = min(50, 3 + max(map(len, column))), "@"
    book.save(saved := io.BytesIO())
    return saved.getvalue()
