"""A stretch of text that is not said as it is written, and the rules that find one."""

import re
from collections.abc import Callable
from typing import NamedTuple

NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9]|,[0-9])|[0-9]+)(?:\.[0-9]+)?"
DASHES = "\N{EN DASH}\N{MINUS SIGN}-"
"""The hyphen is last, so that these can end a character class."""
_CONTEXT = 60
"""Characters on either side that a rule looks at, so that a long text takes linear time."""


class Span(NamedTuple):
    ways: tuple[str, ...]
    """How it may be said, the host's way first. Plain numbers in these are still figures."""
    guessed: bool = False
    """Whether the writer may well have meant another way than the first."""
    literal: str | None = None
    """How it is taken in a transcript, where that is not the first way."""


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    read: Callable[[re.Match[str]], Span | None]
    """Gives None to leave the text to the next rule."""


def rule(pattern: str) -> Callable[[Callable[[re.Match[str]], Span | None]], Rule]:
    return lambda read: Rule(re.compile(pattern), read)


def before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _CONTEXT) : found.start()]


def after(found: re.Match[str]) -> str:
    return found.string[found.end() : found.end() + _CONTEXT]


def word_before(found: re.Match[str]) -> str:
    """Empty if anything but a space stands between."""
    text = before(found)
    last = text.split()[-1].lstrip("\"'(") if text.endswith(" ") and text.strip() else ""
    return last if last[-1:].isalnum() else ""


def word_after(found: re.Match[str]) -> str:
    """Empty if anything but a space stands between."""
    word = re.match(r" +(\w+)", after(found))
    return word[1] if word else ""


def full_stop(found: re.Match[str]) -> str:
    """The stop of an abbreviation, where it ends the sentence too."""
    ends = found[0].endswith(".") and re.match(r"\s*$|\s+[A-Z]", after(found))
    return "." if ends else ""
