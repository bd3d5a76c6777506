"""How people choose among things that were read out: by name, letter, number or place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from host.base.spelling import words
from host.language.en.numbers import UNITS, in_figures, in_words
from host.language.en.reading import pieces, sayings
from host.language.en.sentences.aliases import aliases, synonyms
from host.language.en.vocabulary import singulars
from host.language.phrasebook import Phrase, Phrasebook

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


def name_phrases(book: Phrasebook, names: Sequence[str]) -> tuple[Phrase, ...]:
    """For four things. Each phrase means their names, between commas, after an equals sign.

    A name goes before a letter or number.
    """
    phrases: list[Phrase] = []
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
    for synonym, name in sorted(synonyms(names).items()):
        phrases += book.filled("picture", " ".join(synonym), f"={name}")
    return tuple(phrases)


def name_keywords(book: Phrasebook, names: Sequence[str]) -> Iterator[Phrase]:
    """The same four things, as they are named inside a sentence."""
    own = {words(way): name for name in names for way in _said(name)}
    for said, name in (aliases(names) | own).items():
        yield Phrase(said, "answer", f"={name}", rare=True)
    yield from place_keywords(book, [f"={name}" for name in names])
    for run, places in _RUNS.items():
        way = "[the] " + " ".join(in_figures(words(run)))
        yield from book.expand([way], "answer", "=" + ",".join(names[at] for at in places))


def place_phrases(book: Phrasebook, meanings: Sequence[str]) -> Iterator[Phrase]:
    for ordinal, meaning in zip(_ORDINALS, meanings, strict=False):
        yield from book.filled("order", f"({ordinal})", meaning)


def place_keywords(book: Phrasebook, meanings: Sequence[str]) -> Iterator[Phrase]:
    for at, meaning in enumerate(meanings[: len(_ORDINALS)]):
        ordinal = _ORDINALS[at].removesuffix("|last") + "|last" * (at == len(meanings) - 1)
        ways = [f"~({ordinal}) (one|picture|option)", f"~(number|picture|option) {at + 1}"]
        yield from book.expand([*ways, f"~the ({ordinal})"], "answer", meaning)


def own_keywords(book: Phrasebook, speaker: str, subject: str) -> Iterator[Phrase]:
    """The meanings of "myself", and of "himself" or "herself" for whoever is talked about."""
    ways = ["(myself|yours truly|it's me|that's me|be me)", "~me"]
    yield from book.expand(ways, "answer", speaker)
    yield from book.expand(["(himself|herself|themselves|themself)"], "answer", subject)


def title_keywords(book: Phrasebook, titles: Mapping[str, str]) -> Iterator[Phrase]:
    """A title in full or by its last word, in the singular too: "the ten second one"."""
    for id_, title in titles.items():
        *first, last = words(title)
        for start in (first, in_figures(first)):
            for end in (last, *singulars(last)):
                yield Phrase((*start, end), "answer", id_, rare=True)
        # Alone, "second" is a place.
        for end in {last, *singulars(last)}.difference(*map(words, _ORDINALS)):
            yield Phrase((end,), "answer", id_, rare=True)
    yield from place_keywords(book, list(titles))


def number_phrases(book: Phrasebook, values: Sequence[str]) -> tuple[Phrase, ...]:
    return tuple(
        p for at, c in enumerate(values, 1) for p in book.filled("place", _number(at), f"={c}")
    )


def title_phrases(book: Phrasebook, frame: str, titles: Mapping[str, str]) -> tuple[Phrase, ...]:
    """Each means the id of a title, which is said in full, with figures, or by its last word."""
    phrases: list[Phrase] = []
    for id_, title in titles.items():
        ways = map(" ".join, (words(title), in_figures(words(title)), words(title)[-1:]))
        phrases += book.filled(frame, f"({'|'.join(ways)})", id_)
    return tuple(phrases)


def says_final(text: str) -> bool:
    return "final" in text.lower()


@cache
def _pattern(markers: tuple[Phrase, ...]) -> re.Pattern[str]:
    marked = (phrase.words for phrase in markers)
    return re.compile(rf"\b({'|'.join(sorted(map(' '.join, marked), key=len, reverse=True))})\b")


def _unpunctuated(chunk: str) -> str:
    """The symbols of "C++" and "3.5" are no punctuation."""
    is_name = any(piece.has_symbol for piece in pieces(chunk))
    return chunk.strip(",.!?") if is_name else " ".join(words(chunk))


def from_the_marker(markers: tuple[Phrase, ...], text: str) -> str:
    """Of "have it your way then, we say the owl", only "we say the owl" is for the host."""
    plain = " ".join(filter(None, map(_unpunctuated, text.split())))
    marker = next(reversed(list(_pattern(markers).finditer(plain))), None)
    if marker is None:
        return text
    if _HEDGES.intersection(plain[: marker.start()].split()[-1:]):
        return ""
    rest = plain[marker.end() :]
    if not rest:
        return text
    # A reason may follow, but not one that ends in a change of mind.
    return marker[0] + (rest if _WAVERING.search(rest) else _REASON.sub("", rest))
