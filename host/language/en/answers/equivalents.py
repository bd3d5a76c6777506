"""The keys of everything that a player may say for a written term or answer."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from host.base.spelling import words
from host.language.en.number_phrases import NUMBER_WORDS
from host.language.en.reading import pieces, sayings
from host.language.en.tokens import Token, joined_key, tokens

_QUARTERS = {"1/4": ".25", "1/2": ".5", "3/4": ".75"}
_YEAR = re.compile(r"(1[0-9]|20)\|([0-9]{2})")


def is_plain(text: str) -> bool:
    """Whether it has no number, symbol or abbreviation."""
    return NUMBER_WORDS.isdisjoint(words(text)) and not any(each.span for each in pieces(text))


def value_of(number: str) -> Fraction | None:
    """Of a number's key. None for an ordinal or a decade."""
    try:
        size = sum(map(Fraction, number.lstrip("-").split("+")), Fraction())
    except (ValueError, ZeroDivisionError):
        return None
    return -size if number.startswith("-") else size


def _variants(run: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """What a recogniser may write in figures, where the card has words."""
    yield run
    for at, token in enumerate(run):
        if token.kind != "number":
            continue
        head, tail = run[:at], run[at + 1 :]
        if mixed := re.fullmatch(r"(-?)(?:([0-9]+)\+)?(1/4|1/2|3/4)", token.key):
            decimal = f"{mixed[1]}{mixed[2] or 0}{_QUARTERS[mixed[3]]}"
            yield (*head, token._replace(key=decimal), *tail)
        elif token.key.endswith("th") and at > 1 and head[-1].key == "the" and not tail:
            yield from ((*head[:-1], token._replace(key=k)) for k in (token.key, token.key[:-2]))
        elif token.text.isalpha() and (year := _YEAR.fullmatch(joined_key(run[at : at + 2]))):
            yield (*head, token._replace(key=year[1] + year[2]), *tail[1:])


def ways_of(text: str) -> list[Sequence[Token]]:
    """The way that it is written first."""
    runs = [tokens(text), *(tokens(way, is_read=True) for way in sayings(text))]
    if not text.islower():
        runs.append(tokens(text.lower()))
    return [variant for run in dict.fromkeys(runs) for variant in _variants(run)]


def without_unit(run: Sequence[Token]) -> list[str]:
    """The keys for a measure whose unit is taken as read: "fifty" for "50%"."""
    kinds = [token.kind for token in run]
    if kinds[-1:] != ["unit"] or kinds[0] != "number" or kinds.count("unit") > 1:
        return []
    if len(run) == 2 and run[1].key in ("am", "pm"):
        # The hour alone is also in "half past seven".
        return []
    number = joined_key(run[:-1])
    return [number, *[f"{number}degrees"] * run[-1].key.startswith("degrees")]
