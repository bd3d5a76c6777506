"""Look a term up by the key of any way to say it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Indel

from host.base.spelling import key, words
from host.language.en.answers.equivalents import is_plain, ways_of, without_unit
from host.language.en.numbers import in_words
from host.language.en.reading import sayings, without_article
from host.language.en.tokens import joined_key

_MOST_READ_AHEAD = 500
"""Ways with a number in them. Each takes 0.4 ms to read, so more are read only when needed."""
_READ_ON_DEMAND = 8
"""How many of those are read for a key, the nearest in spelling first."""
_NUMBER_TOKENS = 4
"""The most that a number adds to a way when it is said in parts, as "one two three four five"."""
_NUMBERED = re.compile(r"[A-Za-z ]*[0-9][A-Za-z0-9 ]*")


def _sole(terms: set[str] | None) -> str | None:
    return min(terms) if terms and len(terms) == 1 else None


class TermIndex:
    def __init__(self) -> None:
        self.most_tokens = 1
        self._listed: dict[str, str] = {}
        self._implied: dict[str, set[str]] = {}
        self._unitless: dict[str, set[str]] = {}
        self._read: list[str] = []
        self._unread: list[tuple[str, str]] = []
        self._unread_keys: list[str] = []
        self._read_near = lru_cache(maxsize=1024)(self._read_nearest)

    def add(self, way: str, term: str) -> None:
        if len(self._read) >= _MOST_READ_AHEAD and _NUMBERED.fullmatch(way):
            self._unread.append((way, term))
            self._unread_keys.append(key(way))
            self.most_tokens = max(self.most_tokens, len(words(way)) + _NUMBER_TOKENS)
        elif is_plain(way):
            self._listed.setdefault(key(way), term)
            if (bare := without_article(way)) != way:
                self._implied.setdefault(key(bare), set()).add(term)
            self.most_tokens = max(self.most_tokens, len(words(way)))
        else:
            self._read.append(way)
            self._add_every_way(way, term)

    def get(self, said: str) -> str | None:
        """A way that the list gives goes first. One that two terms only imply names neither."""
        if self._unread and re.search("[0-9]", said):
            self._read_near(said)
        return self._listed.get(said) or _sole(self._implied.get(said))

    def get_without_unit(self, said: str) -> str | None:
        return _sole(self._unitless.get(said))

    def spoken_keys(self) -> Iterator[str]:
        """What a recogniser may write for the ways that are not said as they are written."""
        for way in self._read[:_MOST_READ_AHEAD]:
            for saying in sayings(way):
                yield from (key(saying), key(in_words(saying)))

    def _add_every_way(self, way: str, term: str) -> None:
        runs = ways_of(way)
        self.most_tokens = max(self.most_tokens, len(words(way)), *map(len, runs))
        self._listed.setdefault(joined_key(runs[0]), term)
        # "Ten pin" may be heard as "tenpin".
        letters = key(" ".join(token.text for token in runs[0]))
        for each in (*map(joined_key, runs[1:]), *filter(str.isalpha, [letters])):
            self._implied.setdefault(each, set()).add(term)
        for number in (number for run in runs for number in without_unit(run)):
            self._unitless.setdefault(number, set()).add(term)

    def _read_nearest(self, said: str) -> None:
        for *_, at in process.extract(
            key(said), self._unread_keys, scorer=Indel.normalized_similarity, limit=_READ_ON_DEMAND
        ):
            self._add_every_way(*self._unread[at])
