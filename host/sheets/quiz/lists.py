"""Several choices or answers in one cell, as people, Python, R and JSON write them."""

import ast
import json
import re
import warnings

from host.sheets.grid import clean
from host.sheets.quiz import markup

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_CURLY = re.compile(r"(?:^|(?<=, ))[\u2018\u2019\u201c\u201d]|[\u2019\u201d](?=,|$)")
"""Round an item, where a word processor has curled them."""
_WRAPPED = re.compile(r"\[(.*)\]|c\((.*)\)|\{(.*)\}")
_LETTERED = re.compile(r"(?:^|[,;]? )\(?([A-Ha-h])[.)] ")
_SEPARATORS = (r"\|", ";", r",(?: |(?![0-9]{3}\b))|(?<![0-9]),", r"\s/\s")
"""The first that a cell has is the one that parts it. The comma of 1,000 parts nothing."""


def _unquoted(literal: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(json.loads(literal) if literal[0] == '"' else ast.literal_eval(literal))
    except (ValueError, SyntaxError):
        return literal[1:-1]


def _literals(text: str) -> list[str] | None:
    """None unless every item is in quotation marks."""
    text = _CURLY.sub(lambda mark: "'" if mark[0] in "\u2018\u2019" else '"', text)
    if _QUOTED.sub("", text).strip(", "):
        return None
    return [markup.plain(clean(_unquoted(each))) for each in _QUOTED.findall(text)]


def _lettered(text: str) -> list[str] | None:
    """As in "A) owl B) bat"."""
    before, *rest = _LETTERED.split(text)
    letters = "".join(rest[::2]).lower()
    return (
        rest[1::2] if not before and len(letters) > 1 and "abcdefgh".startswith(letters) else None
    )


def items(cell: str, like: str = "") -> list[str] | None:
    """`like` is one that belongs with them. None if it has in it the mark that parts them."""
    if wrapped := _WRAPPED.fullmatch(cell):
        cell = next(each for each in wrapped.groups() if each is not None)
    found = _literals(cell)
    if found is None:
        found = _lettered(cell := markup.plain(cell))
    if found is None:
        separator = next((each for each in _SEPARATORS if re.search(each, cell)), None)
        if separator and re.search(separator, like):
            return None
        found = re.split(separator, cell) if separator else [cell]
    return [item.strip() for item in found if item.strip()]
