"""The small numbers in a sentence. The "one" of "that one" is none."""

from collections.abc import Iterator

from host.language.en.names import is_possessive
from host.language.en.numbers import below_a_hundred
from host.language.en.sentences.clauses import Sentence, Word
from host.language.en.vocabulary import word_set

_BEFORE_THE_NUMBER_ONE = word_set(
    "bet betting wager wagering with for just only my do go going say put use using number play it"
    " its a the risk risking take down be said meant mean is me not or and maybe probably um uh er"
    " erm okay ok oh so then have spend try want think guess reckon wants bets says wagers to"
    " measly little tiny but actually wait no"
)
_AFTER_THE_PRONOUN = word_set(
    "of more sec second moment minute day time thing that who which where i you he she we they"
    " with is has else"
)


def _is_the_number_one(before: tuple[str, ...], after: tuple[str, ...]) -> bool:
    if after[:1] in (("coin",), ("point",)):
        return True
    if before[-1:] == ("little",):
        return before[-2:-1] in (("a",), ("my",))
    is_pronoun = not _AFTER_THE_PRONOUN.isdisjoint(after[:1]) or before[-1:] == ("no",)
    if before[-1:] not in ((), ("the",)) and after[:1] in (("i",), ("is",)):
        is_pronoun = False
    return not is_pronoun and _BEFORE_THE_NUMBER_ONE.issuperset(before[-1:])


def _is_contracted(word: Word) -> bool:
    return is_possessive(word.written) and word.key != "ones"


def numerals(said: Sentence) -> Iterator[tuple[int, int, int]]:
    """Where each starts and ends, and its value."""
    start = 0
    for clause in said.clauses:
        # "Ten's plenty."
        keys, at = tuple(w.key[:-1] if _is_contracted(w) else w.key for w in clause), 0
        while at < len(keys):
            word = keys[at]
            is_figures = word.isdigit() and len(word) < 4
            value, length = (int(word), 1) if is_figures else below_a_hundred(keys[at : at + 2])
            if length and (word != "one" or _is_the_number_one(keys[:at], keys[at + 1 :])):
                yield start + at, start + at + length, value
            at += length or 1
        start += len(keys)
