"""Numbers as people say them."""

from collections.abc import Sequence

UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
VALUES = {word: n for n, word in enumerate(UNITS)} | {w: 20 + 10 * n for n, w in enumerate(TENS)}


def spelt(number: int) -> str:
    if number < 20:
        return UNITS[number]
    if number < 100:
        return TENS[number // 10 - 2] + (f"-{UNITS[number % 10]}" if number % 10 else "")
    if number < 1000:
        rest = f" and {spelt(number % 100)}" if number % 100 else ""
        return f"{UNITS[number // 100]} hundred{rest}"
    return str(number)


def _below_a_hundred(words: Sequence[str]) -> tuple[int, int]:
    """The number that `words` begin with, and how many of them it takes."""
    if not words or words[0] not in VALUES:
        return 0, 0
    first, second = VALUES[words[0]], VALUES.get(words[1], 0) if len(words) > 1 else 0
    return (first + second, 2) if first >= 20 and 0 < second < 10 else (first, 1)


def in_figures(words: Sequence[str]) -> list[str]:
    """The same words, with "one hundred and twenty eight" as "128"."""
    found, at = [], 0
    while at < len(words):
        value, taken = _below_a_hundred(words[at : at + 2])
        if "hundred" in words[at + taken : at + taken + 1]:
            taken += 1
            joined = "and" in words[at + taken : at + taken + 1]
            rest, more = _below_a_hundred(words[at + taken + joined : at + taken + joined + 2])
            value, taken = (value or 1) * 100 + rest, taken + (more + joined if more else 0)
        found.append(str(value) if taken else words[at])
        at += taken or 1
    return found
