"""A theme's cells as its terms, each with the ways to say it."""

import re
import unicodedata

from host.base.errors import Message
from host.base.spelling import key
from host.language.en.sheets.conjunctions import has_and, is_name_with_a_list
from host.sheets.faults import Faults, quoted

LONGEST = 80  # Characters in a term or a theme's name. More is a sentence.

_GROUPED = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?!,?\d)")
"""299,792, or 1,00,000 as in India."""
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(?<!\d,)(\d+),(\d+)(?![,.]?\d)")
_SPACED_SLASH = re.compile(r"\s/|/\s")
_SPACED_FRACTION = re.compile(r"^(\d+) / (\d+)$")
_SEPARATOR = re.compile(r",|(?<!\d)/|/(?!\d)")
_INITIALS = re.compile(r"[A-Z]{1,2}(?:/[A-Z]{1,2})+|[^,/]*\b(?:[^\W\d]/\w+|\w+/[^\W\d])\b[^,/]*")
"""AC/DC, I/O and km/h."""
_PLAIN_WORDS = re.compile(r"[^\W\d]{3}[^\W\d]*(?:[ '-][^\W\d]+)*")
_INNER_GAP = re.compile(
    r"(?<=[^\W\d])[-\u2010\u2011](?=\w)|(?<=\d)[-\u2010\u2011](?=[^\W\d])|(?<!\d) | (?!\d)"
)
"""A space or an inner hyphen, but not between figures: 9-4 and 1 1/2 are not 94 and 11/2."""
_ACCENT = re.compile("[\u0300-\u036f]")
_UNSPOKEN = re.compile(r"""['"!?\u2018\u2019\u201c\u201d]|\.(?!\d)""")


def _identity(way: str) -> str:
    """The same for two ways that differ only by case, accents, spacing or an inner hyphen."""
    return _INNER_GAP.sub("", _ACCENT.sub("", unicodedata.normalize("NFD", way.casefold())))


def _split(piece: str) -> tuple[list[str], Message | None]:
    """The ways in a piece that has no spaced slash, and a warning if that is a guess."""
    ways = [way.strip() for way in _SEPARATOR.split(piece) if way.strip()]
    if len(ways) < 2:
        return ways, None
    if _INITIALS.fullmatch(piece) or is_name_with_a_list(piece):
        # A stored theme has commas only between ways.
        whole = " ".join(piece.replace(",", " ").split())
        return [whole], Message("term-kept-whole", term=quoted(piece))
    if piece.islower() and not has_and(piece) and all(map(_PLAIN_WORDS.fullmatch, ways)):
        return ways, None
    *others, last = map(quoted, ways)
    listed = Message("list-or", items=others, last=last)
    return ways, Message("term-split", term=quoted(piece), count=len(ways), ways=listed)


def _ways(cell: str, row: int, faults: Faults) -> list[str]:
    if "," not in cell and "/" not in cell:
        return [cell]
    text = _GROUPED.sub(lambda number: number[0].replace(",", ""), cell)
    text = _SPACED_FRACTION.sub(r"\1/\2", text)
    text, decimals = _DECIMAL_COMMA.subn(r"\1.\2", text)
    if decimals:
        faults.warn(row, Message("term-decimal-comma", term=quoted(cell), read=quoted(text)))
    found = []
    for piece in _SPACED_SLASH.split(text):
        ways, doubt = _split(piece.strip())
        found += ways
        if doubt:
            faults.warn(row, doubt)
    return found


def _lowered(way: str) -> str:
    """From a column in capitals. A name such as C, A+ or AC/DC keeps them."""
    return way if len(way) == 1 or re.search(r"[+#/]|-$", way) else way.lower()


def _clash(id_: str, later: tuple[int, str], first: tuple[int, str]) -> Message:
    (row, way), (first_row, first_way) = later, first
    return Message(id_, term=quoted(way), row=row, first=quoted(first_way), first_row=first_row)


def lines(cells: list[tuple[int, str]], faults: Faults) -> list[str]:
    """A term a line, with commas between its ways. Each cell comes with its row's number."""
    in_capitals = all(cell.isupper() for _, cell in cells) and any(
        re.search(r"[^\W\d]{3}", cell) for _, cell in cells
    )
    found = []
    written: dict[str, tuple[int, str]] = {}
    spoken: dict[str, tuple[int, str]] = {}
    for row, cell in cells:
        ways = _ways(cell, row, faults)
        if not any(map(key, ways)) or max(map(len, ways)) > LONGEST:
            faults.add(row, Message("term-unusable", term=quoted(cell), most=LONGEST))
            continue
        kept = []
        for way in ways:
            identity = _identity(way)
            if not key(way):
                faults.unused(Message("unused-wordless-term", term=quoted(way), row=row))
            elif first := written.get(identity):
                faults.unused(_clash("unused-repeated-term", (row, way), first))
            else:
                written[identity] = row, way
                kept.append(_lowered(way) if in_capitals else way)
                first = spoken.setdefault(_UNSPOKEN.sub("", identity), (row, way))
                if first[0] != row:
                    faults.warn(row, _clash("term-sounds-the-same", (row, way), first))
        if kept:
            found.append(", ".join(kept))
    return found
