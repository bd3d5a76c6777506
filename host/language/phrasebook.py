"""The phrasings in the phrases.toml files, expanded into every phrase that they allow."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from hassil import parse_sentence
from hassil.sample import sample_sentence
from pydantic import Field

from host.base.data import read
from host.base.errors import BadInput
from host.base.record import Record
from host.base.spelling import words
from host.language.wording import PROMPTS

Role = Literal["answer", "command", "filler", "correction", "wake"]
SLOTS = ("{player}", "{name}", "{number}", "{anyone}", "{words}")
Templates = dict[str, list[str]]
"""The ways to say each meaning."""


class Phrase(NamedTuple):
    words: tuple[str, ...]
    """Some may be `SLOTS`."""
    role: Role
    meaning: str = ""
    weak: bool = False
    rare: bool = False
    """Whether it is one of a few words that a recogniser has no reason to expect."""
    yes_no: Literal["firm", "weak"] | None = None
    """Set if the same words answer a yes-or-no question, whatever they mean here."""


class KeyBinding(Record):
    says: str
    answers: dict[str, str] = Field(default_factory=dict)
    """Its meaning in each group of answers."""
    command: str = ""


class _File(Record):
    wake: list[str] = Field(default_factory=list)
    fillers: list[str] = Field(default_factory=list)
    corrections: list[str] = Field(default_factory=list)
    rules: dict[str, str] = Field(default_factory=dict)
    contexts: dict[str, str] = Field(default_factory=dict)
    keys: dict[str, KeyBinding] = Field(default_factory=dict)
    answers: dict[str, Templates] = Field(default_factory=dict)
    commands: Templates = Field(default_factory=dict)
    frames: Templates = Field(default_factory=dict)
    set_up: Templates = Field(default_factory=dict, alias="set-up")


def _merged(tables: Iterable[Templates]) -> Templates:
    merged: Templates = {}
    for table in tables:
        for meaning, templates in table.items():
            merged.setdefault(meaning, []).extend(templates)
    return merged


def _check(path: Path, file: _File, rules: Iterable[str]) -> None:
    known = {*SLOTS, *(f"<{rule}>" for rule in rules)}
    tables = (*file.answers.values(), file.commands, file.frames, file.set_up)
    for template in (each for table in tables for ways in table.values() for each in ways):
        unknown = set(re.findall(r"<.*?>|{.*?}", template)) - known
        if unknown or any(template.count(a) != template.count(b) for a, b in ("()", "[]")):
            raise BadInput("bad-template", path=path, template=template)


class Phrasebook:
    """Every game's commands are understood in all of them, so that the host can decline one."""

    def __init__(self, paths: Sequence[Path]) -> None:
        files = [read(path, _File) for path in paths]
        self._common, self.folders = files[0], [path.parent for path in paths]
        self._rules = {name: rule for file in files for name, rule in file.rules.items()}
        for path, file in zip(paths, files, strict=True):
            _check(path, file, self._rules)
        self.contexts = {name: text for file in files for name, text in file.contexts.items()}
        """By question: what the recogniser is told came just before."""
        self._frames = _merged(file.frames for file in files)
        self._commands = _merged(file.commands for file in files)
        self._set_up = _merged(file.set_up for file in files)
        groups = dict.fromkeys(group for file in files for group in file.answers)
        self._answers = {g: _merged(file.answers.get(g, {}) for file in files) for g in groups}
        self.keys: dict[str, KeyBinding] = {}
        for name, binding in (each for file in files for each in file.keys.items()):
            earlier = self.keys.get(name, binding)
            self.keys[name] = earlier.model_copy(
                update={"answers": earlier.answers | binding.answers}
            )
        self._expanded: dict[tuple[str, str | None], tuple[Phrase, ...]] = {}

    @property
    def groups(self) -> list[str]:
        return list(self._answers)

    def answers(self, group: str) -> tuple[Phrase, ...]:
        """None for a group that only sentences.toml knows."""
        table = self._answers.get(group, {})
        return self._kept("answers", group, self._expand_all(table, "answer"))

    def commands(self, *, setting_up: bool = False) -> tuple[Phrase, ...]:
        always = self._kept("commands", None, self._expand_all(self._commands, "command"))
        if not setting_up:
            return always
        return always + self._kept("set-up", None, self._expand_all(self._set_up, "command"))

    def label(self, group: str, meaning: str) -> str:
        """The phrase that the host offers for an answer."""
        return self._answers[group][meaning][0].lstrip("~")

    def keys_for(self, command: str) -> list[str]:
        return [name for name, binding in self.keys.items() if binding.command == command]

    def wake_phrase(self, wake: str | None) -> str:
        """The one that players are told to say."""
        return wake or self._common.wake[0]

    def wakes(self, wake: str | None = None) -> tuple[Phrase, ...]:
        """Every way to call the host. A table's own wake phrase replaces ours."""
        if wake:
            return (Phrase(words(wake), "wake"),)
        return self._kept("wakes", None, self.expand(self._common.wake, "wake"))

    def padding(self, wake: str | None = None) -> tuple[Phrase, ...]:
        """What may stand around an answer without changing it."""
        return (
            *self._kept("fillers", None, self.expand(self._common.fillers, "filler")),
            *self._kept("corrections", None, self.expand(self._common.corrections, "correction")),
            *self.wakes(wake),
        )

    def expand(self, templates: Iterable[str], role: Role, meaning: str = "") -> Iterator[Phrase]:
        for said, weak in self._wordings(templates):
            yield Phrase(said, role, meaning, weak, yes_no=self._yes_no.get(said))

    @cached_property
    def _yes_no(self) -> dict[tuple[str, ...], Literal["firm", "weak"]]:
        templates = (each for ways in self._answers["yes-no"].values() for each in ways)
        return {said: "weak" if weak else "firm" for said, weak in self._wordings(templates)}

    def _wordings(self, templates: Iterable[str]) -> Iterator[tuple[tuple[str, ...], bool]]:
        """The words of each phrase, and whether it is weak."""
        for template in templates:
            whole = re.sub(r"<(\w+)>", lambda rule: self._rules[rule[1]], template.lstrip("~"))
            for text in sample_sentence(parse_sentence(whole), expand_lists=False):
                parts = ((part,) if part in SLOTS else words(part) for part in text.split())
                yield sum(parts, ()), template.startswith("~")

    def filled(self, frame: str, ways: str, meaning: str) -> Iterator[Phrase]:
        """The ways to name something that only the moment knows, such as a picture."""
        templates = (each.replace("*", ways) for each in self._frames[frame])
        return self.expand(templates, "answer", meaning)

    def _expand_all(self, table: Mapping[str, list[str]], role: Role) -> Iterator[Phrase]:
        return (p for meaning, ways in table.items() for p in self.expand(ways, role, meaning))

    def _kept(self, kind: str, name: str | None, phrases: Iterator[Phrase]) -> tuple[Phrase, ...]:
        """Expanding is slow, so it is done once, and only for what is needed."""
        if (kind, name) not in self._expanded:
            self._expanded[kind, name] = tuple(phrases)
        return self._expanded[kind, name]


@cache
def phrasebook(*games: Path) -> Phrasebook:
    """The common phrases, and those in each game's folder of prompts."""
    return Phrasebook([folder / "phrases.toml" for folder in (PROMPTS, *games)])
