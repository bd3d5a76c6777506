"""CSV and TSV as people save them."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from host.errors import BadInput
from host.sheets.grid import Faults, Row, rows_of

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SEPARATORS = "\t;,|"
_MAC_ACCENT = re.compile(rb"[a-z][\x87-\x90\x98-\x9b\x9d\x9f][a-z]|[\x81\x8d\x8f\x90\x9d]")
"""Where Windows-1252 would have a capital, a symbol or nothing in the middle of a word."""
_UTF8_ACCENT = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")


def _encoding(data: bytes) -> str:
    if named := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return named
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        if not _UTF8_ACCENT.search(data):
            return "mac-roman" if _MAC_ACCENT.search(data) else "cp1252"
    return "utf-8"


def decoded(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise BadInput(
            f"Row {row} mixes two encodings, or is cut short. Save the file again as CSV UTF-8."
        ) from error
    text = text.rstrip("\0\x1a").lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")
    if "\0" in text:
        raise BadInput("The file is not text. Save it as CSV or xlsx.")
    return re.sub(r"\r+\n|\r", "\n", text)


def _separator(text: str) -> str | None:
    """The one that splits the most rows. None for a single column, whose commas are its own."""

    def merit(separator: str) -> tuple[int, int]:
        lines = (line[:10_000] for line in io.StringIO(text) if line.strip())
        rows = csv.reader(islice(lines, 100), delimiter=separator, skipinitialspace=True)
        try:
            widths = [len(row) for row in rows] or [0]
        except csv.Error:
            return 0, 0
        split = sum(width > 1 for width in widths)
        likely = widths[0] > 1 or 2 * split > len(widths) or sum(w > 4 for w in widths) > 1
        return (split, -_SEPARATORS.index(separator)) if likely else (0, 0)

    best = max(_SEPARATORS, key=merit)
    return best if merit(best)[0] else None


def rows(data: bytes, faults: Faults) -> list[Row]:
    text = decoded(data)
    if named := re.match(r'(?i)\s*"?sep=([^\n"])"?[,; \t]*\n', text):
        text = "\n" * named[0].count("\n") + text[named.end() :]
    separator = named[1] if named else _separator(text)
    # With a space after it, a closing quotation mark would look like one that was left open.
    text = (
        re.sub(rf'" +(?=[\n{re.escape(separator or "")}]|$)', '"', text) if '" ' in text else text
    )
    reader = csv.reader(
        io.StringIO(text), delimiter=separator or "\x1f", skipinitialspace=separator != " "
    )

    def numbered() -> Iterator[tuple[int, list[str]]]:
        number = line = 0
        try:
            for number, cells in enumerate(reader, 1):
                # A cell may hold a line break, but not whole rows.
                if reader.line_num > line + 1 and _has_swallowed_rows(cells, separator):
                    faults.add(number, "a quotation mark is opened and not closed.")
                line = reader.line_num
                yield number, cells
        except csv.Error:
            faults.add(number + 1, "a cell is far too long. Is a quotation mark left open?")

    return rows_of(numbered(), faults)


def _has_swallowed_rows(cells: list[str], separator: str | None) -> bool:
    return any(
        cell.count("\n") > 3 or (cell.endswith("\n") and (separator or "\n") in cell[:-1])
        for cell in cells
    )
