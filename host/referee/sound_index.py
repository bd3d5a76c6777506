"""Find the spellings that are nearest to a word, by sound."""

from collections.abc import Sequence
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import Indel

from host.base.spelling import key
from host.language.en.likeness import phonetic_keys
from host.language.en.phonemes import sound_of

_MOST_PHONEMISED = 2000
"""Spellings. Each takes 0.2 ms, so a longer list is first narrowed by its letters."""
_SHORTLIST = 60
"""Spellings kept by each of two cheap measures."""
_BY_SOUND = 12
"""Spellings returned for their sound."""
_BY_LETTERS = 3
"""Spellings returned for their letters."""


class SoundIndex:
    def __init__(self, spellings: Sequence[str], keys: Sequence[str]) -> None:
        self._spellings, self._keys = spellings, keys

    def nearest(self, said: str) -> list[str]:
        sounds = self._sounds if len(self._keys) <= _MOST_PHONEMISED else self._shortlist(said)
        by_sound = process.extract(
            sound_of(said), sounds, scorer=Indel.normalized_similarity, limit=_BY_SOUND
        )
        return [way for *_, way in by_sound] + self._like(key(said), self._keys, _BY_LETTERS)

    def _like(self, said: str, among: Sequence[str], limit: int) -> list[str]:
        found = process.extract(said, among, scorer=Indel.normalized_similarity, limit=limit)
        return [self._spellings[at] for *_, at in found]

    def _shortlist(self, said: str) -> dict[str, str]:
        ways = self._like(key(said), self._keys, _SHORTLIST)
        ways += self._like(phonetic_keys([key(said)])[0], self._phonetic_keys, _SHORTLIST)
        return {way: sound_of(way) for way in ways}

    @cached_property
    def _sounds(self) -> dict[str, str]:
        return {way: sound_of(way) for way in self._spellings}

    @cached_property
    def _phonetic_keys(self) -> list[str]:
        return phonetic_keys(self._keys)
