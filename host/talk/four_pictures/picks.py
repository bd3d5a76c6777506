"""Read wagers and picks: several in a breath, by name, letter or number, with changes of mind."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from host.language.en.numbers import UNITS, in_words
from host.language.en.reading import pieces, sayings
from host.spelling import words
from host.talk import phrasebook
from host.talk.grammar import CORRECTION, Meaning
from host.talk.phrasebook import Phrase

_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th|last")
_PAIRS = {"first two": (0, 1), "middle two": (1, 2), "last two": (2, 3)}
_RUNS = {**_PAIRS, "first three": (0, 1, 2), "last three": (1, 2, 3)}
_HEDGES = frozenset(words("if should shall do did can could would will unless before don't not"))
_REASON = re.compile(r" (because|cause|cos|since) .*")
_WAVERING = re.compile(r"\b(no|wait|actually|or|unless|but|maybe)\b")


def _number(n: int) -> str:
    return f"({UNITS[n]}|{n})"


def _said(name: str) -> list[str]:
    """The ways to say a name, its own first."""
    ways = [in_words(way) for way in sayings(name)]
    if not any(piece.has_symbol for piece in pieces(name)):
        ways.insert(0, name)
    said = [" ".join(words(way)) for way in ways]
    # The "and" in a number is said or not, as people please.
    said += [re.sub(r"\b(hundred|thousand|million) and\b", r"\1", way) for way in said]
    said += [re.sub("^one (?=hundred|thousand|million)", "", way) for way in said]
    return list(filter(None, said)) or [" ".join(words(name))]


def picture_phrases(names: Sequence[str]) -> tuple[Phrase, ...]:
    """Each means the pictures' names, between commas. A name goes before a letter or number."""
    book, phrases = phrasebook.phrasebook(), list[Phrase]()
    said = {name: _said(name) for name in names}
    for name, (own, *others) in said.items():
        ways = {*others, own.replace(" ", ""), f"{own}s", own.removesuffix("s")}
        ways -= {way for other in names if other != name for way in said[other]}
        ways = ways - {""} | {own}
        named = book.filled("picture", f"({'|'.join(sorted(ways))})", f"={name}")
        phrases += (phrase._replace(rare=True) for phrase in named)
    for at, name in enumerate(names):
        phrases += book.filled("place", f"({'abcd'[at]}|{_number(at + 1)})", f"={name}")
        phrases += book.filled("order", f"({_ORDINALS[at]})", f"={name}")
    for run, places in _RUNS.items():
        phrases += book.filled("order", run, "=" + ",".join(names[at] for at in places))
    for name in names:
        # "The pin" will do for a safety pin. "Ben" is a player, even beside Big Ben.
        short = "".join(words(name)[1:][-1:])
        if sum(short in words(other) for other in names) == 1:
            phrases += book.expand([f"[it's] the {short}"], "answer", f"={name}")
    return tuple(phrases)


def seat_phrases(colours: Sequence[str]) -> tuple[Phrase, ...]:
    book = phrasebook.phrasebook()
    return tuple(
        p for at, c in enumerate(colours, 1) for p in book.filled("place", _number(at), f"={c}")
    )


def _values(part: Meaning) -> list[str]:
    return part.name[1:].split(",") if part.name.startswith("=") else []


def _tries(parts: Sequence[Meaning]) -> Iterator[Sequence[Meaning]]:
    """The stretches between changes of mind."""
    cuts = [at for at, part in enumerate(parts) if part in (CORRECTION, Meaning("no"))]
    for start, end in zip([-1, *cuts], [*cuts, len(parts)], strict=True):
        yield parts[start + 1 : end]


def group_answer(names: Sequence[str], needed: int, parts: Sequence[Meaning]) -> Meaning | None:
    """`final` or `bare` with the pictures, or a plain `yes` or `no` to what was said back."""
    picks: list[str] = []
    for attempt in _tries(parts):
        marks = [at for at, part in enumerate(attempt) if part.name in ("all-but", "not")]
        split = marks[0] if marks else len(attempt)
        named, barred = (
            list(dict.fromkeys(name for part in side for name in _values(part)))
            for side in (attempt[:split], attempt[split:])
        )
        so_far = named or picks
        if barred and attempt[split].name == "not" and barred[0] in so_far:
            # "Owl and bat. No, not the owl: the fox."
            picks, named = [name for name in names if (name in so_far) != (name in barred)], []
        elif barred and not named:
            named = [name for name in names if name not in barred]
            # "Not the owl" is an argument, unless it leaves the right number.
            if attempt[split].name == "not" and (len(barred) > 1 or len(named) != needed):
                return None
        if named:
            # "The owl and the bat, no, the fox" keeps the owl.
            kept = [name for name in picks if name not in named] if len(picks) == needed else []
            picks = kept[: max(0, needed - len(named))] + named
    said = {part.name for part in parts}
    if picks and parts[-1] not in (CORRECTION, Meaning("no")):
        return Meaning(
            "final" if "final" in said else "bare", tuple(n for n in names if n in picks)
        )
    if parts[-1] in (CORRECTION, Meaning("no")):
        return Meaning("no")
    return Meaning("yes") if said & {"yes", "final"} else None


def each_players(parts: Sequence[Meaning]) -> Meaning | None:
    """`each`, with a colour and a value by turns. The colour is "" for the player who was asked."""
    given: dict[str, str] = {}
    who, fresh = "", True
    for part in parts:
        if part.name == "who":
            who, fresh = part.details[0], True
        elif part.name == "for" and given:
            who, given[part.details[0]] = "", given.pop(who, "")
            fresh = True
        elif part in (CORRECTION, Meaning("no")):
            fresh = True
        elif part.name != "yes":
            (value, *more) = _values(part) or part.details or (part.name,)
            if more or not (fresh or given.get(who) == value):
                return None
            given[who], fresh = value, False
    if not given or not all(given.values()) or (fresh and parts[-1].name != "for"):
        return None
    return Meaning("each", tuple(each for pair in given.items() for each in pair))


@cache
def _markers() -> re.Pattern[str]:
    marked = (p.words for p in phrasebook.answers("group") if p.meaning == "final")
    return re.compile(rf"\b({'|'.join(sorted(map(' '.join, marked), key=len, reverse=True))})\b")


def _unpunctuated(chunk: str) -> str:
    """The symbols of "C++" and "3.5" are no punctuation."""
    is_name = any(piece.has_symbol for piece in pieces(chunk))
    return chunk.strip(",.!?") if is_name else " ".join(words(chunk))


def from_the_marker(text: str) -> str:
    """Of "have it your way then, we say the owl", only "we say the owl" is for the host."""
    plain = " ".join(filter(None, map(_unpunctuated, text.split())))
    marker = next(reversed(list(_markers().finditer(plain))), None)
    if marker is None:
        return text
    if _HEDGES.intersection(plain[: marker.start()].split()[-1:]):
        return ""
    rest = plain[marker.end() :]
    if not rest:
        return text
    # A reason may follow, but not one that ends in a change of mind.
    return marker[0] + (rest if _WAVERING.search(rest) else _REASON.sub("", rest))
