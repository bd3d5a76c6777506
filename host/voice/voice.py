"""What the host needs of a voice."""

from collections.abc import Hashable
from typing import Protocol

from host.audio.samples import Samples


class Voice(Hashable, Protocol):
    def render(self, sentence: str, pace: float) -> Samples:
        """At `samples.VOICE_RATE`. A pace of 1 is the usual one, and 2 is twice as fast."""
