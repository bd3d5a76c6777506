"""How long an answer takes to say."""

from host.language.en.reading import spoken
from host.phonemes import sound_of, syllables
from host.spelling import words

LONGEST_ANSWER = 9.0
"""Seconds. The tenth is for getting started."""
_WORDS_A_SECOND = 160 / 60
_SYLLABLES_A_SECOND = 4.0
"""Both are the pace of brisk, clear talk. Long words are held to the second."""


def seconds_to_say(text: str) -> float:
    said = words(spoken(text))
    count = sum(syllables(sound_of(word)) for word in said)
    return max(len(said) / _WORDS_A_SECOND, count / _SYLLABLES_A_SECOND)
