"""How alike two words are, in spelling and in sound."""

from rapidfuzz.distance import OSA, Indel

from host.phonemes import sound_of
from host.spelling import key

_VOWELS = str.maketrans(dict.fromkeys("aeiouæɑəɛɜɪʊ", "a"))  # noqa: RUF001


def is_slip_for(heard: str, meant: str) -> bool:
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
        and closeness(heard, meant) >= 0.85
    )


def closeness(heard: str, meant: str) -> float:
    """From 0 to 1, by sound. A wrong vowel costs half of what a wrong consonant does."""
    one, other = sound_of(heard), sound_of(meant)
    loosely = Indel.normalized_similarity(one.translate(_VOWELS), other.translate(_VOWELS))
    return (Indel.normalized_similarity(one, other) + loosely) / 2


def sound_alike(one: str, other: str) -> bool:
    """Whether two names would be mixed up across a table: Ana and Hannah, Ben and Ken."""
    return OSA.distance(sound_of(one), sound_of(other)) <= 1 or closeness(one, other) >= 0.75
