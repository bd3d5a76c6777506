"""An answer is taken early, and its speaker may go on: "Yeah... I'll pass"."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from host.speech import Utterance
from host.talk.grammar import Meaning
from host.talk.question import Listener, Reading

RollBack = Callable[[], None]
"""Takes back the moves made since a checkpoint, however many, and no other."""


@dataclass(frozen=True)
class Revisable:
    """A spoken answer, with all that it takes to read it again and to take it back."""

    said: Utterance
    question: str
    listener: Listener
    meaning: Meaning
    roll_back: RollBack

    def changed_by(self, whole: Utterance) -> Reading | None:
        """The new reading, if `whole` is this very speech, and now means something else."""
        if whole.start > self.said.end or whole.end < self.said.start:
            return None
        reading = self.listener.read(whole)
        if reading.meaning == self.meaning or self.meaning in reading.doubts:
            return None
        # "Yes! Well done!" is an answer and a cheer. "Pass the salt" is one sentence.
        first, *rest = re.split(r"(?<=\w[.!]) (?=[A-Z])", reading.text)
        cheered = (
            rest
            and not reading.meaning
            and self.listener.read(Utterance.of_text(first)).meaning == self.meaning
        )
        return None if cheered else reading
