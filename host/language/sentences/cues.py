"""The sentences.toml files: what to look for in a sentence, and what each label means where."""

from collections.abc import Iterable, Iterator
from functools import cache

from pydantic import Field

from host.base.data import read
from host.base.record import Record
from host.language.phrasebook import SLOTS, Phrase, Phrasebook, Templates

CHOICE = "choice"
"""Stands for whichever answer the keywords in a sentence give."""


class _File(Record):
    alongside: tuple[str, ...] = ()
    secret: tuple[str, ...] = ()
    personal: tuple[str, ...] = ()
    otherwise: dict[str, str] = Field(default_factory=dict)
    keywords: dict[str, Templates] = Field(default_factory=dict)
    early: dict[str, Templates] = Field(default_factory=dict)
    invites: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    implies: dict[str, dict[str, str]] = Field(default_factory=dict)


class Cues:
    def __init__(self, book: Phrasebook) -> None:
        paths = (folder / "sentences.toml" for folder in book.folders)
        self._files = [read(path, _File) for path in paths if path.exists()]
        self._book = book
        self.alongside = frozenset(name for file in self._files for name in file.alongside)
        """The commands that may come in the same breath as an answer."""
        self.secret = frozenset(name for file in self._files for name in file.secret)
        """Those whose details are hidden, unless they are spoken."""
        self.personal = frozenset(name for file in self._files for name in file.personal)
        """Those that are about whoever gives them in the first person."""
        self.otherwise = {k: v for file in self._files for k, v in file.otherwise.items()}
        """The command that an answer's label means, where it is no answer."""
        self.slots: dict[str, set[tuple[str, ...]]] = {}
        """For each command, the slots of each of its phrases."""
        for phrase in book.commands():
            slots = tuple(word for word in phrase.words if word in SLOTS)
            self.slots.setdefault(phrase.meaning, set()).add(slots)

    def keywords(self, group: str) -> Iterator[Phrase]:
        return self._expanded(file.keywords.get(group, {}) for file in self._files)

    def early(self, question: str) -> Iterator[Phrase]:
        return self._expanded(file.early.get(question, {}) for file in self._files)

    def invited(self, group: str) -> set[str]:
        """The commands that a question with that group of answers is apt to draw."""
        return {name for file in self._files for name in file.invites.get(group, ())}

    def implied(self, group: str) -> dict[str, str]:
        """What other labels than its own mean as an answer in that group."""
        return {k: v for file in self._files for k, v in file.implies.get(group, {}).items()}

    def _expanded(self, tables: Iterable[Templates]) -> Iterator[Phrase]:
        for table in tables:
            for meaning, templates in table.items():
                yield from self._book.expand(templates, "answer", meaning)


@cache
def cues_of(book: Phrasebook) -> Cues:
    return Cues(book)
