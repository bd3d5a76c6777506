"""A list of terms, and the ways to say each."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import Field, field_validator
from rapidfuzz import process
from rapidfuzz.distance import Indel

from host.data import Record
from host.phonemes import sound_of
from host.referee.likeness import closeness, is_slip_for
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


class Lexicon:
    def __init__(
        self, terms: Iterable[Sequence[str]], scope: Scope, unlike: Iterable[str] = ()
    ) -> None:
        self.scope = scope
        self.unlike = frozenset(map(words, unlike))
        self.terms: dict[str, str] = {}
        """The term for each key of a way to say it."""
        self._spellings: dict[str, str] = {}
        for ways in terms:
            for way in filter(key, ways):
                self.terms.setdefault(key(way), ways[0].strip())
                self._spellings.setdefault(key(way), way.strip())
        self.most_words = max((len(words(way)) for way in self._spellings.values()), default=1)
        self._nearest = lru_cache(maxsize=512)(self._find_nearest)

    def find(self, said: str) -> str | None:
        """The term for a key, in the singular or the plural."""
        forms = (said, *singulars(said), *([f"{said}s", f"{said}es"] if len(said) > 2 else ()))
        return next((self.terms[form] for form in forms if form in self.terms), None)

    def slip(self, said: str) -> str | None:
        """The term that `said` surely stands for, though it is not spelt like it."""
        for way in self._nearest(said):
            same = sound_of(way) in map(sound_of, (said, *singulars(said)))
            if same or (not all(map(is_everyday, words(said))) and is_slip_for(said, way)):
                return self.terms[key(way)]
        return None

    def sounds_like(self, said: str) -> set[str]:
        """The terms that could be misheard as `said`."""
        ways = (way for way in self._nearest(said) if closeness(said, way) >= _NEAR)
        return {self.terms[key(way)] for way in ways}

    @cached_property
    def _sounds(self) -> dict[str, str]:
        return {way: sound_of(way) for way in self._spellings.values()}

    def _find_nearest(self, said: str) -> list[str]:
        scorer = Indel.normalized_similarity
        by_sound = process.extract(sound_of(said), self._sounds, scorer=scorer, limit=12)
        spelt = process.extract(key(said), list(self._spellings), scorer=scorer, limit=3)
        ways = [way for *_, way in by_sound] + [self._spellings[k] for k, *_ in spelt]
        return sorted(ways, key=lambda way: -closeness(said, way))
