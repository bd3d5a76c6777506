"""Contextual biasing: what a run of words costs for straying from the expected phrases."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from host.hearing.expectation import Expectation, PhraseKind


@dataclass(frozen=True)
class Costs:
    """In nats, taken from a hypothesis's log-probability."""

    unknown_word_cost: float = 0.0
    """Of each word outside the expected phrases."""
    by_kind: Mapping[PhraseKind, float] = field(default_factory=dict)
    """Of each expected phrase. A kind that is not listed is free."""
    out_of_grammar_cost: float = math.inf
    """Of saying something else altogether, however long. No hypothesis costs more."""


class BiasState(NamedTuple):
    """The cheapest ways to split the words so far into expected phrases and unknown words."""

    closed: float = 0.0
    """The cost if the last word ended a phrase or was unknown."""
    begun: tuple[tuple[str, float], ...] = ()
    """Phrases under way: their letters so far, and the cost before them."""


class Bias:
    def __init__(self, expected: Expectation, costs: Costs) -> None:
        self._phrases, self._numerals, self._costs = expected.phrases, expected.numerals, costs
        by_kind = ((self._cost_of(kind), found) for kind, found in expected.beginnings.items())
        self._prefixes = sorted(by_kind, key=lambda each: each[0])

    def after(self, state: BiasState, word: str) -> BiasState:
        """The state after one more whole word, given as a `spelling.key`."""
        if not word or (self._numerals and word.isdigit()):
            return state
        longer = [(begun + word, cost) for begun, cost in (("", state.closed), *state.begun)]
        ended = [
            cost + self._cost_of(self._phrases[key]) for key, cost in longer if key in self._phrases
        ]
        return BiasState(
            min([state.closed + self._costs.unknown_word_cost, *ended]),
            tuple(each for each in longer if self._cost_ahead(each[0]) < math.inf),
        )

    def final_cost(self, state: BiasState) -> float:
        return min(state.closed, self._costs.out_of_grammar_cost)

    def lowest_cost(self, state: BiasState, part: str) -> float:
        """The lowest final cost within reach, with `part` of the next word spelt."""
        if self._numerals and part.isdigit():
            return self.final_cost(state)
        best = state.closed
        if part:
            best += min(self._costs.unknown_word_cost, self._cost_ahead(part))
        for begun, cost in state.begun:
            best = min(best, cost + self._cost_ahead(begun + part))
        return min(best, self._costs.out_of_grammar_cost)

    def _cost_of(self, kind: PhraseKind) -> float:
        return self._costs.by_kind.get(kind, 0.0)

    def _cost_ahead(self, prefix: str) -> float:
        """Of the cheapest phrase that begins so. Infinite if none does."""
        for cost, prefixes in self._prefixes:
            if prefix in prefixes:
                return cost
        return math.inf
