"""Names of sheets and columns that hold no cards."""

import re

from host.base.spelling import key, words

_NOTES_SHEET = re.compile(
    r"(?:(?:my|our|game|deck|general|teachers?|parents?|host) )?"
    r"(?:notes?|instructions?|read ?me|about|help|info|information|guide|rules|comments|credits"
    r"|change ?log|to ?do|start here|how to (?:use|play|fill))"
    r"(?: (?:\d+|first|in|(?:for|to|on|this|and) .*))?"
)
_NOTES_COLUMN = re.compile(r"notes?|comments?|remarks?|instructions?")
_MUSICAL_NOTES = re.compile(r"(?:music |musical )?notes")
_PLACEHOLDER = re.compile(r"|unnamed\d+(?:level\d+)?|level\d+")
_ROW_NUMBERS = re.compile(r"no|nr|n|num|number|id|idx|index|row(?:id|no|number|names?)?|x1?|1|ndeg")
"""R reads an empty heading as X or ...1, and saves it so."""


def _matches(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(" ".join(words(name))))


def is_notes_sheet(name: str) -> bool:
    return _matches(_NOTES_SHEET, name)


def is_notes_column(name: str) -> bool:
    return _matches(_NOTES_COLUMN, name)


def may_be_musical_notes(name: str) -> bool:
    return _matches(_MUSICAL_NOTES, name)


def is_placeholder(heading: str) -> bool:
    """Empty, or what pandas writes over a column that has no name."""
    return bool(_PLACEHOLDER.fullmatch(key(heading)))


def may_number_rows(heading: str) -> bool:
    return bool(_ROW_NUMBERS.fullmatch(key(heading)))
