"""CSV and TSV as people save them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

import charset_normalizer

from host.base.errors import BadInput, Message
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row, rows_of

_CODE_PAGES = {"cp1252": "code-page-windows", "mac_roman": "code-page-mac"}
"""With the id of the message that names each."""
_ENCODINGS = ["ascii", "utf_8", "utf_16", *_CODE_PAGES]
"""UTF-16 only with its byte-order mark: without, one list of prices in 25 is read as Chinese."""
_WORDS_SHOWN = 5  # Accented words, which are enough to tell a wrong code page by.
_SEPARATORS = "\t;,|"
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
_SAMPLE = 20_000  # Characters, which are enough to tell a format by.
_SETTING = re.compile(r'"?#[a-z ]+:')
"""A line at the top of a file that is for the program that reads it."""
_OPEN_ENTITY = re.compile(r"&#?\w{2,30}$")
_LINE = re.compile(r"[^\n]*\n")


def decoded(data: bytes, faults: Faults) -> str:
    # A sample of one byte leaves the library's statistics out, so it takes the first encoding
    # that fits every byte. With them it misreads 6% of UTF-8 price lists and 5 to 12% of
    # Windows-1252 sheets with few accents, and still half of those in Mac Roman.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    text = str(match or "").rstrip("\0\x1a").lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")
    if match is None or "\0" in text:
        raise BadInput("deck-file-not-text")
    if match.encoding in _CODE_PAGES:
        _warn_of_code_page(Message(_CODE_PAGES[match.encoding]), text, faults)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _warn_of_code_page(name: Message, text: str, faults: Faults) -> None:
    """The same bytes are letters in either code page, so only a reader can tell."""
    words = dict[str, None]()
    for accent in islice(re.finditer(r"[^\0-\x7f\xa0]+", text), 100 * _WORDS_SHOWN):
        before = re.findall(r"\w*\Z", text[max(0, accent.start() - 20) : accent.start()])[0]
        after = re.findall(r"\A\w*", text[accent.end() : accent.end() + 20])[0]
        words[quoted(before + accent[0] + after)] = None
    if words:
        *others, last = list(words)[:_WORDS_SHOWN]
        listed = Message("list-and", items=others, last=last) if others else last
        faults.warn_for_file(Message("deck-file-not-utf-8", code_page=name, words=listed))


def _lines_with_text(text: str) -> Iterator[str]:
    at, visible = 0, re.compile(r"\S")
    while found := visible.search(text, at):
        start, at = text.rfind("\n", 0, found.start()) + 1, text.index("\n", found.start()) + 1
        yield text[start:at]


def _separator(text: str) -> str | None:
    """The one that splits the top, or else the most rows. None for a single column."""
    unset = (line for line in _lines_with_text(text) if not _SETTING.match(line))
    lines = list(islice((line[:10_000] for line in unset), 100))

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
    return ", " in line and not re.search(r"^,|,\S|\s,", line)


def _uncut(line: str) -> str:
    """Without what a spreadsheet adds when it saves a line of text as a row."""
    whole, line = line, line.strip().strip(_SEPARATORS).strip()
    if _OPEN_ENTITY.search(line) and f"{line};" in whole:
        line += ";"
    return line[1:-1].replace('""', '"') if _QUOTED_CELL.fullmatch(line) else line


def first_lines(text: str) -> list[str]:
    """Some of those that are not empty."""
    return list(filter(None, map(_uncut, text[:_SAMPLE].lstrip().split("\n"))))


def lines(text: str, faults: Faults) -> list[Row]:
    """Each line as one cell, whatever commas it has."""

    def numbered() -> Iterator[tuple[int, list[str]]]:
        at, number = 0, 1
        for line in re.finditer(rf"[^\s{_SEPARATORS}].*", text):
            at, number = line.start(), number + text.count("\n", at, line.start())
            yield number, [_uncut(line[0])]

    return rows_of(numbered(), faults)


def rows(text: str, faults: Faults, separator: str | None = None) -> list[Row]:
    """Unless the `separator` is given, it is found."""
    text = text.removesuffix("\n") + "\n"
    if named := re.match(r'(?i)\s*+"?sep=([^\n"])"?[,; \t]*+\n', text):
        text = "\n" * named[0].count("\n") + text[named.end() :]
    separator = named[1] if named else separator or _separator(text)
    # With a space after it, a closing quotation mark would look like one that was left open.
    if '" ' in text:
        text = re.sub(rf'" ++(?=[\n{re.escape(separator or "")}])', '"', text)
    prose = set[int]()
    found = rows_of(_records(text, separator, prose, faults), faults)
    return [row._replace(prose=row.number in prose) for row in found]


def _records(
    text: str, separator: str | None, prose: set[int], faults: Faults
) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number, which is added to `prose` if it reads as a sentence.

    A run of empty rows is skipped in one step, because a spreadsheet may save millions.
    """
    nothing = rf"[\s\x01-\x1f\u200b\ufeff{re.escape(separator or '')}]"
    empty = re.compile(rf'{nothing}*+(?:" *+"(?!"){nothing}*+)*+')
    at = number = 0
    taken = list[str]()

    def unread() -> Iterator[str]:
        nonlocal at
        while line := _LINE.match(text, at):
            at = line.end()
            taken.append(line[0])
            yield line[0]

    reader = csv.reader(unread(), delimiter=separator or "\x1f", skipinitialspace=separator != " ")
    while True:
        if blank := empty.match(text, at):
            number += text.count("\n", at, blank.end())
            at = max(at, text.rfind("\n", at, blank.end()) + 1)
        number += 1
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error:
            faults.add(number, Message("cell-far-too-long"))
            return
        if cells is None:
            return
        # A cell may hold a line break, but not whole rows.
        if len(taken) > 1 and _has_swallowed_rows(cells, separator):
            faults.add(number, Message("cell-quote-left-open"))
        if separator == "," and _is_prose(taken[0]):
            prose.add(number)
        yield number, cells


def _has_swallowed_rows(cells: list[str], separator: str | None) -> bool:
    return any(
        cell.count("\n") > 3 or (cell.endswith("\n") and (separator or "\n") in cell[:-1])
        for cell in cells
    )
