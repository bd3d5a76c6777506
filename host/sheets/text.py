"""CSV and TSV as people save them."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from functools import partial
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
_NOT_IN_A_WORD = "\N{REPLACEMENT CHARACTER}†‡ˆ‰‹›ƒ˜·"  # noqa: RUF001
_UTF8_ACCENT = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")


def _oddities(data: bytes, encoding: str) -> int:
    """Read in the wrong encoding, an accent turns into a capital or a symbol."""
    found = re.findall(r"(?<=[a-z])[^\0-\x7f]|\ufffd", data[:1_000_000].decode(encoding, "replace"))
    return sum(each.isupper() or each in _NOT_IN_A_WORD for each in found)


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
            return min(("cp1252", "mac-roman"), key=partial(_oddities, data))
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
    """The one that splits the top, or else the most rows. None for a single column."""
    lines = list(islice((line[:10_000] for line in io.StringIO(text) if line.strip()), 100))

    def merit(separator: str) -> tuple[int, ...]:
        try:
            table = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return ()
        split = [at for at, row in enumerate(table) if len(row) > 1]
        tight = [at for at in split if separator != "," or not _is_prose(lines[at])]
        under_title = any(at in tight and at + 1 in tight for at in (1, 2))
        wide = sum(len(row) > 4 for row in table) > 1
        if not (0 in split or under_title or wide or 2 * len(split) > len(table)):
            return ()
        return split[:2] == [0, 1], len(tight), len(split), -_SEPARATORS.index(separator)

    best = max(_SEPARATORS, key=merit)
    return best if merit(best) else None


def _is_prose(line: str) -> bool:
    return ", " in line and not re.search(r"^\s*,|,\S|\s,", line)


def rows(data: bytes, faults: Faults) -> list[Row]:
    text = decoded(data)
    if named := re.match(r'(?i)\s*"?sep=([^\n"])"?[,; \t]*\n', text):
        text = "\n" * named[0].count("\n") + text[named.end() :]
    separator = named[1] if named else _separator(text)
    # With a space after it, a closing quotation mark would look like one that was left open.
    text = (
        re.sub(rf'" +(?=[\n{re.escape(separator or "")}]|$)', '"', text) if '" ' in text else text
    )
    lines = io.StringIO(text.removesuffix("\n") + "\n").readlines()
    reader = csv.reader(lines, delimiter=separator or "\x1f", skipinitialspace=separator != " ")
    prose = set[int]()

    def numbered() -> Iterator[tuple[int, list[str]]]:
        number = line = 0
        try:
            for number, cells in enumerate(reader, 1):
                # A cell may hold a line break, but not whole rows.
                if reader.line_num > line + 1 and _has_swallowed_rows(cells, separator):
                    faults.add(number, "a quotation mark is opened and not closed.")
                if separator == "," and _is_prose(lines[line]):
                    prose.add(number)
                line = reader.line_num
                yield number, cells
        except csv.Error:
            faults.add(number + 1, "a cell is far too long. Is a quotation mark left open?")

    return [row._replace(prose=row.number in prose) for row in rows_of(numbered(), faults)]


def _has_swallowed_rows(cells: list[str], separator: str | None) -> bool:
    return any(
        cell.count("\n") > 3 or (cell.endswith("\n") and (separator or "\n") in cell[:-1])
        for cell in cells
    )
