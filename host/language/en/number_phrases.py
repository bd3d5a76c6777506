"""Find the number that a run of words begins with, however it is put."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from host.language.en.numbers import DECADES, MOST_DIGITS, SCALES, VALUES, spelt

_CARDINALS = VALUES | {"nought": 0, "naught": 0, "nil": 0}
_SIZES = {"hundred": 100, **SCALES}
_ORDINALS = {
    spelt(n, "ordinal").removeprefix("one "): n for n in (*VALUES.values(), *_SIZES.values())
}
_PARTS = {name: n for name, n in _ORDINALS.items() if n > 2} | {"half": 2, "quarter": 4}
_MULTIPLIERS = {**_SIZES, "dozen": 12}
_DIGITS = {name: str(n) for name, n in _CARDINALS.items() if n < 10} | {"oh": "0", "o": "0"}
_FIGURES = re.compile(rf"(0|[1-9][0-9]{{0,{MOST_DIGITS - 1}}})(\.[0-9]{{1,{MOST_DIGITS}}})?")
_SIGNS = ("minus", "negative")
NUMBER_WORDS = frozenset((*_CARDINALS, *_ORDINALS, *_PARTS, *_MULTIPLIERS, *DECADES))
"""Every number that is not in figures has one of these."""
_FIRST_WORDS = NUMBER_WORDS | {"a", "an", "point", "bakers", *_SIGNS}
LONGEST_PHRASE = 40
"""Words. The longest number under a quadrillion has 29."""


class NumberPhrase(NamedTuple):
    key: str
    """The same however it was put: "12", "-2.5", "3/4", "1+1/2", "8th", "1980s"."""
    length: int
    """In words."""


def _plain(value: Decimal | int) -> str:
    return f"{Decimal(value).normalize():f}"


class _Parser:
    """Each method takes a position, and returns a value with the position after it."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words

    def word(self, at: int) -> str:
        return self._words[at] if at < len(self._words) else ""

    def _below_a_hundred(self, at: int) -> tuple[int, int] | None:
        if (value := _CARDINALS.get(self.word(at))) is None:
            return None
        unit = VALUES.get(self.word(at + 1), 0)
        return (value + unit, at + 2) if value >= 20 and 0 < unit < 10 else (value, at + 1)

    def _cardinal(self, at: int, below: int = 10**MOST_DIGITS) -> tuple[int, int] | None:
        """A whole number in words, which has no scale of `below` or more."""
        at += self.word(at) == "a" and self.word(at + 1) in _SIZES
        found = self._below_a_hundred(at) or ((1, at) if self.word(at) in _SIZES else None)
        if found is None:
            return None
        value, at = found
        while value < (size := _SIZES.get(self.word(at), 0)) < below:
            value, at = value * size, at + 1
            start = at + (self.word(at) == "and" or (self.word(at) == "," and size > 100))
            rest = None if self.word(start) in ("a", *_SIZES) else self._cardinal(start, size)
            # "One hundred, two hundred" is two numbers, and so is "a thousand, five".
            following = _SIZES.get(self.word(rest[1]), 0) if rest else 0
            is_next = following == size or following > size > 100
            if rest and not is_next and (self.word(at) != "," or rest[0] >= 100):
                value, at = value + rest[0], rest[1]
        return value, at

    def _whole(self, at: int) -> tuple[Decimal, int] | None:
        if _FIGURES.fullmatch(self.word(at)):
            return Decimal(self.word(at)), at + 1
        found = self._cardinal(at)
        return (Decimal(found[0]), found[1]) if found else None

    def _decimals(self, at: int) -> tuple[Decimal, int] | None:
        if self.word(at) != "point":
            return None
        end = at = at + 1
        while self.word(end) in _DIGITS and end - at < MOST_DIGITS:
            end += 1
        if end > at:
            return Decimal("0." + "".join(_DIGITS[word] for word in self._words[at:end])), end
        if self.word(at).isdigit():
            return Decimal(f"0.{self.word(at)[:MOST_DIGITS]}"), at + 1
        found = self._below_a_hundred(at)
        return (Decimal(f"0.{found[0]}"), found[1]) if found else None

    def _fraction(self, at: int) -> tuple[Decimal, Decimal, int] | None:
        if self.word(at) in ("half", "quarter"):
            return Decimal(1), Decimal(_PARTS[self.word(at)]), at + 1
        is_article = self.word(at) in ("a", "an")
        above, end = (Decimal(1), at + 1) if is_article else self._whole(at) or (Decimal(0), at)
        if end == at:
            return None
        part = self.word(end)
        if part.endswith("s") and (below := _PARTS.get(part[:-1].replace("halve", "half"))):
            return above, Decimal(below), end + 1
        # "A sixth former" has no fraction in it.
        is_last = self.word(end + 1) in ("", ",", "of")
        is_adjective = is_article and part in _ORDINALS and not is_last
        if part in _PARTS and (above == 1 or part == "quarter") and not is_adjective:
            return above, Decimal(_PARTS[part]), end + 1
        link = 1 if part == "over" else 2 if (part, self.word(end + 1)) == ("out", "of") else 0
        under = self._whole(end + link) if link and not is_article else None
        return (above, *under) if under and under[0] else None

    def _multiplied(self, value: Decimal, at: int) -> NumberPhrase:
        while (size := _MULTIPLIERS.get(self.word(at))) and value < 10**MOST_DIGITS:
            value, at = value * size, at + 1
        return NumberPhrase(_plain(value), at)

    def _with_fraction(
        self, whole: Decimal, above: Decimal, below: Decimal, at: int
    ) -> NumberPhrase:
        """Before a scale it is a plain number: "half a dozen", "one and a half million"."""
        scale = at + (self.word(at) == "of")
        scale += self.word(scale) == "a"
        if self.word(scale) in _MULTIPLIERS:
            return self._multiplied(whole + above / below, scale)
        return NumberPhrase(
            f"{f'{_plain(whole)}+' if whole else ''}{_plain(above)}/{_plain(below)}", at
        )

    def _ordinal_or_decade(self, at: int) -> NumberPhrase | None:
        word = self.word(at)
        if figures := re.fullmatch("([0-9]+)(st|nd|rd|th)", word):
            return NumberPhrase(f"{figures[1]}th", at + 1)
        if word in _ORDINALS:
            return NumberPhrase(f"{_ORDINALS[word]}th", at + 1)
        if DECADES.get(word, 0) >= 20:
            return NumberPhrase(f"{DECADES[word]}s", at + 1)
        whole, end = self._whole(at) or (Decimal(0), at)
        if self.word(end) in DECADES and 10 <= whole <= 20:
            return NumberPhrase(f"{whole}{DECADES[self.word(end)]:02}s", end + 1)
        end += self.word(end) == "and" and whole >= 100
        last = _ORDINALS.get(self.word(end), 0)
        room = 10 if whole % 100 else 100
        if 0 < last < room and whole >= 20 and not whole % 10 and not word[0].isdigit():
            return NumberPhrase(f"{whole + last}th", end + 1)
        return None

    def unsigned(self, at: int) -> NumberPhrase | None:
        if fraction := self._fraction(at):
            return self._with_fraction(Decimal(0), *fraction)
        if found := self._ordinal_or_decade(at):
            return found
        noun = at + (self.word(at) == "a")
        if (self.word(noun), self.word(noun + 1)) == ("bakers", "dozen"):
            return NumberPhrase("13", noun + 2)
        whole = (Decimal(1), noun) if self.word(noun) == "dozen" else self._whole(at)
        value, end = whole or (Decimal(0), at)
        if decimals := self._decimals(end):
            return self._multiplied(value + decimals[0], decimals[1])
        if whole is None:
            return NumberPhrase(self.word(at), at + 1) if self.word(at)[:1].isdigit() else None
        joined = self.word(end) == "and"
        if fraction := self._fraction(end + joined):
            above, below, rest = fraction
            if size := _MULTIPLIERS.get(self.word(end - 1)):
                return NumberPhrase(_plain(value + size * above / below), rest)
            if above < below and (joined or self.word(at).isdigit()):
                return self._with_fraction(value, above, below, rest)
        return self._multiplied(value, end)


def leading_number(words: Sequence[str]) -> NumberPhrase | None:
    """`words` are in lower case, with "," for any punctuation between them."""
    if not words or not (words[0] in _FIRST_WORDS or words[0][0].isdigit()):
        return None
    is_negative = words[0] in _SIGNS
    found = _Parser(words).unsigned(int(is_negative))
    return found._replace(key=f"-{found.key}") if found and is_negative else found
