"""How people choose among things that were read out: by name, letter, number or place."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from host.base.spelling import words
from host.language.en.numbers import UNITS, in_figures, in_words
from host.language.en.reading import pieces, sayings
from host.language.en.sentences.aliases import aliases, synonyms
from host.language.en.vocabulary import singulars
from host.language.phrasebook import Phrase, Phrasebook

BETWEEN_NAMES = "\n"
"""In the meaning of a phrase that picks several. No name has it."""
_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th")
_LONGEST_NAME = 25  # Words. The grammar takes a few more in a breath.
_LETTERS = ("a", "b", "c", "d")
_NUMBERED = re.compile(r"([^0-9-]*)([0-9]+(?:[.,][0-9]+)*)( [^0-9]*|[^\w ]*)")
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


def _bare_numbers(names: Sequence[str]) -> dict[str, str]:
    """Where names differ only by a number, as "6 legs" and "8 legs" do, it is enough."""
    found = [each for name in names if (each := _NUMBERED.fullmatch(name))]
    rests = {(each[1], each[3].removesuffix("s")) for each in found}
    return {each[0]: each[2] for each in found if len(found) == len(names) and len(rests) == 1}


def _names_said(names: Sequence[str]) -> dict[str, list[str]]:
    numbers = _bare_numbers(names)
    said = {
        name: [*_said(name), *(_said(numbers[name]) if name in numbers else ())] for name in names
    }
    # "It's" and "its" are told apart only by their places.
    owns = Counter(ways[0] for ways in said.values())
    return {name: ways for name, ways in said.items() if ways[0] and owns[ways[0]] == 1}


def can_be_told_apart(names: Sequence[str]) -> bool:
    """Whether each can be picked by saying it."""
    said = list(map(words, names))
    if max(map(len, said)) > _LONGEST_NAME:
        return False
    return (all(said) and len(set(said)) == len(names)) or len(_names_said(names)) == len(names)


class _Marks(NamedTuple):
    """For each place, the ways to name it. None of a kind that would be taken for a name."""

    numbers: Sequence[str]
    letters: Sequence[str]
    ordinals: Sequence[str]


def _marks(names: Sequence[str]) -> _Marks:
    """Among 2, 4 and 6, "two" is the first choice, so that no number can be a place."""
    said = _names_said(names)
    taken = {way: at for at, name in enumerate(names) for way in said.get(name, ())}

    def unless_taken(marks: Sequence[str]) -> Sequence[str]:
        ways = ((at, way) for at, mark in enumerate(marks) for way in mark.split("|"))
        return marks if all(taken.get(way, at) == at for at, way in ways) else ()

    numbers = [f"{UNITS[n]}|{n}" for n in range(1, len(names) + 1)]
    return _Marks(*map(unless_taken, (numbers, _LETTERS[: len(names)], _ordinals(len(names)))))


def _ordinals(count: int) -> list[str]:
    return [f"{each}|last" if n == count else each for n, each in enumerate(_ORDINALS[:count], 1)]


def labels(names: Sequence[str]) -> list[str]:
    """What the host may call each place: its number, unless that is a name, or else its letter."""
    marks = _marks(names)
    if marks.numbers:
        return [mark.partition("|")[2] for mark in marks.numbers]
    letters = [mark.upper() for mark in marks.letters]
    return letters or [mark.partition("|")[0] for mark in _ordinals(len(names))]


def _meaning(names: Sequence[str]) -> str:
    return "=" + BETWEEN_NAMES.join(names)


def _runs(names: Sequence[str]) -> dict[str, str]:
    """The meaning of each, among so many names."""
    runs = {"first two": names[:2], "last two": names[-2:]} if len(names) > 2 else {}
    if len(names) > 3:
        runs |= {"middle two": names[1:3], "first three": names[:3], "last three": names[-3:]}
    return {run: _meaning(each) for run, each in runs.items()}


def name_phrases(book: Phrasebook, names: Sequence[str]) -> tuple[Phrase, ...]:
    """For two to four things. Each phrase means an equals sign, and then their names.

    A name goes before a letter or number.
    """
    phrases: list[Phrase] = []
    said, marks = _names_said(names), _marks(names)
    for name, (own, *others) in said.items():
        ways = {*others, *_slips(own)}
        ways -= {way for other, theirs in said.items() if other != name for way in theirs}
        ways = ways - {""} | {own}
        named = book.filled("picture", f"({'|'.join(sorted(ways))})", f"={name}")
        phrases += (phrase._replace(rare=True) for phrase in named)
    for at, name in enumerate(names):
        if bare := "|".join((*marks.letters[at : at + 1], *marks.numbers[at : at + 1])):
            phrases += book.filled("place", f"({bare})", f"={name}")
        for ordinal in marks.ordinals[at : at + 1]:
            phrases += book.filled("order", f"({ordinal})", f"={name}")
        if not marks.numbers:
            numbers = [f"number {way}" for way in said.get(name, ())]
            phrases += book.expand(numbers, "answer", f"={name}")
        outright = f"(option|choice) ({_LETTERS[at]}|{_number(at + 1)})"
        phrases += book.expand([outright], "answer", f"={name}")
    for run, meaning in _runs(names).items():
        phrases += book.filled("order", run, meaning)
    for name in names:
        # "The pin" will do for a safety pin. "Ben" is a player, even beside Big Ben.
        short = "".join(words(name)[1:][-1:])
        if sum(short in words(other) for other in names) == 1:
            phrases += book.expand([f"[it's] the {short}"], "answer", f"={name}")
    for synonym, name in sorted(synonyms(names).items()):
        phrases += book.filled("picture", " ".join(synonym), f"={name}")
    return tuple(phrases)


def _slips(name: str) -> set[str]:
    """As one word, and in the plural or the singular. "As" is not the letter A."""
    singular = name.removesuffix("s") if len(name) > 2 else name
    return {name.replace(" ", ""), f"{name}s", singular}


def name_keywords(book: Phrasebook, names: Sequence[str]) -> Iterator[Phrase]:
    """The same things, as they are named inside a sentence."""
    own = {words(way): name for name, ways in _names_said(names).items() for way in ways}
    for said, name in (aliases(names) | own).items():
        yield Phrase(said, "answer", f"={name}", rare=True)
    marks = _marks(names)
    meanings = [f"={name}" for name in names]
    if marks.ordinals:
        yield from place_keywords(book, meanings, numbered=bool(marks.numbers))
    for run, meaning in _runs(names).items():
        way = "[the] " + " ".join(in_figures(words(run)))
        yield from book.expand([way], "answer", meaning)


def place_phrases(book: Phrasebook, meanings: Sequence[str]) -> Iterator[Phrase]:
    for ordinal, meaning in zip(_ordinals(len(_ORDINALS)), meanings, strict=False):
        yield from book.filled("order", f"({ordinal})", meaning)


def place_keywords(
    book: Phrasebook, meanings: Sequence[str], *, numbered: bool = True
) -> Iterator[Phrase]:
    for n, (ordinal, meaning) in enumerate(
        zip(_ordinals(len(meanings)), meanings, strict=False), 1
    ):
        ways = [f"~({ordinal}) (one|picture|option)", *[f"~(number|picture|option) {n}"] * numbered]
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
        for end in {last, *singulars(last)}.difference(*map(words, _ordinals(len(_ORDINALS)))):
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
