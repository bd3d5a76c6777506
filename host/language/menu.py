"""The commands that a pad offers, and their labels, from prompts/."""

from functools import cache
from pathlib import Path
from typing import Literal

from host.base.data import read
from host.base.record import Record
from host.language.wording import PROMPTS


class Entry(Record):
    """prompts/menu.toml explains the fields."""

    command: str
    label: str
    kind: Literal["plain", "question", "setting", "move"] = "plain"
    own: bool = False
    number: int | None = None
    off: str = ""
    name: str = ""
    word: str = ""
    warning: str = ""
    quick: bool = False
    needs: Literal["", "voice", "microphone", "voices-told", "keys"] = ""

    @property
    def id(self) -> str:
        parts = ("own" * self.own, self.command, str(self.number or ""))
        return "-".join(filter(None, parts))


class _Section(Record):
    title: str
    entries: tuple[Entry, ...]


class _File(Record):
    sections: tuple[_Section, ...]


@cache
def menu_for(game: Path) -> dict[str, tuple[Entry, ...]]:
    """By section. A game's own entries, if it has any, follow the common ones."""
    sections: dict[str, tuple[Entry, ...]] = {}
    for path in dict.fromkeys(folder / "menu.toml" for folder in (PROMPTS, game)):
        for section in read(path, _File).sections if path.exists() else ():
            sections[section.title] = (*sections.get(section.title, ()), *section.entries)
    return sections
