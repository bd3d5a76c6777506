"""Single keys: each gives an answer or a command, or steers the host's talk."""

from typing import NamedTuple

from host.dialogue.inputs import Key
from host.dialogue.output import Output
from host.dialogue.question import Question
from host.dialogue.table import Table
from host.language.grammar import Meaning
from host.language.phrasebook import KeyBinding, Phrasebook
from host.language.wording import listed

_HUSH = ("escape", "s")
_STEPS = {"left": 1, ",": 1, "right": -1, ".": -1}
RESERVED = (*_HUSH, *_STEPS, "enter", *" 0123456789")


class Pressed(NamedTuple):
    label: str
    meaning: Meaning | None
    """None for an answer that the question does not take."""


def _meaning(binding: KeyBinding, question: Question) -> Meaning | None:
    for group in question.answers.groups:
        if group in binding.answers:
            return Meaning(binding.answers[group])
    return Meaning(binding.command, command=True) if binding.command else None


class Keys:
    def __init__(self, table: Table, out: Output, book: Phrasebook) -> None:
        self._table, self._out, self._bindings = table, out, book.keys
        self._lines_said = 0
        self._back = 0
        """How many lines before the latest the player has stepped."""
        self._digits: list[int] = []
        self._explained: set[str] = set()

    def press(self, key: Key, question: Question) -> Pressed | None:
        if self._lines_said != self._out.lines_said:
            self._lines_said, self._back, self._digits = self._out.lines_said, 0, []
        if key.name in _HUSH:
            self._table.hush()
        elif key.name in _STEPS:
            self._step(_STEPS[key.name])
        elif key.name == "enter":
            return self._option(question, 1) if len(question.options) == 1 else None
        elif key.name.isdecimal():
            return self._digit(int(key.name), question)
        elif binding := self._bindings.get(key.name.lower()):
            return Pressed(binding.says, _meaning(binding, question))
        elif key.name != " ":
            self._say_instead("unknown-key")
        return None

    def choices(self, question: Question) -> str:
        """Which key gives which answer."""
        script, numbers = self._out.script, question.controls.number_keys
        if numbers:
            return script.line(
                "key-digit" if numbers.count == 1 else "key-digits", count=numbers.count
            )
        if not question.options:
            return script.line("key-words")
        named = {binding.says: name.upper() for name, binding in self._bindings.items()}
        keys = [named.get(label, str(n)) for n, label in enumerate(question.labels, 1)]
        pairs = zip(
            keys if len(keys) > 1 else [script.line("key-enter")], question.labels, strict=True
        )
        return " ".join(script.line("key-for", key=key, option=label) for key, label in pairs)

    def first_explanation(self, question: Question) -> str:
        """The choices, the first time that a question of this name is put."""
        if question.name in self._explained:
            return ""
        self._explained.add(question.name)
        return self.choices(question)

    def _say_instead(self, name: str) -> None:
        self._table.hush()
        self._table.say(self._out.script.line(name))

    def _step(self, lines: int) -> None:
        if not 0 <= self._back + lines < len(self._out.history):
            self._say_instead("no-earlier" if lines > 0 else "no-later")
            return
        self._back += lines
        self._table.hush()
        self._table.say(self._out.history[-1 - self._back])

    def _option(self, question: Question, number: int) -> Pressed | None:
        if 1 <= number <= len(question.options):
            return Pressed(*question.options[number - 1])
        self._say_instead("unknown-key")
        return None

    def _digit(self, digit: int, question: Question) -> Pressed | None:
        if (numbers := question.controls.number_keys) is None:
            return self._option(question, digit)
        self._digits.append(digit)
        if len(self._digits) < numbers.count:
            return None
        digits, self._digits = tuple(self._digits), []
        return Pressed(listed(list(map(str, digits))), numbers.read(digits))
