"""What the ear needs of a recogniser."""

from typing import Protocol

from host.audio.samples import Samples
from host.hearing.expectation import Expectation
from host.hearing.utterance import Hypothesis


class Recogniser(Protocol):
    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Hypothesis, ...]:
        """The hypotheses for a segment of speech, the likeliest first."""
