"""A question as its file has it, before it is checked and its choices are put in order."""

from typing import NamedTuple

from host.sheets.question import Question


class Draft(NamedTuple):
    row: int
    question: Question
    """It may have any number of choices."""
    is_right_first: bool = False
    """Whether the file has no place for the right choice but the first."""
