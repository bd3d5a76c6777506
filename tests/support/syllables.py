"""Made-up syllables, whose likeness to a print is known."""

import numpy as np

from host.hearing.speakers.prints import (
    CEPSTRUM_SIZE,
    EMBEDDING_SIZE,
    Speakers,
    Syllable,
    VoicePrint,
)
from host.hearing.speakers.syllables import LAG

VOICES = ("Ana", "Ben", "Cleo", "stranger")


def _direction(size, parts):
    vector = np.zeros(size, np.float32)
    for at, share in parts:
        vector[at] += np.sqrt(share)
    return vector


def syllable(voice, at=0.0, level=-20.0):
    """As real ones do, it scores about 45 with its own voice's print and 35 with another's."""
    own, word = 1 + VOICES.index(voice), 8 + round(at * 10) % 30
    cepstrum = _direction(CEPSTRUM_SIZE, [(0, 0.5), (own, 0.25), (word, 0.25)])
    embedding = _direction(EMBEDDING_SIZE, [(0, 0.68), (own, 0.22), (word, 0.1)])
    return Syllable(at, level, np.tile(cepstrum, (2, 1)), embedding)


def talk(voice, start, count, level=-20.0, apart=0.3):
    return [syllable(voice, start + apart * n, level) for n in range(count)]


def print_of(*voices):
    """Its words are others than any test has said."""
    said = [syllable(voice, 0.1 * n) for n, voice in enumerate(voices * (12 // len(voices)))]
    for each in said:
        each.cepstra[:, 8:] = 0
        each.cepstra[:, -1] = 0.5
    return VoicePrint.of(said)


def speakers(*asked, known=("Ana", "Ben", "Cleo")):
    return Speakers({name: print_of(name) for name in known}, frozenset(asked))


class Heard:
    """Stands for a `SyllableTracker` that has heard these."""

    def __init__(self, syllables):
        self._syllables, self.now = sorted(syllables, key=lambda each: each.at), 0.0

    def between(self, start, end):
        return [each for each in self._syllables if start <= each.at < min(end, self.now - LAG)]
