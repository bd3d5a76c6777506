"""The JSON that the Open Trivia Database's API gives, in any of its encodings, as a sheet."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote_plus

from host.base.errors import Message
from host.sheets import grid
from host.sheets.faults import Faults
from host.sheets.grid import Row

_FIELDS = ("question", "correct_answer", "difficulty", "category")
_WRONG = "incorrect_answers"
_MOST_WRONG = 25  # In one question.
_TYPES_IN_BASE64 = [base64.b64encode(name).decode() for name in (b"multiple", b"boolean")]
_FIELD = re.compile(r'"(?:correct_answer|response_code)" ?:')


def is_open_trivia(text: str) -> bool:
    return bool(_FIELD.search(text))


def _from_base64(text: str) -> str:
    return base64.b64decode(text, validate=True).decode()


def _decoder(item: dict[str, Any]) -> Callable[[str], str]:
    """HTML entities, which are the default, are left to the reader of the sheet."""
    if item.get("type") in _TYPES_IN_BASE64:
        return _from_base64
    return unquote_plus if re.fullmatch(r"\S*%[0-9A-F]{2}\S*", str(item.get("question"))) else str


def _cells(item: Any) -> list[str]:
    wrong = item.get(_WRONG, [])
    values = [*(item.get(name) for name in _FIELDS), *(wrong if isinstance(wrong, list) else [])]
    if not isinstance(wrong, list) or any(isinstance(each, list | dict) for each in values):
        raise ValueError(item)
    decode = _decoder(item)
    return ["" if each is None else decode(str(each)) for each in values[: _MOST_WRONG + 4]]


def _numbered(items: list[Any], faults: Faults) -> Iterator[tuple[int, list[str]]]:
    yield 0, [*_FIELDS, *(f"{_WRONG} {n}" for n in range(_MOST_WRONG))]
    for number, item in enumerate(items, 1):
        try:
            yield number, _cells(item)
        except (ValueError, AttributeError):
            faults.add(number, Message("quiz-item-unreadable"))


def rows(text: str, faults: Faults) -> list[Row]:
    """A header, and a row with the number of each question. Replies may follow one another."""
    items, at = [], 0
    try:
        while start := re.compile(r"\S").search(text, at):
            value, at = json.JSONDecoder().raw_decode(text, start.start())
            for each in value if isinstance(value, list) else [value]:
                results = each.get("results") if isinstance(each, dict) else None
                items += results if isinstance(results, list) else [each]
    except (ValueError, RecursionError) as error:
        faults.add_for_file(Message("quiz-json-unparsable", cause=str(error)))
        items = []
    return grid.rows_of(_numbered(items, faults), faults)
