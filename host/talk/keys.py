"""Single keys: each stands for something that could have been said, or steers the host's talk."""

from collections import deque

from host.speech import Utterance
from host.talk import phrasebook
from host.talk.question import Question
from host.talk.script import Script
from host.talk.table import Key, Table

_KEPT = 500


class Keys:
    def __init__(self, table: Table, script: Script) -> None:
        self._table, self._script = table, script
        self._said: deque[str] = deque(maxlen=_KEPT)
        self._back = 0
        """How many lines before the latest the player has stepped."""
        self._digits: list[str] = []

    def note(self, line: str) -> None:
        self._said.append(line)
        self._back, self._digits = 0, []

    def phrase(self, key: Key) -> Utterance | None:
        text = phrasebook.phrasebook().keys.get(key.name.lower())
        return Utterance.of_text(text, self._table.now()) if text else None

    def press(self, key: Key, question: Question) -> Utterance | None:
        if key.name in ("escape", "s"):
            self._table.hush()
        elif key.name in ("left", "right", ",", "."):
            self._step(1 if key.name in ("left", ",") else -1)
        elif key.name == "enter":
            return self._option(question, 1) if len(question.options) == 1 else None
        elif key.name.isdecimal():
            return self._digit(key.name, question)
        elif key.name != " ":
            return self.phrase(key) or self._instead("unknown-key")
        return None

    def choices(self, question: Question) -> str:
        """Which key gives which answer."""
        if question.digits or not question.options:
            name = {0: "key-words", 1: "key-digit"}.get(question.digits, "key-digits")
            return self._script.line(name, count=question.digits)
        named = {text: key.upper() for key, text in phrasebook.phrasebook().keys.items()}
        keys = [named.get(option, str(n)) for n, option in enumerate(question.options, 1)]
        pairs = zip(keys if len(keys) > 1 else ["Enter"], question.options, strict=True)
        return " ".join(self._script.line("key-for", key=k, option=option) for k, option in pairs)

    def _instead(self, name: str) -> Utterance | None:
        self._table.hush()
        self._table.say(self._script.line(name))
        return None

    def _step(self, lines: int) -> None:
        if not 0 <= self._back + lines < len(self._said):
            self._instead("no-earlier" if lines > 0 else "no-later")
            return
        self._back += lines
        self._table.hush()
        self._table.say(self._said[-1 - self._back])

    def _option(self, question: Question, number: int) -> Utterance | None:
        if not 1 <= number <= len(question.options):
            return self._instead("unknown-key")
        return Utterance.of_text(question.options[number - 1], self._table.now())

    def _digit(self, digit: str, question: Question) -> Utterance | None:
        if not question.digits:
            return self._option(question, int(digit))
        self._digits.append(digit)
        if len(self._digits) < question.digits:
            return None
        text, self._digits = " and ".join(self._digits), []
        return Utterance.of_text(text, self._table.now())
