"""Find the players, numbers and keywords that a sentence mentions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from host.base.spelling import words
from host.engine.seats import Colour, Seats
from host.language.en import names
from host.language.en.likeness import is_slip_for
from host.language.en.sentences.clauses import Sentence
from host.language.en.sentences.commitment import Span
from host.language.en.sentences.masking import masked
from host.language.en.sentences.numerals import numerals
from host.language.en.vocabulary import asides
from host.language.grammar import Meaning
from host.language.phrasebook import SLOTS, Phrase

T = TypeVar("T")


class Mentions(NamedTuple):
    sentence: Sentence
    players: list[Span]
    numbers: list[Span]
    things: list[Span]
    """Pictures, or whatever else only this question knows by name."""
    keywords: dict[Span, Phrase]
    """The things too. Each span's value is its `Meaning`."""

    def masked(self, thing: str) -> tuple[str, ...]:
        """As the classifier is shown it. `thing` is the kind of the things."""
        spans = {"number": self.numbers, "player": self.players, thing: self.things}
        return masked(self.sentence, spans)


def _longest_matches(
    keys: Sequence[str], known: Mapping[tuple[str, ...], T]
) -> Iterator[tuple[int, int, T]]:
    most, at = max(map(len, known), default=0), 0
    while at < len(keys):
        ends = range(min(at + most, len(keys)), at, -1)
        end = next((end for end in ends if tuple(keys[at:end]) in known), None)
        if end:
            yield at, end, known[tuple(keys[at:end])]
        at = end or at + 1


class Spotter:
    def __init__(
        self, keywords: Iterable[Phrase], called: Mapping[tuple[str, ...], Colour], seats: Seats
    ) -> None:
        """Of two keywords with the same words, the first stands."""
        self._keywords = {phrase.words: phrase for phrase in reversed(list(keywords))}
        self._things = {said: phrase for said, phrase in self._keywords.items() if phrase.rare}
        self._called, self._seats = {**names.parts(called), **called}, seats

    def find(self, said: Sentence) -> Mentions:
        keys = list(said.keys)
        found = list(_longest_matches(keys, self._things))
        if self._things:
            taken = {at for start, end, _ in found for at in range(start, end)}
            mended = [key if at in taken else self._mended(key) for at, key in enumerate(keys)]
            found = list(_longest_matches(mended, self._things))
        things = {Span(start, end, Meaning(phrase.meaning)): phrase for start, end, phrase in found}
        for start, end, _ in things:
            keys[start:end] = [""] * (end - start)
        players = list(self._players(said, keys))
        numbers = [Span(*each) for each in numerals(said) if keys[each[0]]]
        keywords = things | self._other_keywords(keys, players, numbers)
        return Mentions(said, players, numbers, list(things), dict(sorted(keywords.items())))

    def _mended(self, word: str) -> str:
        """A thing's name, where this is a slip for it or sounds the same."""
        if word in asides() or len(word) < 3 or (word,) in self._called:
            return word
        for name in (said[0] for said in self._things if len(said) == 1):
            if is_slip_for(word, name):
                return name
        return word

    def _players(self, said: Sentence, keys: Sequence[str]) -> Iterator[Span]:
        found = {start: (end, who) for start, end, who in _longest_matches(keys, self._called)}
        covered = {at for start, (end, _) in found.items() for at in range(start, end)}
        for at, word in enumerate(said.words):
            if at in found:
                # "Will" is a player only with his capital, and not as a sentence begins.
                is_alone = len(said.clause(word.clause)) == 1
                is_word = found[at][0] == at + 1 and names.is_also_a_common_word(word.key)
                if not is_word or is_alone or (at and word.written.istitle()):
                    yield Span(at, *found[at])
            elif at not in covered and keys[at] and names.could_be_name(word.key):
                colour = names.nearest(word.key, self._seats)
                yield from [Span(at, at + 1, colour)] if colour else ()

    def _other_keywords(
        self, keys: Sequence[str], players: Sequence[Span], numbers: Sequence[Span]
    ) -> dict[Span, Phrase]:
        """They are matched with "{player}" for each player, and figures for each number."""
        units = {at: (at + 1, key, "") for at, key in enumerate(keys)}
        for slot, spans in (("", numbers), (SLOTS[0], players)):
            for start, end, value in spans:
                for at in range(start, end):
                    units.pop(at, None)
                units[start] = (end, slot or words(str(value))[0], str(value) if slot else "")
        starts, found = sorted(units), {}
        for first, last, phrase in _longest_matches(
            [units[at][1] for at in starts], self._keywords
        ):
            details = tuple(filter(None, (units[at][2] for at in starts[first:last])))
            span = Span(starts[first], units[starts[last - 1]][0], Meaning(phrase.meaning, details))
            found[span] = phrase
        return found
