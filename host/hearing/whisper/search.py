"""A beam search that weighs the expected phrases against anything else that might be said."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from host.hearing.handicap import Parse
from host.hearing.whisper.model import STEPS_A_SECOND, Table, Tree
from host.hearing.whisper.tokens import Tokens
from host.speech import Expectation, Guess, Word

_WIDTH = 8
_MARGIN = 5.0
"""Paths this many nats behind the best are dropped."""
_HOPELESS = 3.0
"""And so are those this far behind "something else"."""
_SURE, _CLEAR = -0.5, 3.0
"""A whole reading with that fit ends the search, once it leads every open path by this much."""
_MOST_CHOICES, _MOST_GUESSES = 200, 12
_TOKENS_A_SECOND = 12
"""No one speaks faster, so a path that runs longer is a loop."""
_FIRST_WORD, _LAST_WORD, _UNHEARD = 0.9, 1.3, 4.0
"""Seconds that a stretch may run before its first word and after the start of its last, and the
cost in nats of each second beyond. Every word costs something, so in noise skipping would win."""


class _Path(NamedTuple):
    score: float
    fit: float
    words: tuple[Word, ...]
    keys: tuple[str, ...]
    """The whole words so far."""
    part: str
    """The word being spelt."""
    parse: Parse
    parent: int = -1
    token: int = -1


class Search:
    def __init__(self, tree: Tree, tokens: Tokens, expected: Expectation, seconds: float) -> None:
        self._seconds = seconds
        self._tree = tree
        self._tokens = tokens
        self._expected = expected
        self._ended: dict[tuple[str, ...], _Path] = {}

    def run(self) -> tuple[Guess, ...]:
        chances, focus = self._tree.read(self._tokens.opening(self._expected.question))
        beam = [_Path(0.0, 0.0, (), (), "", Parse())]
        for _ in range(4 + round(self._seconds * _TOKENS_A_SECOND)):
            starts = focus[:, : max(1, round(self._seconds * STEPS_A_SECOND))].argmax(axis=1)
            beam = self._step(beam, chances, (starts / STEPS_A_SECOND).tolist())
            if not beam:
                break
            chances, focus = self._tree.grow([p.token for p in beam], [p.parent for p in beam])
        return self._guesses()

    def _guesses(self) -> tuple[Guess, ...]:
        ended = sorted(self._ended.values(), key=lambda path: -path.score)[:_MOST_GUESSES]
        total = np.logaddexp.reduce([path.score for path in ended]) if ended else 0.0
        return tuple(Guess(p.words, math.exp(p.score - total), p.fit) for p in ended)

    def _step(self, beam: list[_Path], chances: Table, starts: list[float]) -> list[_Path]:
        first_node = len(self._tree) - len(beam)
        lead = max(path.score + float(row.max()) for path, row in zip(beam, chances, strict=True))
        floor = self._floor(lead)
        grown: dict[tuple[tuple[str, ...], str], _Path] = {}
        for row, path in enumerate(beam):
            for child in self._children(path, first_node + row, chances[row], starts[row], floor):
                if child.token == self._tokens.end:
                    self._ended[child.keys] = _pooled(child, self._ended.get(child.keys))
                else:
                    key = (child.keys, child.part)
                    grown[key] = _pooled(child, grown.get(key))
        ranked = sorted(grown.values(), key=lambda path: -path.score)
        best = max((path.score for path in (*ranked[:1], *self._ended.values())), default=0.0)
        sure = max((p.score for p in self._ended.values() if p.fit > _SURE), default=-math.inf)
        if not ranked or sure > ranked[0].score + _CLEAR:
            return []
        hopeless = -self._expected.otherwise - _HOPELESS
        kept = [path for path in ranked[:_WIDTH] if path.score > max(best - _MARGIN, hopeless)]
        # What sounds best goes on however unexpected: a wrong answer needs somewhere to go.
        plain = max(ranked, key=lambda path: path.fit)
        best_ended = max((path.fit for path in self._ended.values()), default=-math.inf)
        if plain.fit > best_ended and plain not in kept:
            kept.append(plain)
        return kept

    def _floor(self, lead: float) -> float:
        return lead - _MARGIN - self._expected.stranger

    def _children(
        self, path: _Path, node: int, chances: Table, start: float, floor: float
    ) -> Iterator[_Path]:
        expected, tokens = self._expected, self._tokens
        choices = np.flatnonzero(chances >= min(floor - path.score, chances.max()))
        if len(choices) > _MOST_CHOICES:
            choices = choices[np.argpartition(-chances[choices], _MOST_CHOICES)[:_MOST_CHOICES]]
        likeliest = float(chances.max())
        after_word = path.parse.then(path.part, expected)
        whole_words = (*path.keys, path.part) if path.part else path.keys
        for token, chance in zip(choices.tolist(), chances[choices].tolist(), strict=True):
            piece, letters = tokens.pieces[token], tokens.letters[token]
            if letters and not piece.startswith(" "):
                keys, part, parse = path.keys, path.part + letters, path.parse
            else:
                keys, part, parse = whole_words, letters, after_word
            fit = path.fit + chance
            if token == tokens.end:
                left = self._seconds - (path.words[-1].start if path.words else 0.0)
                lead = path.words[0].start if path.words else 0.0
                unheard = max(0.0, left - _LAST_WORD) + max(0.0, lead - _FIRST_WORD)
                handicap = min(parse.closed, expected.otherwise) + _UNHEARD * unheard
            else:
                handicap = min(parse.at_best(part, expected), expected.otherwise)
            if fit - handicap > floor or chance == likeliest:
                words = _spelt(path.words, piece, start)
                yield _Path(fit - handicap, fit, words, keys, part, parse, node, token)


class Glance(Search):
    """Follows only the likely spellings of expected phrases, for as long as they stay likely."""

    faint, promising = -3.5, 0.5
    """The least fit of a path, and the least probability of them all."""

    def _step(self, beam: list[_Path], chances: Table, starts: list[float]) -> list[_Path]:
        grown = super()._step(beam, chances, starts)
        kept = [path for path in grown if self._is_likely(path)]
        self._ended = {k: p for k, p in self._ended.items() if k and self._is_likely(p)}
        paths = (*kept, *self._ended.values())
        return kept if sum(math.exp(path.fit) for path in paths) >= self.promising else []

    def _floor(self, lead: float) -> float:
        return self.faint - self._expected.stranger

    def _is_likely(self, path: _Path) -> bool:
        return path.fit > self.faint and path.fit - path.score < self._expected.stranger - 0.01


class Sift(Glance):
    """Finds anything expected that could have been said, however unlikely."""

    faint, promising = -10.0, 0.0


def _spelt(words: tuple[Word, ...], piece: str, start: float) -> tuple[Word, ...]:
    if not piece.strip():
        return words
    if piece.startswith(" ") or not words:
        return (*words, Word(piece.strip(), start))
    return (*words[:-1], Word(words[-1].text + piece, words[-1].start))


def _pooled(path: _Path, twin: _Path | None) -> _Path:
    """Paths that differ only in capitals and punctuation pool their probability."""
    if twin is None:
        return path
    best, other = (path, twin) if path.fit > twin.fit else (twin, path)
    gain = math.log1p(math.exp(other.fit - best.fit))
    return best._replace(score=best.score + gain, fit=best.fit + gain)
