"""Read numbers, letters and words out of a transcript, however the recogniser wrote them."""

import re
import string
from collections.abc import Iterator, Sequence
from functools import cached_property

from host.language.en.abbreviations import SYMBOL_WORDS
from host.language.en.equivalents import value_of
from host.language.en.numbers import VALUES, in_figures
from host.language.en.tokens import Token, identity, tokens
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
_WITH_SYMBOL = re.compile(rf"(?i)\b[a-z](?:[+#♯♭]+|[ -](?:{'|'.join(sorted(SYMBOL_WORDS))})\b)")
"""C sharp is not C."""
_DOZENS = re.compile(r"(?i)\b(?:(?:half a|half|baker.?s|\w+) )?dozen\b")
WRONG_NUMBER = "#"
"""Begins the item for a number that is plainly not the answer."""


def _multiplied(text: str) -> str:
    """As in a telephone number: "double four" is two fours."""
    times = {"double": 2, "triple": 3}
    return re.sub(
        r"(?i)\b(double|triple)[ -](\w+)", lambda m: f"{m[2]} " * times[m[1].lower()], text
    )


def _dozens(found: re.Match[str]) -> str:
    return " ".join(token.key for token in tokens(found[0]))


class Numbers:
    """Like the other readers, yields an item for each thing said, or "" for a strange word."""

    def __init__(self, wanted: Sequence[str], *, runs_together: bool = True) -> None:
        self._wanted = frozenset(wanted if runs_together else ())
        self._sole = wanted[0] if len(wanted) == 1 else None
        self._digits = runs_together and all(len(number) == 1 for number in wanted)

    @cached_property
    def expectation(self) -> Expectation:
        numbers = [word for word, value in VALUES.items() if value < 10 or not self._digits]
        phrases = dict.fromkeys(asides(), 2.5) | dict.fromkeys([*numbers, "hundred"], 0.0)
        return Expectation("Say the numbers.", phrases, _STRANGER, numerals=True)

    def read(self, text: str) -> Iterator[str]:
        if self._sole is None or self._wanted:
            yield from self._read_run(_DOZENS.sub(_dozens, text))
            return
        # One number is wanted, so "3.5", "minus three" and "three thousand" are not 3.
        said = [token for token in tokens(_multiplied(text)) if token.kind != "pause"]
        items = [
            self._item(token)
            for token in said
            if token.kind == "number" or token.key not in asides()
        ]
        if len(said) == 1 and said[0].key in _SOUND_LIKE_NUMBERS and said[0].key != "oh":
            items = [_SOUND_LIKE_NUMBERS[said[0].key]]
        in_parts = "".join(_SOUND_LIKE_NUMBERS.get(token.key, token.key) for token in said)
        # "Nine one one" and "one eighty".
        is_whole = len(self._sole) == 3 and in_parts == self._sole and not re.search("[0-9]", text)
        yield from [self._sole] if is_whole else items

    def _item(self, token: Token) -> str:
        if token.kind != "number":
            return "0" if token.key == "none" else _SOUND_LIKE_NUMBERS.get(token.key, "")
        if " out of " in token.text:
            return token.key.partition("/")[0]
        # "Fourth" may do for 4, which is for the referee to say.
        return "" if token.key == f"{self._sole}th" else token.key

    def _read_run(self, text: str) -> Iterator[str]:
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
        times, text = 1, _WITH_SYMBOL.sub(" symbol ", text)
        if len(self._spelling) == 1:
            text = re.sub(r"(?i)\b[a-z]-(?!\w)", " symbol ", text)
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


class Words:
    def __init__(self, wanted: Sequence[Sequence[str]], fellows: Sequence[str] = ()) -> None:
        """`fellows` are wrong answers of the same kind: the other months."""
        self._lexicon = Lexicon([*wanted, *([fellow] for fellow in fellows)], "open")
        runs = [tokens(way) for ways in wanted for way in ways]
        numbers = [token for run in runs for token in run if token.kind == "number"]
        self._numerals = any(re.search(r"\d", token.text) for token in numbers)
        self._values = {value_of(token.key) for token in numbers}
        if any(token.key == "percent" for run in runs for token in run):
            self._values |= {value / 100 for value in self._values if value}
        self._are_numbers = all(
            [token.kind for token in run] in (["number"], ["number", "unit"]) for run in runs
        )

    @cached_property
    def expectation(self) -> Expectation:
        ways = [*self._lexicon.index.spoken_keys(), *self._lexicon.terms]
        phrases = dict.fromkeys(asides(), 1.5) | dict.fromkeys(ways, 0.0)
        return Expectation("", phrases, 2.0, numerals=self._numerals)

    def read(self, text: str) -> Iterator[str]:
        said, at = [token for token in tokens(text) if token.kind != "pause"], 0
        while at < len(said):
            ahead = said[at : at + self._lexicon.most_words + 2]
            for length in range(min(len(ahead), self._lexicon.most_words + 1), 0, -1):
                if term := self._lexicon.match(ahead, length):
                    yield identity(term)
                    break
            if not term and (self._are_numbers or ahead[0].text not in asides()):
                yield from self._unlisted(ahead)
            at += length

    def _unlisted(self, said: Sequence[Token]) -> Iterator[str]:
        token = said[0]
        if token.kind == "number":
            # Two quarters for a half, or the number in another unit, is for the referee.
            is_wrong = self._are_numbers and value_of(token.key) not in (None, *self._values)
            yield WRONG_NUMBER + token.key if is_wrong and None not in self._values else ""
        elif len(token.text) == 1 and said[1:] and said[1].key in SYMBOL_WORDS:
            yield ""
        elif token.text not in asides():
            yield identity(self._lexicon.slip(token.text) or "")


_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"


def reader_for(
    wanted: Sequence[Sequence[str]], *, runs_together: bool
) -> Numbers | Letters | Words:
    items = [identity(ways[0]) for ways in wanted]
    if any(len(set(map(identity, ways))) > 1 for ways in wanted) and len(max(items, key=len)) < 4:
        # Only a lexicon knows that 13 will do for "12 / 13".
        return Words(wanted)
    if all(re.fullmatch(r"0|[1-9][0-9]{0,2}", way.strip()) for ways in wanted for way in ways):
        return Numbers(items, runs_together=runs_together)
    if all(re.fullmatch("[a-z]", identity(way)) for ways in wanted for way in ways):
        return Letters(items)
    kinds = (kind.split() for kind in (_MONTHS, _DAYS))
    return Words(wanted, next((kind for kind in kinds if set(items) <= set(kind)), ()))
