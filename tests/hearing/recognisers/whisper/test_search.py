"""The search gives a loop up."""

from itertools import cycle
from types import SimpleNamespace

import numpy as np
import pytest

from host.audio.samples import silence
from host.hearing.expectation import Expectation
from host.hearing.recognisers.whisper.coverage import Coverage
from host.hearing.recognisers.whisper.model import STEPS_A_SECOND
from host.hearing.recognisers.whisper.search import Search

SECONDS, WORDS = 14, 30
PIECES = [" dog", " cat", " cow", " pig", ""]
TOKENS = SimpleNamespace(
    pieces=PIECES, letters=[each.strip() for each in PIECES], end=4, prompt=lambda _: []
)


class Decoder(list):
    """A tree that is sure of 30 words, taken in turn and evenly apart, and then of the end."""

    def __init__(self, kinds, apart):
        super().__init__()
        self._tokens, self._apart = cycle(range(kinds)), apart

    def start(self, _):
        return self.grow([], [])

    def prune(self, _):
        pass

    def grow(self, *_):
        log_probs = np.full((1, len(PIECES)), -50.0)
        log_probs[0, next(self._tokens) if len(self) < WORDS else TOKENS.end] = 0
        attention = np.zeros((1, SECONDS * STEPS_A_SECOND))
        attention[0, round(len(self) * self._apart * STEPS_A_SECOND)] = 1
        self.append(None)
        return log_probs, attention


@pytest.mark.parametrize(
    ("kinds", "apart", "syllables", "is_loop"),
    [(1, 0, 0, True), (3, 0.04, 0, True), (1, 0.3, 0, False), (4, 0, 0, False), (1, 0, 2, False)],
    ids=["one word", "three words", "really said", "only mistimed", "a phrase to repeat"],
)
def test_words_that_recur_while_time_stands_still_are_given_up(kinds, apart, syllables, is_loop):
    tree, expected = Decoder(kinds, apart), Expectation(syllables=syllables)
    found = Search(tree, TOKENS, expected, Coverage(silence(SECONDS), expected)).run()
    lengths = [len(each.words) for each in found]
    assert (len(tree), lengths) == ((12, []) if is_loop else (WORDS + 1, [WORDS]))
