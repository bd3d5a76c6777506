"""An answer may hold the next one too: "sure, with Lily"."""

from collections.abc import Callable
from dataclasses import replace

from host.dialogue.intent import Intent
from host.dialogue.question import Question
from host.language.interpreter import Interpreter


class EarlyAnswers:
    def __init__(self) -> None:
        self._answers: list[tuple[str | None, Intent]] = []
        """Those in sentences, each with the player who was asked."""
        self._asked: set[str] = set()

    def note(self, question: Question, answer: Intent) -> None:
        if answer.is_inferred:
            self._answers.append((question.player, answer))

    def forget(self) -> None:
        """What was said so far was about another card, or a game that has changed."""
        self._answers, self._asked = [], set()

    def take(self, question: Question, interpreter: Callable[[], Interpreter]) -> Intent | None:
        """A question that is put again has refused its early answer."""
        is_new = question.name not in self._asked
        self._asked.add(question.name)
        own = [answer for player, answer in self._answers if is_new and player == question.player]
        if not own:
            return None
        sentences = interpreter().sentences
        for answer in reversed(own):
            if meaning := sentences.early(question.name, answer.text):
                return replace(answer, meaning=meaning, also=None)
        return None
