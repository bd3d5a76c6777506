"""A list of terms, and the ways to say each."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import Field, field_validator

from host.base.errors import Invalid
from host.base.record import Record
from host.base.spelling import key, words
from host.language.en.answers.equivalents import is_plain
from host.language.en.likeness import closeness, is_misspelling_of
from host.language.en.phonemes import sound_of
from host.language.en.reading import spoken
from host.language.en.tokens import Token, joined_key, tokens
from host.language.en.vocabulary import inflections, is_everyday, singulars
from host.language.en.written.abbreviations import SYMBOL_WORDS
from host.referee.sound_index import SoundIndex
from host.referee.term_index import TermIndex

Scope = Literal["closed", "wide", "open"]
"""How much of a theme its list holds: all of it, all the everyday words in it, or a sample."""

_MIN_CLOSENESS = 0.72
"""Closeness in sound, from 0 to 1, from which one word may be misheard as another."""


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
            raise Invalid("theme-needs-terms")
        return terms

    @property
    def size(self) -> int:
        return sum(map(bool, map(str.strip, self.terms.splitlines())))

    @cached_property
    def lexicon(self) -> "Lexicon":
        lines = (line.split(",") for line in self.terms.splitlines())
        return Lexicon(lines, self.scope, self.unlike)


def _exact_parts(text: str) -> list[str]:
    """What no correction may change: the numbers, units, letters and symbols."""
    return [
        token.key
        for token in tokens(text)
        if token.kind in ("number", "unit") or len(token.key) == 1 or token.key in SYMBOL_WORDS
    ]


class Lexicon:
    def __init__(
        self, terms: Iterable[Sequence[str]], scope: Scope, unlike: Iterable[str] = ()
    ) -> None:
        self.scope = scope
        self.unlike = frozenset(map(words, unlike))
        self.terms: dict[str, str] = {}
        """The term for the `spelling.key` of each way that the list gives."""
        self._spellings: dict[str, str] = {}
        """The term for each way that the list gives."""
        self.index = TermIndex()
        for ways in terms:
            term = ways[0].strip()
            for way in filter(key, map(str.strip, ways)):
                self.terms.setdefault(key(way), term)
                self._spellings.setdefault(way, term)
                self.index.add(way, term)
        self.most_words = self.index.most_tokens
        self._nearest = lru_cache(maxsize=512)(self._find_nearest)

    def find(self, said: str) -> str | None:
        """The term for a key, in the singular or the plural."""
        return next(filter(None, map(self.index.get, inflections(said))), None)

    def match(self, said: Sequence[Token], length: int) -> str | None:
        """The term that the first `length` tokens name, unless the next makes it another thing."""
        run, following = said[:length], said[length : length + 1]
        # H2O is not named by H2O2, nor O2 by CO2.
        if not run[0].written or any(not t.written and t.kind != "unit" for t in following):
            return None
        is_letter = len(run[-1].key) == 1 and run[-1].kind == "word"
        if is_letter and following and following[0].key in SYMBOL_WORDS:
            return None
        if term := self.find(said_key := joined_key(run)):
            return term
        if term := self.index.get_without_unit(said_key):
            return None if following and following[0].kind == "unit" else term
        letters = "".join(token.text for token in run).replace(" ", "")
        return self.find(letters) if letters != said_key and letters.isalpha() else None

    def correct(self, said: str) -> str | None:
        """The term that `said` surely stands for, though it is not spelt like it."""
        for written in self._nearest(said):
            way = written if is_plain(written) else spoken(written)
            if sound_of(way) in map(sound_of, (said, *singulars(said))):
                return self._spellings[written]
            is_exact = not (is_plain(written) and is_plain(said)) or written[-2:-1] == " "
            if is_exact and _exact_parts(said) != _exact_parts(way):
                continue
            if not all(map(is_everyday, words(said))) and is_misspelling_of(said, way):
                return self._spellings[written]
        return None

    def sounds_like(self, said: str) -> set[str]:
        """The terms that could be misheard as `said`."""
        ways = (way for way in self._nearest(said) if closeness(said, way) >= _MIN_CLOSENESS)
        return {self._spellings[way] for way in ways}

    @cached_property
    def _sounds(self) -> SoundIndex:
        return SoundIndex(list(self._spellings), list(map(key, self._spellings)))

    def _find_nearest(self, said: str) -> list[str]:
        return sorted(self._sounds.nearest(said), key=lambda way: -closeness(said, way))
