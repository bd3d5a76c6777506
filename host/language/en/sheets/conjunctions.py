"""The word "and" in a cell, which may part two things or be inside a name."""

import re

from host.base.spelling import words

_AND = re.compile(r"(?i)\band\b|&")
_NAME_WITH_A_LIST = re.compile(r"[^/]+,[^,/]* (?:and|&) [^,/]+")


def split_at_and(text: str) -> list[str]:
    return _AND.split(text)


def has_and(text: str) -> bool:
    return "and" in words(text)


def is_name_with_a_list(text: str) -> bool:
    """Such as Earth, Wind & Fire. Where a word comes twice, it is two ways to say one thing."""
    said = words(text)
    return bool(_NAME_WITH_A_LIST.fullmatch(text)) and len(set(said)) == len(said)
