"""Numbers as people say them."""

import re
from collections.abc import Sequence

UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
VALUES = {word: n for n, word in enumerate(UNITS)} | {w: 20 + 10 * n for n, w in enumerate(TENS)}
_PARTS = ("half", "third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def spelt(number: int) -> str:
    if number < 20:
        return UNITS[number]
    if number < 100:
        return TENS[number // 10 - 2] + (f"-{UNITS[number % 10]}" if number % 10 else "")
    if number < 1000:
        rest = f" and {spelt(number % 100)}" if number % 100 else ""
        return f"{UNITS[number // 100]} hundred{rest}"
    for size, name in ((10**3, "thousand"), (10**6, "million"), (10**9, "billion")):
        if number < 1000 * size:
            rest = f" {spelt(number % size)}" if number % size else ""
            return f"{spelt(number // size)} {name}{rest}"
    return str(number)


def _fraction(found: re.Match[str]) -> str:
    above, below = int(found[1]), int(found[2])
    if not above < below <= len(_PARTS) + 1 or below < 2:
        return f"{spelt(above)} over {spelt(below)}"
    return f"{spelt(above)} {_PARTS[below - 2]}{'s' * (above > 1)}"


def unparted(text: str) -> str:
    """With no slash or comma inside a number: "3/4" and "1,000" are not two things each."""
    text = re.sub(r"(?<![\d/])([0-9]{1,3})/([0-9]{1,3})(?![\d/])", _fraction, text)
    grouped = r"(?<![\d,])\d{1,3}(,\d{3})*,0\d\d(,\d{3})*(?!\d)"
    return re.sub(grouped, lambda found: found[0].replace(",", ""), text)


def worded(text: str) -> str:
    """With its numerals as they are said: "-2.5" is "minus two point five"."""

    def said(found: re.Match[str]) -> str:
        decimals = ["point", *(UNITS[int(digit)] for digit in found[3])] if found[3] else []
        whole = spelt(int(found[2].replace(",", "")))
        return " ".join([*["minus"] * bool(found[1]), whole, *decimals])

    number = r"(?<![\w.])(-)?([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.([0-9]+))?\b"
    return re.sub(number, said, unparted(text))


def sayings(text: str) -> list[str]:
    """As `worded`, and then the shorter ways: "a half", "ten sixty-six"."""
    ways = [worded(text)]
    ways += re.findall(rf"^one ((?:hundred|thousand|million|{'|'.join(_PARTS)})\b.*)", ways[0])
    if year := re.fullmatch(r"([1-9][0-9])([0-9]{2})", text):
        century, rest = map(int, year.groups())
        ending = spelt(rest) if rest > 9 else f"oh {spelt(rest)}" if rest else "hundred"
        ways.append(f"{spelt(century)} {ending}")
    return ways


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
