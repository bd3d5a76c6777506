"""The phrasings in prompts/phrases.toml, expanded into every phrase that they allow."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple, Self

from hassil import parse_sentence
from hassil.sample import sample_sentence
from pydantic import Field, model_validator

from host.data import BUNDLED, Record, read
from host.spelling import words

Role = Literal["answer", "command", "filler", "correction", "wake"]
SLOTS = ("{player}", "{name}", "{number}", "{anyone}", "{words}")
Meanings = dict[str, list[str]]


class Phrase(NamedTuple):
    words: tuple[str, ...]
    """Some may be `SLOTS`."""
    role: Role
    meaning: str = ""
    weak: bool = False
    rare: bool = False
    """Whether it is one of a few words that a recogniser has no reason to expect."""


class Phrasebook(Record):
    wake: list[str] = Field(min_length=1)
    fillers: list[str]
    corrections: list[str]
    rules: dict[str, str]
    contexts: dict[str, str]
    keys: dict[str, str]
    answers: dict[str, Meanings]
    commands: Meanings
    frames: Meanings
    set_up: Meanings = Field(alias="set-up")

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        groups = (*self.answers.values(), self.commands, self.frames, self.set_up)
        for template in (each for group in groups for ways in group.values() for each in ways):
            known = {*SLOTS, *(f"<{rule}>" for rule in self.rules)}
            unknown = set(re.findall(r"<.*?>|{.*?}", template)) - known
            if unknown or any(template.count(a) != template.count(b) for a, b in ("()", "[]")):
                raise ValueError(f'"{template}" has an unknown rule or slot, or an open bracket')
        return self

    def expand(self, templates: Iterable[str], role: Role, meaning: str = "") -> Iterator[Phrase]:
        for template in templates:
            whole = re.sub(r"<(\w+)>", lambda rule: self.rules[rule[1]], template.lstrip("~"))
            for text in sample_sentence(parse_sentence(whole), expand_lists=False):
                parts = ((part,) if part in SLOTS else words(part) for part in text.split())
                yield Phrase(sum(parts, ()), role, meaning, weak=template.startswith("~"))

    def filled(self, frame: str, ways: str, meaning: str) -> Iterator[Phrase]:
        """The ways to name something that only the moment knows, such as a picture."""
        return self.expand(
            (each.replace("*", ways) for each in self.frames[frame]), "answer", meaning
        )

    def expand_all(self, meanings: Mapping[str, list[str]], role: Role) -> tuple[Phrase, ...]:
        return tuple(p for name, ways in meanings.items() for p in self.expand(ways, role, name))


@cache
def phrasebook() -> Phrasebook:
    return read(BUNDLED / "prompts/phrases.toml", Phrasebook)


@cache
def answers(group: str) -> tuple[Phrase, ...]:
    return phrasebook().expand_all(phrasebook().answers[group], "answer")


@cache
def commands(*, setting_up: bool = False) -> tuple[Phrase, ...]:
    book = phrasebook()
    return book.expand_all(book.commands, "command") + book.expand_all(
        book.set_up if setting_up else {}, "command"
    )


def wake_phrase(wake: str | None) -> str:
    """The one that players are told to say."""
    return wake or phrasebook().wake[0]


@cache
def wakes(wake: str | None = None) -> tuple[Phrase, ...]:
    """Every way to call the host. A table's own wake phrase replaces ours."""
    book = phrasebook()
    return (Phrase(words(wake), "wake"),) if wake else tuple(book.expand(book.wake, "wake"))


@cache
def padding(wake: str | None = None) -> tuple[Phrase, ...]:
    """What may stand around an answer without changing it."""
    book = phrasebook()
    return (
        *book.expand(book.fillers, "filler"),
        *book.expand(book.corrections, "correction"),
        *wakes(wake),
    )
