"""Anki's "Notes in Plain Text", whose first lines say what the columns hold."""

import re
from itertools import count, islice, takewhile

from host.base.errors import Message
from host.language.en.sheets.quiz_headings import Heading, heading
from host.sheets import limits
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row
from host.sheets.question import Draft
from host.sheets.quiz import flashcards

_SETTING = re.compile(
    r"(?i)#(separator|html|tags|columns|notetype|deck|if matches"
    r"|(?:notetype|deck|tags|guid) column) ?:(.*)"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_SEPARATOR_LINE = re.compile(r"(?im)^#separator: ?([a-z]+|[^\n]) *\n(?:#.*\n|\n)*+(.*)")
_HEADINGS = ([Heading("question"), Heading("answer")], [Heading("answer"), Heading("question")])
_SEARCHED = 10_000  # Characters at the top of a file.
_MOST_TITLES = 10  # Rows above the settings.


def separator(text: str) -> str | None:
    """The one that the file names, unless a spreadsheet has since saved it with another."""
    if not (found := _SEPARATOR_LINE.search(text[:_SEARCHED])):
        return None
    named = _SEPARATORS.get(found[1].lower(), found[1])
    return named if len(named) == 1 and named in found[2] and named != '"' else None


def _setting(row: Row) -> tuple[str, str] | None:
    found = _SETTING.fullmatch(":".join(row.cells.values()).replace("::", ":"))
    return (found[1].lower(), found[2].strip().lower()) if found else None


def settings_at(rows: list[Row]) -> int | None:
    return next((at for at, row in enumerate(rows[:_MOST_TITLES]) if _setting(row)), None)


def drafts(rows: list[Row], faults: Faults) -> list[Draft]:
    """The first row is a setting. A note's first two fields are its question and its answer."""
    top = list(takewhile(_setting, rows))
    settings = dict(filter(None, map(_setting, top)))
    first = min(top[0].cells)
    taken = {
        first + int(value) - 1
        for name, value in settings.items()
        if name.endswith(" column") and re.fullmatch("[0-9]{1,4}", value)
    }
    sides = list(islice((at for at in count(first) if at not in taken), 2))
    is_html = {"true": True, "false": False}.get(settings.get("html", ""))
    found, more = list[Draft](), list[int]()
    for row in rows[len(top) :]:
        front, back = (row.cells.get(at, "") for at in sides)
        if len(row.cells) == 1 and (text := next(iter(row.cells.values()))).startswith("#"):
            faults.unused(Message("unused-comment", row=row.number, text=quoted(text)))
            continue
        if not found and (top_row := [heading(front), heading(back)]) in _HEADINGS:
            sides = sides if top_row == _HEADINGS[0] else sides[::-1]
            faults.unused(
                Message("unused-headings", row=row.number, top=[quoted(front), quoted(back)])
            )
            continue
        found += flashcards.card(row.number, front, back, faults, is_html=is_html)
        limits.check_cards(len(found))
        more += [row.number] * bool(row.cells.keys() - taken - set(sides))
    if more:
        faults.unused(Message("unused-fields", row=more[0]))
    return flashcards.right_way_round(found, faults)
