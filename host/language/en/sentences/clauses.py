"""Cut what was said into words and clauses, whether or not it is punctuated."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from host.base.spelling import words
from host.language.en.vocabulary import asides, is_everyday, word_set

NEGATIONS = word_set(
    "not never cant cannot dont doesnt didnt wont wouldnt couldnt shouldnt isnt arent wasnt werent"
    " havent hasnt hadnt aint neither nor"
)
SUBJECTS = word_set(
    "i im ill id ive we well were weve he hes she shes they theyre you youre it its that thats this"
    " there theres lets"
)
REASONS = word_set("because cause cos coz cuz since")
CONTRASTS = word_set("but actually although however")
YES_OR_NO = word_set("yes yeah yep yup yea aye no nope nah")
_QUESTION_WORDS = word_set("what whats who whos whose which where wheres when why how hows")
_AUXILIARIES = word_set(
    "is are was were isnt arent wasnt do does did doesnt didnt can could shall should would will"
    " have has am"
)
_OPENERS = word_set("um umm uh er erm oh ooh hmm ah so well ok okay and but hey right wait now")
_ALL = word_set("all everything anything everyone everybody anyone nothing them")
_BEFORE_SO = word_set("think guess suppose say hope believe reckon not is be much afraid")
_AFTER_A_BARE_NO = SUBJECTS | YES_OR_NO | word_set("thanks thank not sorry please sir the")
_SUGGESTIONS = re.compile(
    r"^((how|what) about|why not|(can|could|may) (i|we) (have|go|do|pick|put))"
)
_BREAK = re.compile(r"([,;:!?…—]|\.(?!\d)|\s-+\s)")
_HELD = re.compile(r"([a-z])\1+")


class Word(NamedTuple):
    key: str
    """As `spelling.words` gives it, and no longer drawn out."""
    written: str
    clause: int


class Sentence(NamedTuple):
    words: tuple[Word, ...]
    questions: frozenset[int]
    """The clauses that ask something. A suggestion, as in "how about five?", does not."""

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(word.key for word in self.words)

    @property
    def clauses(self) -> list[tuple[Word, ...]]:
        return [tuple(run) for _, run in groupby(self.words, lambda word: word.clause)]

    def clause(self, number: int) -> tuple[str, ...]:
        return tuple(word.key for word in self.words if word.clause == number)

    def part(self, start: int, end: int | None = None) -> "Sentence":
        """Those clauses alone."""
        kept = tuple(word for clause in self.clauses[start:end] for word in clause)
        return Sentence(kept, self.questions & {word.clause for word in kept})


def text_of(said: tuple[Word, ...]) -> str:
    return " ".join(word.written for word in said)


def _undrawn(word: str) -> str:
    """ "Nooo" is no, and "goood" is good."""
    if word.isdigit() or is_everyday(word) or word in asides():
        return word
    once, twice = _HELD.sub(r"\1", word), _HELD.sub(r"\1\1", word)
    if twice != word and once not in YES_OR_NO:
        return twice if is_everyday(twice) else once
    return once if once in YES_OR_NO or once in asides() else word


def _begins_clause(before: list[str], word: str, after: str) -> bool:
    last = before[-1]
    if word in REASONS or word in CONTRASTS:
        return last not in _ALL and last not in CONTRASTS and before != ["not"]
    if word == "so":
        return last not in _BEFORE_SO and bool(after)
    if word == "wait":
        return last == "no"
    if last in YES_OR_NO and _OPENERS.issuperset(before[:-1]):
        return last != "no" or word in _AFTER_A_BARE_NO
    return False


def _clauses(piece: str) -> Iterator[list[tuple[str, str]]]:
    pairs = [
        (_undrawn(word), chunk.strip("\"'()") if len(said) == 1 else word)
        for chunk in piece.replace("-", " ").split()
        for said in [words(chunk)]
        for word in said
    ]
    clause: list[tuple[str, str]] = []
    for at, (word, written) in enumerate(pairs):
        after = pairs[at + 1][0] if pairs[at + 1 :] else ""
        if clause and _begins_clause([each for each, _ in clause], word, after):
            yield clause
            clause = []
        clause.append((word, written if word in words(written) else word))
    if clause:
        yield clause


def _asks(said: list[str], *, marked: bool) -> bool:
    while said[1:] and said[0] in _OPENERS:
        said = said[1:]
    if _SUGGESTIONS.match(" ".join(said)):
        return False
    inverted = said[0] in _AUXILIARIES and (marked or not SUBJECTS.isdisjoint(said[1:2]))
    return said[0] in _QUESTION_WORDS or (inverted and (marked or said[0] != "do"))


def sentence(text: str) -> Sentence:
    pieces = _BREAK.split(text)
    found, questions, number = list[Word](), set[int](), 0
    for piece, mark in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        for clause in _clauses(piece):
            found += (Word(key, written, number) for key, written in clause)
            if _asks([key for key, _ in clause], marked=mark == "?"):
                questions.add(number)
            number += 1
    return Sentence(tuple(found), frozenset(questions))
