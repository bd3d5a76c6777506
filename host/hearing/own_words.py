"""The last guard against an echo: knowing the host's own words, and when it said them."""

from collections.abc import Iterable

from host.speech import Utterance
from host.spelling import key

_EARLY, _LATE = 0.35, 0.6
"""Seconds either side of where a word falls in its sentence, going by its letters."""


def is_own(heard: Utterance, said: Iterable[tuple[str, float, float]]) -> bool:
    """`said` has each recent sentence with its start and its length."""
    words = key(heard.text)
    for sentence, start, seconds in said:
        letters = key(sentence)
        for at in (at for at in range(len(letters)) if words and letters.startswith(words, at)):
            if -_EARLY <= heard.start - (start + seconds * at / len(letters)) <= _LATE:
                return heard.end <= start + seconds + _LATE - _EARLY
    return False
