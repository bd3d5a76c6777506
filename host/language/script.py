"""The host's lines, from prompts/."""

import string
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from host.audio.sounds import Sound
from host.base.data import read
from host.base.errors import Invalid
from host.base.record import Record
from host.language.wording import PROMPTS


def _plain_slots(text: str) -> str:
    for _, slot, spec, conversion in string.Formatter().parse(text):
        if slot is not None and (not slot.isidentifier() or spec or conversion):
            raise Invalid("bad-slot", slot=f"{{{slot}}}")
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
def _lines(folder: Path) -> Lines:
    return read(folder / "lines.toml", Lines)


def title_in(folder: Path) -> str:
    return str(_lines(folder).lines["title"])


class Script:
    """The common lines, and over them those of one game."""

    def __init__(self, game: Path = PROMPTS) -> None:
        self._counts: defaultdict[Path, Counter[str]] = defaultdict(Counter)
        self.is_brief = False
        self.use(game)

    def use(self, game: Path) -> None:
        """`game` is its folder of prompts."""
        self._lines = _lines(PROMPTS).lines | _lines(game).lines
        self._brief = _lines(PROMPTS).brief | _lines(game).brief
        self.lesson = _lines(game).lesson
        self._said = self._counts[game]

    def set_brief(self, is_brief: bool) -> None:
        self.is_brief = is_brief

    @property
    def names(self) -> list[str]:
        return list(self._lines)

    @property
    def set_replies(self) -> dict[str, str]:
        """For each command that a line alone answers, that line's name: `tell-COMMAND`."""
        told = (name for name in self._lines if name.startswith("tell-"))
        return {name.removeprefix("tell-"): name for name in told}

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
