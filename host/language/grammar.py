"""Read a whole utterance as one answer or command, with the fillers that people add."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from host.base.spelling import key, words
from host.engine.seats import Colour, Seats
from host.language.en import names
from host.language.en.likeness import is_slip_for
from host.language.en.numbers import VALUES, in_figures
from host.language.en.reading import pieces, said_with
from host.language.phrasebook import SLOTS, Phrase
from host.language.wording import colour_name

_MOST_WORDS = 30
_LONGEST_SLOT = {"{player}": 2, "{name}": 12, "{number}": 2, "{anyone}": 2, "{words}": 3}


class Meaning(NamedTuple):
    """What was meant, whoever meant it and however it was given."""

    name: str
    details: tuple[str, ...] = ()
    """What filled its slots: a colour for a player, figures for a number."""
    command: bool = False


CORRECTION = Meaning("correction")
Combine = Callable[[Sequence[Meaning]], Meaning | None]
"""Makes one answer of its parts, among which `CORRECTION` marks a change of mind."""


class Parse(NamedTuple):
    """Two meanings or more are a contradiction."""

    meanings: frozenset[Meaning] = frozenset()
    woken: bool = False
    phrases: tuple[Phrase, ...] = ()

    @property
    def is_for_us(self) -> bool:
        return bool(self.meanings or (self.woken and self.phrases))


@dataclass
class _Node:
    after: dict[str, "_Node"] = field(default_factory=dict)
    phrase: Phrase | None = None

    def end(self, phrase: Phrase) -> None:
        self.phrase = self.phrase or phrase


class _Part(NamedTuple):
    phrase: Phrase
    details: tuple[str, ...]


class _Said(NamedTuple):
    words: tuple[str, ...]
    written: tuple[str, ...]
    """For each word, how it was written, or "" if it came in one piece with the one before."""
    typed: bool


class Grammar:
    def __init__(
        self,
        phrases: Iterable[Phrase],
        seats: Seats,
        combine: Combine | None = None,
        nicknames: Mapping[str, Colour] | None = None,
    ) -> None:
        """Of two phrases with the same words, the first stands."""
        self.phrases = tuple(phrases)
        self.seats, self._combine = seats, combine
        self._nicknames = nicknames or {}
        called = {words(name): colour for name, colour in self._nicknames.items()}
        called |= {words(colour_name(colour)): colour for colour in seats}
        called |= {words(name): colour for colour, name in seats.items()}
        owning = {
            words(names.possessive(" ".join(name))): colour for name, colour in called.items()
        }
        self.called = owning | called
        """Each way to name a player."""
        self._root = _Node()
        for phrase in self.phrases:
            node = self._root
            for word in phrase.words:
                node = node.after.get(word) or node.after.setdefault(word, _Node())
            node.end(phrase)

    @property
    def name_keys(self) -> list[str]:
        """The names at the table, as `spelling.key`s."""
        return list(map(key, (*self.seats.values(), *self._nicknames)))

    @property
    def player_keys(self) -> list[str]:
        """With the colours."""
        return [*map(key, map(colour_name, self.seats)), *self.name_keys]

    def without_wake(self, text: str) -> str:
        chunks = text.split()
        wakes = {phrase.words for phrase in self.phrases if phrase.role == "wake"}
        ends = (end for end in range(1, len(chunks)) if words(" ".join(chunks[:end])) in wakes)
        return " ".join(chunks[next(ends, 0) :])

    def parse(self, text: str, *, typed: bool = False) -> Parse:
        chunks = names.with_is_in_full(self._with_names_said(text)).split()
        pairs = [(w, "" if n else chunk) for chunk in chunks for n, w in enumerate(words(chunk))]
        if not 0 < len(pairs) <= _MOST_WORDS:
            return Parse()
        plain, written = zip(*pairs, strict=True)
        parts = self._parts(_Said(plain, written, typed))
        if parts is None and (mended := tuple(map(self._mended, plain))) != plain:
            parts = self._parts(_Said(mended, written, typed))
        if parts is None:
            return Parse(
                woken=any(
                    p.role == "wake" for p, *_ in self._match(_Said(plain, written, typed), 0)
                )
            )
        phrases = tuple(part.phrase for part in parts)
        return Parse(
            self._meanings(parts), any(phrase.role == "wake" for phrase in phrases), phrases
        )

    @cached_property
    def _name_words(self) -> frozenset[str]:
        return frozenset(word for phrase in self.phrases if phrase.rare for word in phrase.words)

    def _with_names_said(self, text: str) -> str:
        """With "C++" and "Henry the 8th" in words, where a picture is called so."""
        if not self._name_words:
            return text
        return "".join(
            f" {said} " if (said := said_with(piece, self._name_words)) else piece.written
            for piece in pieces(text)
        )

    def _meanings(self, parts: Sequence[_Part]) -> frozenset[Meaning]:
        roles = {part.phrase.role for part in parts}
        if (
            self._combine is None
            or "command" in roles
            or roles.isdisjoint(("answer", "correction"))
        ):
            return _strongest(parts)
        meanings = [
            Meaning(phrase.meaning, details) if phrase.meaning else CORRECTION
            for phrase, details in parts
            if phrase.role in ("answer", "correction")
        ]
        return frozenset(filter(None, [self._combine(meanings)]))

    @cached_property
    def _vocabulary(self) -> list[str]:
        return sorted({word for phrase in self.phrases for word in phrase.words} - set(SLOTS))

    def _mended(self, word: str) -> str:
        """The word of ours that this is a slip for."""
        if word in self._vocabulary or (word,) in self.called:
            return word
        near = process.extract(word, self._vocabulary, scorer=fuzz.ratio, limit=6, score_cutoff=30)
        for ours, *_ in near:
            if is_slip_for(word, ours):
                return str(ours)
        return word

    def _parts(self, said: _Said) -> list[_Part] | None:
        """The fewest phrases that cover every word."""
        best: dict[int, tuple[float, list[_Part]]] = {0: (0, [])}
        for at in range(len(said.words)):
            if at not in best:
                continue
            for phrase, details, end, loose in self._match(said, at):
                # A player called Well is a player first.
                cost = best[at][0] + 1 + loose + (phrase.role != "answer") / 100
                # In "Red, orange", with orange among the pictures, the last word is the pick.
                cost += (phrase.rare != (end == len(said.words))) / 1000
                if end not in best or cost < best[end][0]:
                    best[end] = (cost, [*best[at][1], _Part(phrase, details)])
        return best[len(said.words)][1] if len(said.words) in best else None

    def _match(
        self, said: _Said, start: int
    ) -> Iterator[tuple[Phrase, tuple[str, ...], int, float]]:
        """Each phrase that begins here, with its details, its end, and how loosely it fits."""
        ways: list[tuple[_Node, int, tuple[str, ...], float]] = [(self._root, start, (), 0)]
        while ways:
            node, at, details, loose = ways.pop()
            if node.phrase:
                yield node.phrase, details, at, loose
            if at < len(said.words) and said.words[at] in node.after:
                ways.append((node.after[said.words[at]], at + 1, details, loose))
            for slot in node.after.keys() & SLOTS:
                for end in range(at + 1, len(said.words) + 1):
                    if slot == "{player}" and (colour := self.called.get(said.words[at:end])):
                        ways.append((node.after[slot], end, (*details, colour), loose))
                    elif end - at <= _LONGEST_SLOT[slot] and (
                        value := self._fill(slot, said, at, end)
                    ):
                        kept = details if slot == "{anyone}" else (*details, value)
                        ways.append(
                            (node.after[slot], end, kept, loose + _looseness(slot) * (end - at))
                        )

    def _fill(self, slot: str, said: _Said, at: int, end: int) -> str | None:
        text = " ".join(said.words[at:end])
        if slot == "{player}":
            return (
                names.nearest(text, self.seats)
                if end == at + 1 or not self._known(said.words[at:end])
                else None
            )
        if slot == "{number}":
            figures = in_figures(said.words[at:end])
            return figures[0] if len(figures) == 1 and figures[0].isdigit() else None
        if slot == "{name}":
            name = names.tidied(" ".join(said.written[at:end]))
            return (
                name
                if len(name.split()) <= 3 and name not in VALUES and names.could_be_name(name)
                else None
            )
        return text

    def _known(self, said: Sequence[str]) -> bool:
        return any((word,) in self.called or word in self._vocabulary for word in said)


def _looseness(slot: str) -> float:
    """What each word in it costs, where a phrase costs 1.

    A number belongs to the command before it, though it could be an answer by itself.
    A name comes before any words.
    """
    return {"{number}": 0.9, "{words}": 1.11}.get(slot, 1.1)


def _strongest(parts: Sequence[_Part]) -> frozenset[Meaning]:
    meant: list[_Part] = []
    corrected = False
    for part in parts:
        if part.phrase.role == "correction":
            corrected = True
        elif part.phrase.meaning:
            meant, corrected = [part] if corrected else [*meant, part], False

    def weight(part: _Part) -> tuple[bool, bool]:
        return part.phrase.role == "command", not part.phrase.weak

    most = max(map(weight, meant), default=None)
    return frozenset(
        Meaning(part.phrase.meaning, part.details, part.phrase.role == "command")
        for part in meant
        if weight(part) == most
    )
