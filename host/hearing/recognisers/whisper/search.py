"""A beam search that weighs the expected phrases against anything else that might be said."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from host.audio.mel import Floats
from host.base.spelling import key
from host.hearing.expectation import Expectation
from host.hearing.recognisers.bias import Bias, BiasState
from host.hearing.recognisers.boost import Boost, BoostState
from host.hearing.recognisers.whisper.coverage import Coverage
from host.hearing.recognisers.whisper.model import STEPS_A_SECOND, Tree
from host.hearing.recognisers.whisper.notes import without_notes
from host.hearing.recognisers.whisper.priors import PRIORS, costs_for
from host.hearing.recognisers.whisper.tokens import Tokens
from host.hearing.utterance import Hypothesis, Word

_BEAM_WIDTH = 8  # Paths.
_BEAM_MARGIN = 5.0  # Nats. Paths this far behind the best are dropped.
_OUT_OF_GRAMMAR_MARGIN = 3.0  # Nats. So are those this far behind "something else".
_STOP_LOG_PROBABILITY = -0.5  # A finished path above this can end the search early,
_STOP_LEAD = 3.0  # once it leads every open path by so many nats.
_BOOSTED_PATHS = 2  # With a name in them, kept beside the best unbiased path,
_BOOSTED_MARGIN = 5.0  # while they are within so many nats of the best, with their boost.
_FEWEST_BOOSTED = 2  # Words. A name alone has the bias already.
_MOST_CANDIDATES = 200  # Tokens tried after one path, to bound the time of a step.
_MOST_HYPOTHESES = 12
_TOKENS_A_SECOND = 12  # No one speaks faster, so a path that runs longer is a loop.
_SPARE_TOKENS = 4  # For punctuation and the end mark.
_LOOP_WORDS = 12  # So many words running are a loop,
_LOOP_KINDS = 3  # if no more than so many of them differ
_LOOP_SECONDS = 1.2  # and the last begins within so long of the first.
_LETTER_SECONDS = 0.1  # That a word takes for each letter. Attention that jumps more has strayed.
_ITEM_SECONDS = 0.8  # The same for a capital or a figure, which may be a word of its own.


class Path(NamedTuple):
    score: float
    """The log-probability, less the costs from the bias and for skipping."""
    log_probability: float
    words: tuple[Word, ...]
    keys: tuple[str, ...]
    """The whole words so far."""
    part: str
    """The word being spelt."""
    state: BiasState
    parent: int = -1
    token: int = -1
    names: BoostState = BoostState()
    boost: float = 0.0
    skipped: float = 0.0
    """The cost of the speech that it has passed over."""

    @property
    def boosted(self) -> float:
        return self.log_probability + self.boost


class Search:
    def __init__(
        self, tree: Tree, tokens: Tokens, expected: Expectation, coverage: Coverage
    ) -> None:
        self._coverage, self._seconds = coverage, coverage.seconds
        self._tree = tree
        self._tokens = tokens
        self._expected = expected
        self._costs = costs_for(expected)
        self._bias = Bias(expected, self._costs)
        self._boost = Boost(expected)
        self._ended: dict[tuple[str, ...], Path] = {}

    def run(self) -> tuple[Hypothesis, ...]:
        log_probs, attention = self._tree.start(self._tokens.prompt(self._expected.context))
        beam = [Path(0.0, 0.0, (), (), "", BiasState())]
        for _ in range(_SPARE_TOKENS + round(self._seconds * _TOKENS_A_SECOND)):
            starts = attention[:, : max(1, round(self._seconds * STEPS_A_SECOND))].argmax(axis=1)
            beam = self._step(beam, log_probs, (starts / STEPS_A_SECOND).tolist())
            if not beam:
                break
            tokens, parents = [path.token for path in beam], [path.parent for path in beam]
            self._tree.prune(parents)
            log_probs, attention = self._tree.grow(tokens, parents)
        return self._hypotheses()

    def _hypotheses(self) -> tuple[Hypothesis, ...]:
        ended = sorted(self._ended.values(), key=lambda path: -path.score)
        sentences = sorted((p for p in ended if p.boost), key=lambda p: -p.boosted)[:_BOOSTED_PATHS]
        ended = [p for at, p in enumerate(ended) if at < _MOST_HYPOTHESES or p in sentences]
        total = np.logaddexp.reduce([path.score for path in ended]) if ended else 0.0
        return tuple(
            Hypothesis(
                without_notes(p.words),
                math.exp(p.score - total),
                p.log_probability,
                PRIORS,
                p.boost,
            )
            for p in ended
        )

    def _step(self, beam: list[Path], log_probs: Floats, starts: list[float]) -> list[Path]:
        first_node = len(self._tree) - len(beam)
        lead = max(path.score + float(row.max()) for path, row in zip(beam, log_probs, strict=True))
        floor = self._floor(lead)
        grown: dict[tuple[tuple[str, ...], str], Path] = {}
        for row, path in enumerate(beam):
            for child in self._children(path, first_node + row, log_probs[row], starts[row], floor):
                if child.token == self._tokens.end:
                    self._ended[child.keys] = _merged(child, self._ended.get(child.keys))
                else:
                    spelling = (child.keys, child.part)
                    grown[spelling] = _merged(child, grown.get(spelling))
        # A phrase that is said over and over is written as a loop, and is counted by its rhythm.
        going = (p for p in grown.values() if self._expected.syllables or not _is_looping(p.words))
        return self._pruned(sorted(going, key=lambda path: -path.score))

    def _pruned(self, ranked: list[Path]) -> list[Path]:
        ended = self._ended.values()
        sure = (path.score for path in ended if path.log_probability > _STOP_LOG_PROBABILITY)
        if not ranked or max(sure, default=-math.inf) > ranked[0].score + _STOP_LEAD:
            return []
        best = max(path.score for path in (ranked[0], *ended))
        floor = max(best - _BEAM_MARGIN, -self._costs.out_of_grammar_cost - _OUT_OF_GRAMMAR_MARGIN)
        kept = [path for path in ranked[:_BEAM_WIDTH] if path.score > floor]
        # The best unbiased path goes on however unexpected: a wrong answer needs somewhere to go.
        unbiased = max(ranked, key=lambda path: path.log_probability)
        best_ended = max(map(self._unbiased_score, ended), default=-math.inf)
        if unbiased.log_probability > best_ended and unbiased not in kept:
            kept.append(unbiased)
        return kept + [path for path in self._best_boosted(ranked) if path not in kept]

    def _best_boosted(self, paths: list[Path]) -> list[Path]:
        """Those with a name in them that may yet be the likeliest sentence."""
        ended = (self._unbiased_score(path) + path.names.gained for path in self._ended.values())
        least = max([max(path.boosted for path in paths) - _BOOSTED_MARGIN, *ended])
        found = (path for path in paths if path.boost and path.boosted > least)
        return sorted(found, key=lambda path: -path.boosted)[:_BOOSTED_PATHS]

    def _unbiased_score(self, ended: Path) -> float:
        """In answer to a question, a path that leaves most of a sentence out is no rival to it."""
        skipped = self._coverage.at_the_edges(ended.words) if self._expected.is_question else 0.0
        return ended.log_probability - skipped

    def _floor(self, lead: float) -> float:
        """The score under which a path is not even made."""
        return lead - _BEAM_MARGIN - self._costs.unknown_word_cost

    def _candidates(self, path: Path, log_probs: Floats, floor: float) -> list[int]:
        """The tokens that are worth trying after a path."""
        found = np.flatnonzero(log_probs >= min(floor - path.score, log_probs.max()))
        if len(found) > _MOST_CANDIDATES:
            found = found[np.argpartition(-log_probs[found], _MOST_CANDIDATES)[:_MOST_CANDIDATES]]
        tokens: list[int] = found.tolist()
        return tokens

    def _children(
        self, path: Path, node: int, log_probs: Floats, start: float, floor: float
    ) -> Iterator[Path]:
        bias, tokens = self._bias, self._tokens
        candidates = self._candidates(path, log_probs, floor)
        likeliest = float(log_probs.max())
        after_word = bias.after(path.state, path.part)
        names_after_word = self._boost.after(path.names, path.part)
        whole_words = (*path.keys, path.part) if path.part else path.keys
        gap = self._coverage.before(start, path.words)
        for token, own in zip(candidates, log_probs[candidates].tolist(), strict=True):
            piece, letters = tokens.pieces[token], tokens.letters[token]
            skipped = path.skipped + (gap if letters and piece.startswith(" ") else 0.0)
            if letters and not piece.startswith(" "):
                keys, part, state, names = path.keys, path.part + letters, path.state, path.names
            else:
                keys, part, state, names = whole_words, letters, after_word, names_after_word
            if token == tokens.end:
                cost = bias.final_cost(state) + skipped + self._coverage.at_the_edges(path.words)
            else:
                cost = bias.lowest_cost(state, part) + skipped
            total = path.log_probability + own
            if total - cost > floor or own == likeliest:
                words = _spelt(path.words, piece, start, own if letters else 0.0)
                if token == tokens.end:
                    boost = names.gained if len(keys) >= _FEWEST_BOOSTED else 0.0
                else:
                    boost = self._boost.so_far(names, part)
                yield Path(
                    total - cost,
                    total,
                    words,
                    keys,
                    part,
                    state,
                    node,
                    token,
                    names,
                    boost,
                    skipped,
                )


def _is_looping(words: tuple[Word, ...]) -> bool:
    """Whisper repeats a word at next to no cost, and would do so for seconds, up to the limit."""
    last = words[-_LOOP_WORDS:]
    return (
        len(last) == _LOOP_WORDS
        and last[-1].start - last[0].start < _LOOP_SECONDS
        and len({key(word.text) for word in last}) <= _LOOP_KINDS
    )


def _spelt(
    words: tuple[Word, ...], piece: str, start: float, log_probability: float
) -> tuple[Word, ...]:
    if not piece.strip():
        return words
    if piece.startswith(" ") or not words:
        return (*words, Word(piece.strip(), start, 0.0, log_probability))
    last = words[-1]
    longest = len(piece) * (_LETTER_SECONDS if piece.islower() else _ITEM_SECONDS)
    step = min(max(0.0, start - last.start - last.span), longest)
    span = last.span + step * piece.isalnum()
    total = last.log_probability + log_probability
    return (*words[:-1], Word(last.text + piece, last.start, span, total))


def _merged(path: Path, twin: Path | None) -> Path:
    """Paths that differ only in capitals and punctuation pool their probability."""
    if twin is None:
        return path
    best, other = (path, twin) if path.log_probability > twin.log_probability else (twin, path)
    gain = math.log1p(math.exp(other.log_probability - best.log_probability))
    return best._replace(score=best.score + gain, log_probability=best.log_probability + gain)
