"""Keyword boosting: what a sentence gains for having an expected name anywhere in it.

The bias helps only words that are all in the grammar. Without this, "that would be Grandpa Joe"
is written as "that would be Grand Pecho".
"""

import math
from typing import NamedTuple

from host.hearing.expectation import Expectation

_PER_LETTER = 1.0  # Nats. A short name is too easily heard in other words to gain much.
_SHARED = 9.0  # Nats that one name alone could gain. The more there are, the less each does.


class BoostState(NamedTuple):
    gained: float = 0.0
    """By the names that are whole."""
    begun: tuple[tuple[str, float], ...] = ()
    """Names under way: their letters so far, and what was gained before them."""


class Boost:
    def __init__(self, expected: Expectation) -> None:
        self._names, self._prefixes = expected.names, expected.name_beginnings
        self._most = max(0.0, _SHARED - math.log(max(1, len(self._names))))

    def after(self, state: BoostState, word: str) -> BoostState:
        """The state after one more whole word, given as a `spelling.key`."""
        if not word:
            return state
        longer = self._continued(state, word)
        whole = (before + self._gain(name) for name, before in longer if name in self._names)
        return BoostState(max([state.gained, *whole]), longer)

    def so_far(self, state: BoostState, part: str) -> float:
        """With credit for a name under way, which is lost if it turns out to be another word."""
        begun = self._continued(state, part)
        return max([state.gained, *(before + self._gain(name) for name, before in begun)])

    def _continued(self, state: BoostState, letters: str) -> tuple[tuple[str, float], ...]:
        longer = ((name + letters, before) for name, before in (("", state.gained), *state.begun))
        return tuple(each for each in longer if each[0] in self._prefixes)

    def _gain(self, letters: str) -> float:
        return min(self._most, _PER_LETTER * len(letters))
