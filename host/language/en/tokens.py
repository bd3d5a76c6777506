"""Cut a text into words, numbers and units, each with a key that is the same however it was put."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from host.base.spelling import key, words
from host.language.en.number_phrases import LONGEST_PHRASE, leading_number
from host.language.en.reading import pieces
from host.language.en.written.units import BY_NAME, CURRENCIES, Unit

PERCENT = "percent"
"""The key of that unit."""
_PAUSE = re.compile(r"[,;!?]|(?<=\w\w\w)\.|^\.")
"""The full stops of "U.S.A." end nothing."""
_WORD = re.compile(r"[0-9]+\.[0-9]+|[^\s-]+")
_LONGEST_UNIT = max(map(len, BY_NAME))
_HUNDREDTHS = dict(CURRENCIES.values())


class Token(NamedTuple):
    key: str
    text: str
    """Its words as they are said, apart from plain numbers."""
    written: str
    """In lower case. Empty if it came in one piece with the token before."""
    kind: Literal["word", "number", "unit", "pause"] = "word"


def _said(text: str) -> Iterator[str]:
    for part in _WORD.findall(text):
        yield from (part,) if re.fullmatch(r"[0-9]+\.[0-9]+", part) else words(part)


def _words(text: str, *, is_read: bool) -> Iterator[tuple[str, str]]:
    """Each as it is said and as it was written, with "," for a pause."""
    for piece in () if is_read else pieces(text):
        if piece.span:
            written = piece.written.lower().rstrip(".") if piece.written != "&" else "and"
            said = _said(piece.literal)
            is_phrase = " " in written and not piece.has_symbol
            for n, word in enumerate(said):
                yield word, word if is_phrase else "" if n else written
            continue
        for n, clause in enumerate(_PAUSE.split(piece.written)):
            yield from [(",", "")] * bool(n)
            yield from ((word, word) for word in words(clause))
    if is_read:
        yield from ((word, word) for word in _said(text))


def _unit(said: Sequence[str]) -> tuple[Unit, int] | None:
    for length in range(min(_LONGEST_UNIT, len(said)), 0, -1):
        if unit := BY_NAME.get(tuple(said[:length])):
            return unit, length
    return None


def _small_change(unit: Unit, said: Sequence[str]) -> tuple[int, int]:
    """The cents that follow "four dollars", and how many words they take."""
    joined = "and" in said[:1]
    found = leading_number(said[joined:]) if _HUNDREDTHS.get(unit) else None
    if found is None or not re.fullmatch("[0-9]{1,2}", found.key):
        return 0, 0
    length = joined + found.length
    if named := _unit(said[length:]):
        return (int(found.key), length + named[1]) if named[0] == _HUNDREDTHS[unit] else (0, 0)
    return int(found.key), length


@lru_cache(maxsize=1024)
def tokens(text: str, *, is_read: bool = False) -> tuple[Token, ...]:
    """Of a transcript or a typed line; or with `is_read`, of one of `reading.sayings`."""
    pairs = list(_words(text, is_read=is_read))
    said, found, at = [word for word, _ in pairs], list[Token](), 0

    def take(key: str, length: int, kind: Literal["word", "number", "unit", "pause"]) -> None:
        nonlocal at
        parts = [pair for pair in pairs[at : at + length] if pair[0] != "," or kind == "pause"]
        text, written = (" ".join(filter(None, side)) for side in zip(*parts, strict=True))
        found.append(Token(key, text, written, kind))
        at += length

    while at < len(said):
        if not (number := leading_number(said[at : at + LONGEST_PHRASE])):
            take(said[at], 1, "pause" if said[at] == "," else "word")
            continue
        take(number.key, number.length, "number")
        if named := _unit(said[at : at + _LONGEST_UNIT]):
            unit, length = named
            cents, more = _small_change(unit, said[at + length : at + LONGEST_PHRASE])
            if more and re.fullmatch("-?[0-9]+", number.key):
                amount = Decimal(f"{number.key}.{cents:02}").normalize()
                found[-1], length = found[-1]._replace(key=f"{amount:f}"), length + more
            take(key(unit.many), length, "unit")
    return tuple(found)


def joined_key(run: Sequence[Token]) -> str:
    """The same for "sea horse" and "seahorse", but not for "2 5" and "25"."""
    text, last = "", ""
    for token in run:
        if token.kind != "pause":
            text += "|" * (token.kind == last == "number") + token.key
            last = token.kind
    return text


def identity(text: str) -> str:
    """The same for "12" and "a dozen", but not for "C" and "C++"."""
    return joined_key(tokens(text))
