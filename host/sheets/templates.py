"""Sheets to start a deck from."""

import csv
from pathlib import Path

from host.data import BUNDLED
from host.errors import BadInput
from host.spelling import printable

KINDS = ("themes", "challenges", "pictures")


def write(kind: str, path: Path) -> None:
    ending = path.suffix.lower()
    if ending not in (".csv", ".tsv", ".xlsx"):
        raise BadInput("A template is a .csv, .tsv or .xlsx file. Name one of those.")
    with (BUNDLED / f"cards/templates/{kind}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    try:
        if ending == ".xlsx":
            _workbook(kind, rows, path)
            return
        # Without the byte-order mark, Excel misreads accents.
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter="," if ending == ".csv" else "\t").writerows(rows)
    except OSError as error:
        name = printable(str(path))
        raise BadInput(f"Cannot write {name}: {error.strerror}. Name another file.") from error


def _workbook(kind: str, rows: list[list[str]], path: Path) -> None:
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
    with path.open("xb") as file:
        book.save(file)
