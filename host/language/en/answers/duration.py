"""How long an answer takes to say."""

from host.base.spelling import words
from host.language.en.phonemes import sound_of, syllables
from host.language.en.reading import spoken

LONGEST_ANSWER = 9.0
"""Seconds. The tenth is for getting started."""
_WORDS_A_SECOND = 160 / 60
"""The pace of brisk, clear talk."""
_SYLLABLES_A_SECOND = 4.0
"""The same pace, for text with long words."""


def seconds_to_say(text: str) -> float:
    said = words(spoken(text))
    count = sum(syllables(sound_of(word)) for word in said)
    return max(len(said) / _WORDS_A_SECOND, count / _SYLLABLES_A_SECOND)
