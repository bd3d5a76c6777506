"""What is wrong with a deck's file, and what was left out of the deck."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from host.base.errors import BadInput, Message

LINES_SHOWN = 200  # Of faults, and of warnings. No one reads more.
_LONGEST_QUOTE = 40  # Characters: enough to find a cell by.

ReadAs = Literal["quiz", "themes"]
"""What a sheet is taken for, if it has no game's own columns."""


class UnusableFile(BadInput):
    """Its message is the first line of what the user is told, and `details` are the others."""

    def __init__(self, message: Message, details: Sequence[Message]) -> None:
        super().__init__(message)
        self.details = details


@dataclass
class Faults:
    """The messages quote the file, so whoever shows one must make it `printable`."""

    found: list[Message] = field(default_factory=list)
    """What stops the file from being used."""
    warnings: list[Message] = field(default_factory=list)
    """What was left out of the deck, or may have been misread."""
    sheet: str = ""
    """Its title, where a workbook has several."""
    has_rows: bool = True
    """False for a file whose questions are counted instead."""
    flags: set[ReadAs] = field(default_factory=set)
    """The values of `--as` that the messages recommend."""

    def _at(self, row: int, what: Message) -> Message:
        if not self.has_rows:
            return Message("at-question", number=row, what=what)
        if self.sheet:
            return Message("at-sheet-and-row", sheet=self.sheet, row=row, what=what)
        return Message("at-row", row=row, what=what)

    def add(self, row: int, cause: Message) -> None:
        self.found.append(self._at(row, cause))

    def add_for_file(self, *causes: Message) -> None:
        self.found += causes

    def warn(self, row: int, doubt: Message) -> None:
        self.warnings.append(self._at(row, doubt))

    def warn_for_file(self, doubt: Message) -> None:
        self.warnings.append(doubt)

    def unused(self, what: Message) -> None:
        """No fault, but not to be dropped without a word."""
        if self.sheet:
            self.warnings.append(Message("unused-in-sheet", sheet=self.sheet, what=what))
        else:
            self.warnings.append(Message("unused-in-file", what=what))

    def extend(self, other: "Faults") -> None:
        self.found += other.found
        self.warnings += other.warnings
        self.flags |= other.flags

    def error(self, cause: Message) -> UnusableFile:
        """The warnings come last. One of them may explain a fault."""
        details = []
        for messages in (self.found, self.warnings):
            details += messages[:LINES_SHOWN]
            if (more := len(messages) - LINES_SHOWN) > 0:
                details.append(Message("deck-more-faults", count=more))
        return UnusableFile(cause, details)


def quoted(text: str) -> str:
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'
