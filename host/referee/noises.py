"""Judge the challenges that have no words: claps, a held note, silence, and what only eyes can."""

from dataclasses import dataclass

from host.base.spelling import words
from host.hearing.utterance import Attempt
from host.language.en.vocabulary import CLAP_WORDS
from host.referee.tally import Tally

_NEAR_MISS = 0.7
"""The share of the claps from which the referee decides. Small hands clap softly."""
_FEWEST_CLAPS = 3
"""That show that the microphone hears them. Fewer can be a cup put down, or a dropout."""
_MAX_SPEECH = 0.2
"""Seconds of speech that a silence may hold: less than a word."""
_MAX_NOTE = 0.5
"""Seconds of pitched sound that a silence may hold, as from a chair or a passing car."""


def _typed(attempt: Attempt) -> list[str]:
    return [word for each in attempt.utterances if each.typed for word in words(each.text)]


@dataclass
class Claps:
    needed: int
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        typed = _typed(attempt)
        count = (attempt.knocks or 0) + sum(word in CLAP_WORDS for word in typed)
        doubtful = count < _FEWEST_CLAPS or count >= _NEAR_MISS * self.needed
        unsure = count == 0 or (attempt.by_ear and doubtful) or not CLAP_WORDS.issuperset(typed)
        return Tally(min(count, self.needed), self.needed, unsure=unsure)


@dataclass
class Note:
    seconds: int
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        # A hum can fade under the noise of the room, so the host never fails one.
        return Tally(min(int(attempt.note), self.seconds), self.seconds, unsure=True)


class Silence:
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        # The host cannot tell who giggled.
        noise = attempt.speech > _MAX_SPEECH or attempt.note > _MAX_NOTE or bool(attempt.knocks)
        typed = bool(_typed(attempt))
        return Tally(attempt.over and not noise and not typed, 1, unsure=noise and not typed)


class Unheard:
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        return Tally(0, 1, unsure=True)
