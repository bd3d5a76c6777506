"""xlsx files."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE

from host.base.errors import BadInput, Message
from host.sheets import grid, limits
from host.sheets.faults import Faults, quoted
from host.sheets.files import number_formats
from host.sheets.grid import Row, letter

_MOST_PARTS = 2000  # Files in the archive. These limits keep a check within seconds.
_MOST_SHEETS = 100  # That are not hidden.
_LARGEST_OTHER_PARTS = 30_000_000  # Bytes outside the sheets, which are all held in memory.
_MOST_STORED_ROWS = 2 * limits.MOST_ROWS  # In a sheet, with those that hold only formatting.
_MOST_STORED_CELLS = 2 * limits.MOST_CELLS  # Likewise.
_LAST_ROW = 1 << 20  # Excel's.
_WIDEST_GENERAL = 11  # Characters. Excel rounds a longer decimal to fit its column.
_UNCALCULATED = re.compile(rb'<c r="[A-Z]+(\d+)"[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
"""A formula that no spreadsheet has worked out. We run none."""


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    faults: Faults


def _check_size(archive: zipfile.ZipFile) -> None:
    """Reading stops at the size that a part declares, so the sizes can be trusted."""
    parts = archive.infolist()
    others = sum(p.file_size for p in parts if "worksheets/" not in p.filename)
    if sum(p.file_size for p in parts) > limits.LARGEST_UNPACKED or others > _LARGEST_OTHER_PARTS:
        raise limits.too_large("too-much-unpacked")
    if len(parts) > _MOST_PARTS:
        raise limits.too_large("too-many-parts", most=_MOST_PARTS)
    for part in (p for p in parts if re.search(r"worksheets/[^/]*xml$", p.filename)):
        xml = archive.read(part)
        if xml.count(b"</row>") > _MOST_STORED_ROWS or xml.count(b"<c ") > _MOST_STORED_CELLS:
            raise limits.too_many_rows()


def _as_shown(cell: Any, faults: Faults) -> str:
    value, code = cell.value, cell.number_format
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        faults.add(cell.row, Message("cell-became-date"))
        return str(value)
    if value in ERROR_CODES:
        faults.add(cell.row, Message("cell-formula-error", value=value))
    if isinstance(value, bool):
        return str(value).upper()
    try:
        if isinstance(value, str):
            return number_formats.text_as_shown(value, code)
        id_ = cell.style_array.numFmtId
        if id_ < BUILTIN_FORMATS_MAX_SIZE and id_ not in BUILTIN_FORMATS:
            raise number_formats.UnreadableFormat("format-depends-on-language")
        shown = number_formats.number_as_shown(value, code)
    except number_formats.UnreadableFormat as cause:
        text, column = quoted(str(value)), letter(cell.column - 1)
        faults.add(cell.row, Message("cell-format", value=text, letter=column, cause=cause.message))
        return str(value)
    if code == "General" and "." in shown and len(shown.lstrip("-")) > _WIDEST_GENERAL:
        faults.warn(cell.row, Message("cell-hidden-decimals", value=quoted(shown)))
    return shown


def _numbered(
    sheet: Any, numeric: dict[int, frozenset[int]], faults: Faults
) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number, under which `numeric` gains the columns that hold numbers."""
    # A sheet may claim any size.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            raise limits.too_many_rows()
        if cells:
            numeric[number] = frozenset(
                cell.column - 1 for cell in cells if isinstance(cell.value, int | float)
            )
            yield number, ["" if cell.value is None else _as_shown(cell, faults) for cell in cells]


def _read(sheet: Any, archive: zipfile.ZipFile, faults: Faults) -> Sheet:
    # openpyxl gives such a formula as an empty cell, and has no public name for a sheet's part.
    for found in _UNCALCULATED.finditer(archive.read(sheet._worksheet_path)):
        if b't="str"' not in found[0]:
            id_ = "formula-without-value-in-sheet" if faults.sheet else "formula-without-value"
            faults.add_for_file(Message(id_, row=int(found[1]), sheet=faults.sheet))
    numeric: dict[int, frozenset[int]] = {}
    rows = grid.rows_of(_numbered(sheet, numeric, faults), faults)
    return Sheet(sheet.title, [row._replace(numeric=numeric[row.number]) for row in rows], faults)


def sheets(data: bytes, faults: Faults) -> list[Sheet]:
    """Those that are not hidden, each with its own faults."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _check_size(archive)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    shown.append(sheet)
                else:
                    faults.unused(Message("unused-hidden-sheet", title=quoted(sheet.title)))
            if len(shown) > _MOST_SHEETS:
                raise limits.too_large("too-many-sheets", most=_MOST_SHEETS)
            return [
                _read(sheet, archive, Faults(sheet=sheet.title if len(shown) > 1 else ""))
                for sheet in shown
            ]
    except BadInput:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise BadInput("deck-file-not-a-workbook") from error
