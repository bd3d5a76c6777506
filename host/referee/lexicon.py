"""A list of terms, and the ways to say each."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import Field, field_validator

from host.data import Record
from host.language.en.abbreviations import SYMBOL_WORDS
from host.language.en.equivalents import is_plain, ways_of, without_unit
from host.language.en.numbers import in_words
from host.language.en.reading import sayings, spoken, without_article
from host.language.en.tokens import Token, joined_key, tokens
from host.phonemes import sound_of
from host.referee.likeness import closeness, is_slip_for
from host.referee.sound_index import SoundIndex
from host.referee.vocabulary import is_everyday
from host.spelling import key, singulars, words

Scope = Literal["closed", "wide", "open"]
"""How much of a theme its list holds: all of it, all the everyday words in it, or a sample."""

_NEAR = 0.72


class Theme(Record):
    name: str = Field(min_length=1)
    scope: Scope
    terms: str
    """One term a line, with its synonyms after commas."""
    unlike: tuple[str, ...] = ()
    """What holds a term and yet is none: a guinea pig is not a country."""

    @field_validator("terms")
    @classmethod
    def _has_terms(cls, terms: str) -> str:
        if not terms.strip():
            raise ValueError("a theme needs terms")
        return terms

    @property
    def size(self) -> int:
        return sum(map(bool, map(str.strip, self.terms.splitlines())))

    @cached_property
    def lexicon(self) -> "Lexicon":
        lines = (line.split(",") for line in self.terms.splitlines())
        return Lexicon(lines, self.scope, self.unlike)


def _exact_parts(text: str) -> list[str]:
    """What no slip may change: the numbers, units, letters and symbols."""
    return [
        token.key
        for token in tokens(text)
        if token.kind in ("number", "unit") or len(token.key) == 1 or token.key in SYMBOL_WORDS
    ]


def _unshared(ways: dict[str, set[str]]) -> dict[str, str]:
    return {way: min(terms) for way, terms in ways.items() if len(terms) == 1}


class Lexicon:
    def __init__(
        self, terms: Iterable[Sequence[str]], scope: Scope, unlike: Iterable[str] = ()
    ) -> None:
        self.scope = scope
        self.unlike = frozenset(map(words, unlike))
        self.terms: dict[str, str] = {}
        """The term for the `spelling.key` of each way that the list gives."""
        self.most_words = 1
        self._spellings: dict[str, str] = {}
        """The term for each way that the list gives."""
        self._listed: dict[str, str] = {}
        self._implied: dict[str, set[str]] = {}
        self._unitless: dict[str, set[str]] = {}
        for ways in terms:
            for way in filter(key, ways):
                self._add(way.strip(), ways[0].strip())
        # A way that the list gives goes before one that it implies, and one that two terms imply
        # names neither.
        self._keys = _unshared(self._implied) | self._listed
        self._nearest = lru_cache(maxsize=512)(self._find_nearest)

    def _add(self, way: str, term: str) -> None:
        self.terms.setdefault(key(way), term)
        self.most_words = max(self.most_words, len(words(way)))
        if is_plain(way):
            listed, implied = key(way), [key(without_article(way))]
        else:
            runs = ways_of(way)
            listed, *implied = map(joined_key, runs)
            implied += filter(str.isalpha, [key(" ".join(token.text for token in runs[0]))])
            self.most_words = max(self.most_words, *map(len, runs))
            for number in (number for run in runs for number in without_unit(run)):
                self._unitless.setdefault(number, set()).add(term)
        if listed not in self._listed:
            self._listed[listed] = self._spellings[way] = term
        for each in implied:
            if each != listed:
                self._implied.setdefault(each, set()).add(term)

    @cached_property
    def said_ways(self) -> list[str]:
        """The `spelling.key` of each way to say a term that is not said as it is written."""
        return [
            key(form)
            for way in self._spellings
            if not is_plain(way)
            for saying in sayings(way)
            for form in (saying, in_words(saying))
        ]

    def find(self, said: str) -> str | None:
        """The term for a key, in the singular or the plural."""
        forms = [said]
        if not said.removesuffix("s")[-1:].isdigit():
            forms += [*singulars(said), *([f"{said}s", f"{said}es"] if len(said) > 2 else ())]
        return next((self._keys[form] for form in forms if form in self._keys), None)

    def exactly(self, said: str) -> str | None:
        return self._keys.get(said)

    def match(self, said: Sequence[Token], length: int) -> str | None:
        """The term that the first `length` tokens name, unless the next makes it another thing."""
        run, following = said[:length], said[length : length + 1]
        is_letter = len(run[-1].key) == 1 and run[-1].kind == "word"
        if is_letter and following and following[0].key in SYMBOL_WORDS:
            return None
        if term := self.find(said_key := joined_key(run)):
            return term
        if len(terms := self._unitless.get(said_key, ())) == 1:
            return None if following and following[0].kind == "unit" else min(terms)
        letters = "".join(token.text for token in run).replace(" ", "")
        return self.find(letters) if letters != said_key and letters.isalpha() else None

    def slip(self, said: str) -> str | None:
        """The term that `said` surely stands for, though it is not spelt like it."""
        for written in self._nearest(said):
            way = written if is_plain(written) else spoken(written)
            if sound_of(way) in map(sound_of, (said, *singulars(said))):
                return self._spellings[written]
            if not (is_plain(written) and is_plain(said)) and _exact_parts(said) != _exact_parts(
                way
            ):
                continue
            if not all(map(is_everyday, words(said))) and is_slip_for(said, way):
                return self._spellings[written]
        return None

    def sounds_like(self, said: str) -> set[str]:
        """The terms that could be misheard as `said`."""
        ways = (way for way in self._nearest(said) if closeness(said, way) >= _NEAR)
        return {self._spellings[way] for way in ways}

    @cached_property
    def _index(self) -> SoundIndex:
        return SoundIndex(list(self._spellings), list(map(key, self._spellings)))

    def _find_nearest(self, said: str) -> list[str]:
        return sorted(self._index.nearest(said), key=lambda way: -closeness(said, way))
