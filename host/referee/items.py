"""Read numbers, letters and words out of a transcript, however the recogniser wrote them."""

import re
import string
from collections.abc import Iterator, Sequence
from functools import cached_property

from host.numerals import VALUES, in_figures, sayings, worded
from host.referee.lexicon import Lexicon
from host.referee.vocabulary import asides
from host.speech import Expectation
from host.spelling import key, words

_SOUND_LIKE_NUMBERS = {
    "oh": "0",
    "o": "0",
    "nought": "0",
    "won": "1",
    "to": "2",
    "too": "2",
    "tree": "3",
    "free": "3",
    "for": "4",
    "fore": "4",
    "ate": "8",
}
_LETTER_NAMES = (
    "ay/eh be/bee see/sea/cee dee ee eff/ef gee aitch/haitch eye/aye jay kay el/ell em en oh/owe "
    "pea/pee queue/cue are/ar ess/es tea/tee you/yew vee doubleyou ex why zed/zee"
)
_LETTERS = {
    name: letter
    for letter, names in zip(string.ascii_lowercase, _LETTER_NAMES.split(), strict=True)
    for name in (letter, *names.split("/"))
}
_STRANGER = 3.0


def _multiplied(text: str) -> str:
    """As in a telephone number: "double four" is two fours."""
    times = {"double": 2, "triple": 3}
    return re.sub(
        r"(?i)\b(double|triple)[ -](\w+)", lambda m: f"{m[2]} " * times[m[1].lower()], text
    )


class Numbers:
    """Like the other readers, yields an item for each thing said, or "" for a strange word."""

    def __init__(self, wanted: Sequence[str], *, runs_together: bool = True) -> None:
        self._wanted = frozenset(wanted if runs_together else ())
        self._digits = runs_together and all(len(number) == 1 for number in wanted)

    @cached_property
    def expectation(self) -> Expectation:
        numbers = [word for word, value in VALUES.items() if value < 10 or not self._digits]
        phrases = dict.fromkeys(asides(), 2.5) | dict.fromkeys([*numbers, "hundred"], 0.0)
        return Expectation("Say the numbers.", phrases, _STRANGER, numerals=True)

    def read(self, text: str) -> Iterator[str]:
        # "Twenty, one" is two numbers.
        for piece in re.split(r"[,;.!?]", text):
            for word in in_figures(words(_multiplied(piece))):
                if word.isdigit():
                    yield from self._split(word)
                elif word in _SOUND_LIKE_NUMBERS and len(words(piece)) == 1 and word != "oh":
                    yield _SOUND_LIKE_NUMBERS[word]
                elif word == "oh" and self._digits and "0" in self._wanted:
                    yield "0"
                elif word not in asides():
                    yield _SOUND_LIKE_NUMBERS.get(word, "")

    def _split(self, figures: str) -> list[str]:
        """Whisper writes "123" for "one, two, three"."""
        if self._digits:
            return list(figures)
        ways: dict[int, list[str]] = {0: []}
        for end in range(1, len(figures) + 1):
            for start in range(max(0, end - 4), end):
                if start in ways and figures[start:end] in self._wanted:
                    ways.setdefault(end, [*ways[start], figures[start:end]])
        return ways.get(len(figures), [figures])


class Letters:
    def __init__(self, wanted: Sequence[str]) -> None:
        self._spelling = "".join(wanted)

    @cached_property
    def expectation(self) -> Expectation:
        phrases = dict.fromkeys(asides(), 2.5) | dict.fromkeys([*_LETTERS, "double"], 1.0)
        phrases |= dict.fromkeys(string.ascii_lowercase, 0.0)
        # Whisper runs letters together as often as it parts them.
        return Expectation("Say it letter by letter.", phrases, 1.5)

    def read(self, text: str) -> Iterator[str]:
        times = 1
        for written in re.findall(r"[^\W_]+", re.sub(r"(?i)double[ -](u|you)\b", "w", text)):
            word = key(written)
            if word == "double":
                times = 2
                continue
            if written.isupper() and (word not in _LETTERS or word in self._spelling):
                yield from word * times
            elif word in _LETTERS:
                yield from _LETTERS[word] * times
            elif word not in asides():
                # A word written whole may have been spelt or only said.
                yield from [""] * (len(word) if word == self._spelling else 1)
            times = 1


def _plain(text: str) -> tuple[str, ...]:
    """The "and" in a number is said or not, as people please."""
    return words(re.sub(r"(?i)\b(hundred|thousand|million) and\b", r"\1", text))


class Words:
    def __init__(self, wanted: Sequence[Sequence[str]], fellows: Sequence[str] = ()) -> None:
        """`fellows` are wrong answers of the same kind: the other months."""
        said = (
            [ways[0], *(" ".join(_plain(each)) for way in ways for each in sayings(way))]
            for ways in wanted
        )
        self._lexicon = Lexicon([*said, *([fellow] for fellow in fellows)], "open")
        self._numerals = any(re.search(r"\d", way) for ways in wanted for way in ways)

    @cached_property
    def expectation(self) -> Expectation:
        phrases = dict.fromkeys(asides(), 1.5) | dict.fromkeys(self._lexicon.terms, 0.0)
        return Expectation("", phrases, 2.0, numerals=self._numerals)

    def read(self, text: str) -> Iterator[str]:
        said, at = _plain(worded(text)), 0
        while at < len(said):
            for end in range(min(len(said), at + self._lexicon.most_words + 1), at, -1):
                if term := self._lexicon.find("".join(said[at:end])):
                    yield key(term)
                    break
            if not term and said[at] not in asides():
                yield key(self._lexicon.slip(said[at]) or "")
            at = end


_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"


def reader_for(
    wanted: Sequence[Sequence[str]], *, runs_together: bool
) -> Numbers | Letters | Words:
    items = [key(ways[0]) for ways in wanted]
    if all(re.fullmatch(r"[0-9]{1,3}", way.strip()) for ways in wanted for way in ways):
        return Numbers(items, runs_together=runs_together)
    if all(len(item) == 1 and item.isalpha() for item in items):
        return Letters(items)
    kinds = (kind.split() for kind in (_MONTHS, _DAYS))
    return Words(wanted, next((kind for kind in kinds if set(items) <= set(kind)), ()))
