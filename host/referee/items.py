"""Read numbers, letters and words out of a transcript, however the recogniser wrote them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from host.base.spelling import words
from host.hearing.expectation import Expectation, PhraseKind, RecognitionTask
from host.language.en.answers import digits, truth
from host.language.en.answers.equivalents import value_of
from host.language.en.answers.hedges import hedges
from host.language.en.answers.letters import ALPHABET, SPELLING_WORDS, is_letter, read_letters
from host.language.en.tokens import PERCENT, Token, identity, tokens
from host.language.en.vocabulary import asides, series_of
from host.language.en.written.abbreviations import SYMBOL_WORDS
from host.language.wording import worded
from host.referee.lexicon import Lexicon

WRONG_NUMBER = "#"
"""Begins the item for a number that is plainly not the answer."""


class Numbers:
    """Like the other readers, yields an item for each thing said, or "" for an unknown word."""

    def __init__(self, wanted: Sequence[str], *, runs_together: bool = True) -> None:
        self._wanted = frozenset(wanted if runs_together else ())
        self._sole = wanted[0] if len(wanted) == 1 else None
        self._digits = runs_together and all(len(number) == 1 for number in wanted)

    @cached_property
    def expectation(self) -> Expectation:
        numbers = digits.number_words(digits_only=self._digits)
        phrases = dict.fromkeys(asides(), PhraseKind.FILLER)
        phrases |= dict.fromkeys(numbers, PhraseKind.ANSWER)
        return Expectation(
            worded("context-numbers"), phrases, RecognitionTask.NUMBERS, numerals=True
        )

    def read(self, text: str) -> Iterator[str]:
        if self._sole is not None and not self._wanted:
            yield from digits.read_single(text, self._sole)
            return
        for figures in digits.read_run(text, oh_is_zero=self._digits and "0" in self._wanted):
            yield from self._split(figures) if figures else [""]

    def _split(self, figures: str) -> list[str]:
        """Whisper writes "123" for "one, two, three"."""
        if self._digits:
            return list(figures)
        ways: dict[int, list[str]] = {0: []}
        for end in range(1, len(figures) + 1):
            for start in range(max(0, end - 4), end):
                if start in ways and figures[start:end] in self._wanted:
                    ways.setdefault(end, [*ways[start], figures[start:end]])
        return ways.get(len(figures), [figures])


class Letters:
    def __init__(self, wanted: Sequence[str]) -> None:
        self._spelling = "".join(wanted)

    @cached_property
    def expectation(self) -> Expectation:
        phrases = dict.fromkeys(asides(), PhraseKind.FILLER)
        phrases |= dict.fromkeys(SPELLING_WORDS, PhraseKind.VARIANT)
        phrases |= dict.fromkeys(ALPHABET, PhraseKind.ANSWER)
        return Expectation(worded("context-letters"), phrases, RecognitionTask.LETTERS)

    def read(self, text: str) -> Iterator[str]:
        return read_letters(text, self._spelling)


class Truth:
    """For a question that is answered true or false, or yes or no."""

    def __init__(self, wanted: str) -> None:
        self._wanted = wanted

    @cached_property
    def expectation(self) -> Expectation:
        phrases = dict.fromkeys(asides(), PhraseKind.FILLER)
        phrases |= dict.fromkeys(truth.SAID_WORDS, PhraseKind.ANSWER)
        return Expectation("", phrases, RecognitionTask.WORDS)

    def read(self, text: str) -> Iterator[str]:
        if (value := truth.said_value(text)) is not None:
            is_right = value == truth.written_value(self._wanted)
            yield self._wanted if is_right else truth.opposite(self._wanted)
        elif not asides().issuperset(words(text)):
            yield ""


class Words:
    def __init__(self, wanted: Sequence[Sequence[str]], distractors: Sequence[str] = ()) -> None:
        """`distractors` are wrong answers of the same kind: the other months."""
        self._lexicon = Lexicon([*wanted, *([each] for each in distractors)], "open")
        self._is_sole = len(wanted) == 1
        runs = [tokens(way) for ways in wanted for way in ways]
        numbers = [token for run in runs for token in run if token.kind == "number"]
        self._numerals = any(re.search(r"\d", token.text) for token in numbers)
        self._values = {value_of(token.key) for token in numbers}
        if any(token.key == PERCENT for run in runs for token in run):
            self._values |= {value / 100 for value in self._values if value}
        self._are_numbers = all(
            [token.kind for token in run] in (["number"], ["number", "unit"]) for run in runs
        )

    @cached_property
    def expectation(self) -> Expectation:
        ways = [*self._lexicon.index.spoken_keys(), *self._lexicon.terms]
        phrases = dict.fromkeys(asides(), PhraseKind.FILLER)
        phrases |= dict.fromkeys(ways, PhraseKind.ANSWER)
        return Expectation("", phrases, RecognitionTask.WORDS, numerals=self._numerals)

    def read(self, text: str) -> Iterator[str]:
        said, at = [token for token in tokens(text) if token.kind != "pause"], 0
        while at < len(said):
            ahead = said[at : at + self._lexicon.most_words + 2]
            for length in range(min(len(ahead), self._lexicon.most_words + 1), 0, -1):
                if term := self._lexicon.match(ahead, length):
                    is_hedged = self._is_sole and hedges(said[:at], said[at + length :])
                    yield "" if is_hedged else identity(term)
                    break
            if not term and (self._are_numbers or ahead[0].text not in asides()):
                yield from self._unlisted(ahead)
            at += length

    def _unlisted(self, said: Sequence[Token]) -> Iterator[str]:
        token = said[0]
        if token.kind == "number":
            # Two quarters for a half, or the number in another unit, is for the referee.
            is_wrong = self._are_numbers and value_of(token.key) not in (None, *self._values)
            yield WRONG_NUMBER + token.key if is_wrong and None not in self._values else ""
        elif len(token.text) == 1 and said[1:] and said[1].key in SYMBOL_WORDS:
            yield ""
        elif token.text not in asides():
            yield identity(self._lexicon.correct(token.text) or "")


def reader_for(
    wanted: Sequence[Sequence[str]], *, runs_together: bool
) -> Numbers | Letters | Truth | Words:
    items = [identity(ways[0]) for ways in wanted]
    if len(items) == 1 and all(truth.written_value(way) is not None for way in wanted[0]):
        return Truth(items[0])
    if any(len(set(map(identity, ways))) > 1 for ways in wanted) and len(max(items, key=len)) < 4:
        # Only a lexicon knows that 13 will do for "12 / 13".
        return Words(wanted)
    if all(re.fullmatch(r"0|[1-9][0-9]{0,2}", way.strip()) for ways in wanted for way in ways):
        return Numbers(items, runs_together=runs_together)
    if all(is_letter(identity(way)) for ways in wanted for way in ways):
        return Letters(items)
    return Words(wanted, series_of(items))
