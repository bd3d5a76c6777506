"""xlsx files."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.cell import ERROR_CODES

from host.errors import BadInput
from host.sheets import grid
from host.sheets.grid import Faults, Row

_MOST_PARTS, _MOST_SHEETS, _LARGEST_OTHER_PART = 2000, 100, 30_000_000
_UNWORKED = re.compile(rb'<c r="[A-Z]+(\d+)"[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
"""A formula that no spreadsheet has worked out. We run none."""


def _look_inside(data: bytes, faults: Faults) -> None:
    """Reading stops at the size that a part declares, so the sizes can be trusted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        others = sum(p.file_size for p in parts if "worksheets/" not in p.filename)
        if sum(p.file_size for p in parts) > grid.LARGEST_UNPACKED or others > _LARGEST_OTHER_PART:
            raise grid.too_large("too much in it once it is unpacked")
        if len(parts) > _MOST_PARTS:
            raise grid.too_large(f"more than {_MOST_PARTS:,} parts")
        for part in (p for p in parts if re.search(r"worksheets/[^/]*xml$", p.filename)):
            sheet = archive.read(part)
            if sheet.count(b"</row>") > 2 * grid.MOST_ROWS or sheet.count(b"<c ") > 2_000_000:
                raise grid.too_large(f"more than {grid.MOST_CARDS:,} rows")
            for found in _UNWORKED.finditer(sheet):
                if b't="str"' not in found[0]:
                    faults.add(int(found[1]), "a formula has no value. Type the text in its place.")


def _text(value: object, number: int, faults: Faults) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        faults.add(number, "a cell has become a date or a time. Format it as text, and retype it.")
    if value in ERROR_CODES:
        faults.add(number, f"a formula gave {value}. Type the text in its place.")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def _numbered(sheet: Any, faults: Faults) -> Iterator[tuple[int, list[str]]]:
    # A sheet may claim any size.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if len(values) > grid.MOST_COLUMNS and any(values[grid.MOST_COLUMNS :]):
            raise grid.too_large(f"more than {grid.MOST_COLUMNS:,} columns")
        if number > 1 << 20:
            raise grid.too_large(f"more than {grid.MOST_CARDS:,} rows")
        if values:
            yield number, [_text(value, number, faults) for value in values[: grid.MOST_COLUMNS]]


def sheets(data: bytes, faults: Faults) -> list[tuple[str, list[Row]]]:
    """Those that are not hidden. The name is empty where there is only one."""
    try:
        _look_inside(data, faults)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(shown) > _MOST_SHEETS:
                raise grid.too_large(f"more than {_MOST_SHEETS} sheets")
            found = []
            for sheet in shown:
                faults.sheet = sheet.title if len(shown) > 1 else ""
                found.append((faults.sheet, grid.rows_of(_numbered(sheet, faults), faults)))
            return found
    except BadInput:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise BadInput(
            "The file is not a workbook that I can open. Save it again as xlsx or CSV."
        ) from error
