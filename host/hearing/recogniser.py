"""What the ear needs of a recogniser."""

from typing import Protocol

from host.sound import Samples
from host.speech import Expectation, Guess


class Recogniser(Protocol):
    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Guess, ...]:
        """The readings of a stretch of speech, the likeliest first."""
