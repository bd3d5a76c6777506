"""How far a run of words strays from what was expected, worked out a word at a time."""

from typing import NamedTuple

from host.speech import Expectation


class Parse(NamedTuple):
    """The cheapest ways to read the words so far as expected phrases and strangers."""

    closed: float = 0.0
    """The handicap if the last word ended a phrase or was a stranger."""
    begun: tuple[tuple[str, float], ...] = ()
    """Phrases under way: their letters so far, and the handicap before them."""

    def then(self, word: str, expected: Expectation) -> "Parse":
        """After one more whole word, given as a `spelling.key`."""
        if not word or (expected.numerals and word.isdigit()):
            return self
        longer = [(begun + word, cost) for begun, cost in (("", self.closed), *self.begun)]
        ended = [cost + expected.phrases[key] for key, cost in longer if key in expected.phrases]
        return Parse(
            min([self.closed + expected.stranger, *ended]),
            tuple(each for each in longer if each[0] in expected.beginnings),
        )

    def at_best(self, part: str, expected: Expectation) -> float:
        """The lowest handicap within reach, with `part` of the next word spelt."""
        if not part:
            return min(
                [self.closed, *(cost + expected.beginnings[key] for key, cost in self.begun)]
            )
        if expected.numerals and part.isdigit():
            return self.closed
        best = self.closed + expected.stranger
        for begun, cost in (("", self.closed), *self.begun):
            if (ahead := expected.beginnings.get(begun + part)) is not None:
                best = min(best, cost + ahead)
        return best
