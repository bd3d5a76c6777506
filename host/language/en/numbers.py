"""The words for numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache

from unicode_rbnf import RbnfEngine

from host.base.spelling import words

MOST_DIGITS = 15
"""Up to the trillions. A longer number is read digit by digit."""
_ENGINE = RbnfEngine.for_language("en")
_FIGURES = re.compile(r"\b([0-9]+)(?:\.([0-9]+)|(st|nd|rd|th))?\b")


@lru_cache(maxsize=4096)
def spelt(number: int, kind: str = "cardinal") -> str:
    """`kind` is "cardinal" or "ordinal"."""
    rules = [f"spellout-{kind}-verbose"]
    return _ENGINE.format_number(number, ruleset_names=rules).text.replace(",", "")


UNITS = tuple(map(spelt, range(20)))
VALUES = {spelt(n): n for n in (*range(20), *range(20, 100, 10))}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
DECADES = {f"{spelt(n)[:-1]}ies": n for n in range(20, 100, 10)} | {"tens": 10, "hundreds": 0}


def _digit_by_digit(digits: str) -> str:
    return " ".join(UNITS[int(digit)] for digit in digits)


def _in_words(found: re.Match[str]) -> str:
    whole, decimals, ordinal = found.groups()
    if len(whole) > MOST_DIGITS or whole.startswith("0"):
        said = _digit_by_digit(whole)
    else:
        said = spelt(int(whole), "ordinal" if ordinal else "cardinal")
    return f"{said} point {_digit_by_digit(decimals)}" if decimals else said


def in_words(text: str) -> str:
    """With "12", "2.5" and "8th" spelt out."""
    return _FIGURES.sub(_in_words, text)


def below_a_hundred(words: Sequence[str]) -> tuple[int, int]:
    """The number that `words` begin with, and how many of them it takes."""
    if not words or words[0] not in VALUES:
        return 0, 0
    first, second = VALUES[words[0]], VALUES.get(words[1], 0) if len(words) > 1 else 0
    return (first + second, 2) if first >= 20 and 0 < second < 10 else (first, 1)


def in_figures(words: Sequence[str]) -> list[str]:
    """The same words, with "one hundred and twenty eight" as "128". For counts under 1,000."""
    found, at = [], 0
    while at < len(words):
        value, taken = below_a_hundred(words[at : at + 2])
        if "hundred" in words[at + taken : at + taken + 1]:
            taken += 1
            joined = "and" in words[at + taken : at + taken + 1]
            rest, more = below_a_hundred(words[at + taken + joined : at + taken + joined + 2])
            value, taken = (value or 1) * 100 + rest, taken + (more + joined if more else 0)
        found.append(str(value) if taken else words[at])
        at += taken or 1
    return found


def last_word_as_number(text: str) -> str | None:
    """In figures, where a recogniser has written a word that sounds the same: "forward too"."""
    return {"won": "1", "to": "2", "too": "2", "for": "4", "ate": "8"}.get(
        "".join(words(text)[-1:])
    )
