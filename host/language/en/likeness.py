"""How alike two words are, in spelling and in sound."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA, Indel

from host.base.spelling import key
from host.language.en.phonemes import sound_of
from host.language.en.vocabulary import is_everyday

_MISSPELT_FROM = 0.85
"""Closeness from which a long word that means nothing is taken for another."""
_CONFUSED_FROM = 0.75
"""Closeness from which two names would be mixed up."""
_VOWELS = str.maketrans(dict.fromkeys("aeiouæɑəɛɜɪʊ", "a"))  # noqa: RUF001
_FOLDS = (
    ("ph", "f"),
    ("gh|(?<=[^cs])h|^[kgp](?=[ns])|w(?=r)|e$", ""),
    ("c(?=[eiy])|z", "s"),
    ("ch|[cq]", "k"),
    ("x", "ks"),
    ("[aeiouyw]+", "a"),
    (r"([a-z])\1", r"\1"),
)
"""Letters that often sound the same, made the same."""


def phonetic_keys(keys: Sequence[str]) -> list[str]:
    """A rough sound for each, in the manner of Metaphone. Far quicker than the phonemiser."""
    text = "\n".join(keys)
    for pattern, replacement in _FOLDS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text.split("\n")


def is_misspelling_of(heard: str, meant: str) -> bool:
    """Whether a word that means nothing is surely this one, misspelt or written by ear.

    Short words get no leeway: one letter is all that lies between "bat" and "hat".
    """
    spelt, sound = key(meant), sound_of(meant)
    if sound_of(heard) == sound:
        return True
    if OSA.distance(key(heard), spelt) <= (len(spelt) >= 6) + (len(spelt) >= 10):
        return True
    return (
        len(sound) >= 6
        and abs(len(sound_of(heard)) - len(sound)) <= 1
        and closeness(heard, meant) >= _MISSPELT_FROM
    )


def is_slip_for(heard: str, meant: str) -> bool:
    """A real word only gives way to its homophone."""
    return sound_of(heard) == sound_of(meant) or (
        not is_everyday(heard) and is_misspelling_of(heard, meant)
    )


def closeness(heard: str, meant: str) -> float:
    """From 0 to 1, by sound. A wrong vowel costs half of what a wrong consonant does."""
    one, other = sound_of(heard), sound_of(meant)
    loosely = Indel.normalized_similarity(one.translate(_VOWELS), other.translate(_VOWELS))
    return (Indel.normalized_similarity(one, other) + loosely) / 2


def sound_alike(one: str, other: str) -> bool:
    """Whether two names would be mixed up across a table: Ana and Hannah, Ben and Ken."""
    return (
        OSA.distance(sound_of(one), sound_of(other)) <= 1 or closeness(one, other) >= _CONFUSED_FROM
    )
