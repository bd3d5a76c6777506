"""The host's lines, from prompts/."""

import string
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, PositiveInt

from host.audio.sounds import Sound
from host.base.data import read
from host.base.errors import Invalid
from host.base.record import Record
from host.language.wording import PROMPTS

_FAMILIAR_AFTER = 2  # Times.
_LOWER_CASE_SLOTS = ("{colour}", "{pictures}", "{options}", "{themes}")
"""A line that begins with one gets a capital."""


def _plain_slots(text: str) -> str:
    for _, slot, spec, conversion in string.Formatter().parse(text):
        if slot is not None and (not slot.isidentifier() or spec or conversion):
            raise Invalid("bad-slot", slot=f"{{{slot}}}")
    return text


Wording = Annotated[str, AfterValidator(_plain_slots)]
Variants = Annotated[list[Wording], Field(min_length=1)]
WayToAnswer = Literal["say", "tap", "either"]


class Explained(Record):
    """A rule is explained the first time that it matters, and a routine until it is familiar."""

    first: Wording
    then: Wording | Variants
    times: PositiveInt = 1
    """How often `first` is said."""


class Routine(str):
    """A line of a kind that the table has heard often enough for it to be said more briskly."""


class Step(Record):
    say: str
    then: Sound | None = None
    tapped: Wording = ""


class Lines(Record):
    lesson: tuple[Step, ...] = ()
    routine: frozenset[str] = frozenset()
    brief: dict[str, Wording] = {}  # noqa: RUF012
    tapped: dict[str, Wording | Explained] = {}  # noqa: RUF012
    lines: dict[str, Wording | Variants | Explained]


@cache
def _lines(folder: Path) -> Lines:
    return read(folder / "lines.toml", Lines)


def title_in(folder: Path) -> str:
    return str(_lines(folder).lines["title"])


class Script:
    """The common lines, and over them those of one game."""

    def __init__(
        self, game: Path = PROMPTS, way_to_answer: Callable[[object], WayToAnswer] = lambda _: "say"
    ) -> None:
        """`way_to_answer` is given the `player` of a line, or None."""
        self._counts: defaultdict[Path, Counter[str]] = defaultdict(Counter)
        self._way_to_answer = way_to_answer
        self.is_brief = False
        self.use(game)

    def use(self, game: Path) -> None:
        """`game` is its folder of prompts."""
        self.game = game
        self._lines = _lines(PROMPTS).lines | _lines(game).lines
        self._brief = _lines(PROMPTS).brief | _lines(game).brief
        self._tapped = _lines(PROMPTS).tapped | _lines(game).tapped
        self._routine = _lines(PROMPTS).routine | _lines(game).routine
        self._said = self._counts[game]

    @property
    def lesson(self) -> list[Step]:
        verb = self._verb(None)
        return [
            Step(say=step.tapped.format(**verb), then=step.then) if verb and step.tapped else step
            for step in _lines(self.game).lesson
        ]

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

    def wording(self, name: str, *, tapped: bool = False) -> str:
        line, times = (self._tapped if tapped else self._lines)[name], self._said[name]
        if self.is_brief and name in self._brief:
            return self._brief[name]
        if isinstance(line, Explained):
            line = line.then if times >= line.times or self.is_brief else line.first
        return line[times % len(line)] if isinstance(line, list) else line

    def peek(self, name: str, /, **slots: object) -> str:
        """What `line` will give next."""
        verb = self._verb(slots.get("player")) if name in self._tapped else {}
        line = self.wording(name, tapped=bool(verb))
        text = line.format(**slots, **verb)
        text = text[:1].upper() + text[1:] if line.startswith(_LOWER_CASE_SLOTS) else text
        is_familiar = name in self._routine and self._said[name] >= _FAMILIAR_AFTER
        return Routine(text) if is_familiar else text

    def _verb(self, player: object) -> dict[str, str]:
        """The slots of a line for pads. There are none where no pad is meant."""
        if (way := self._way_to_answer(player)) == "say":
            return {}
        verb = self.wording("verb-tap" if way == "tap" else "verb-either")
        return {"tap": verb, "Tap": verb.capitalize()}

    def line(self, name: str, /, **slots: object) -> str:
        text = self.peek(name, **slots)
        self._said[name] += 1
        return text
