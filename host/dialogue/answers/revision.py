"""An answer is taken early, and its speaker may go on: "Yeah... I'll pass"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from host.dialogue.intent import Intent
from host.hearing.utterance import Utterance
from host.language.interpreter import Interpretation, Interpreter

RollBack = Callable[[], None]
"""Takes back the moves made since a checkpoint, however many, and no other."""


@dataclass(frozen=True)
class Revisable:
    """A spoken answer, with all that it takes to read it again and to take it back."""

    said: Utterance
    question: str
    interpreter: Interpreter
    intent: Intent
    roll_back: RollBack

    def changed_by(self, whole: Utterance) -> Interpretation | None:
        """The new interpretation, if `whole` is this very speech, and now means something else."""
        if whole.start > self.said.end or whole.end < self.said.start:
            return None
        if not self.interpreter.is_ready(whole):
            return None
        meant, new = self.intent.meaning, self.interpreter.read(whole)
        if (new.meaning == meant and not new.also) or meant in new.doubts:
            return None
        # "Yes! Well done!" is an answer and a cheer. "Pass the salt" is one sentence.
        first, *rest = re.split(r"(?<=\w[.!]) (?=[A-Z])", new.text)
        cheered = (
            rest
            and not new.meaning
            and self.interpreter.read(Utterance.of_text(first)).meaning == meant
        )
        return None if cheered else new


class Revisions:
    def __init__(self, now: float) -> None:
        """Earlier speech, such as the call that woke the host, has been dealt with."""
        self._answer: Revisable | None = None
        self._taken_until = now
        """The end of the last input that was acted on."""
        self._replacement: tuple[str, Intent] | None = None

    def finalise(self, until: float) -> None:
        """Nothing that was said up to then can be revised any more."""
        self._answer, self._taken_until = None, max(until, self._taken_until)

    def allow(self, answer: Revisable) -> None:
        self._answer = answer

    def continues(self, said: Utterance) -> bool:
        """Whether it goes on from speech that was acted on. If not, it is new to us."""
        return said.revises and said.start <= self._taken_until

    def revise(self, whole: Utterance) -> tuple[str, Revisable] | None:
        """The new words and the last answer, if it changes that. It can change no other."""
        answer = self._answer
        if answer is None or (new := answer.changed_by(whole)) is None:
            return None
        self.finalise(whole.end)
        if new.meaning:
            intent = replace(answer.intent, end=whole.end).read_as(new)
            self._replacement = (answer.question, intent)
        return new.text, answer

    def take_replacement(self, question: str) -> Intent | None:
        """The revised answer or command, if the roll-back has led to its question again."""
        replacement, self._replacement = self._replacement, None
        return replacement[1] if replacement and replacement[0] == question else None
