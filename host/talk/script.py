"""The host's lines, from prompts/."""

import string
from collections import Counter, defaultdict
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, Field

from host.data import BUNDLED, Record, read
from host.sound import Sound


def _plain_slots(text: str) -> str:
    for _, slot, spec, conversion in string.Formatter().parse(text):
        if slot is not None and (not slot.isidentifier() or spec or conversion):
            raise ValueError(f"{{{slot}}} is not a plain slot")
    return text


Wording = Annotated[str, AfterValidator(_plain_slots)]


class Explained(Record):
    """A rule is explained the first time that it matters."""

    first: Wording
    then: Wording


class Step(Record):
    say: str
    then: Sound | None = None


class Lines(Record):
    lesson: tuple[Step, ...] = ()
    brief: dict[str, Wording] = {}  # noqa: RUF012
    lines: dict[str, Wording | Annotated[list[Wording], Field(min_length=1)] | Explained]


@cache
def _lines(name: str) -> Lines:
    return read(BUNDLED / f"prompts/{name}.toml", Lines)


class Script:
    def __init__(self, game: str = "lines") -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.is_brief = False
        self.use(game)

    def use(self, game: str) -> None:
        self._lines = _lines("lines").lines | _lines(game).lines
        self._brief = _lines("lines").brief | _lines(game).brief
        self.lesson = _lines(game).lesson
        self._said = self._counts[game]

    def title(self, game: str) -> str:
        return str(_lines(game).lines["title"])

    @property
    def names(self) -> list[str]:
        return list(self._lines)

    def wording(self, name: str) -> str:
        line, times = self._lines[name], self._said[name]
        if self.is_brief and name in self._brief:
            return self._brief[name]
        if isinstance(line, Explained):
            return line.then if times or self.is_brief else line.first
        return line[times % len(line)] if isinstance(line, list) else line

    def peek(self, name: str, /, **slots: object) -> str:
        """What `line` will give next."""
        line = self.wording(name)
        text = line.format(**slots)
        return text[:1].upper() + text[1:] if line.startswith("{colour}") else text

    def line(self, name: str, /, **slots: object) -> str:
        text = self.peek(name, **slots)
        self._said[name] += 1
        return text
