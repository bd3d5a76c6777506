"""Count the different terms of a list that were named."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from host.base.spelling import key, words
from host.hearing.expectation import Expectation, PhraseKind, RecognitionTask
from host.hearing.utterance import Attempt, Utterance
from host.language.en.answers.letters import letter_with_symbol
from host.language.en.likeness import closeness
from host.language.en.tokens import Token, identity, joined_key, tokens
from host.language.en.vocabulary import AND, asides, is_everyday, plural
from host.language.wording import worded
from host.referee.lexicon import Lexicon, Theme
from host.referee.tally import Tally

_ACCEPT_FROM = 0.5
"""The probability from which a term counts: more likely said than not."""
_DOUBT_FROM = 0.12
"""The probability from which the table is asked about it."""
_FORCED = -1.0
"""Nats. A word is asked about if it is so much less likely than the noise in its list explains,"""
_NOISE_WEIGHT = 2.0
"""which is so many times the log-probability of all the other words together."""
_MOST_CACHED = 256
"""Transcripts. An attempt is tallied afresh for every word that is added to it."""


class Mention(NamedTuple):
    said: str
    term: str | None


class Named(NamedTuple):
    terms: tuple[str, ...]
    doubts: tuple[str, ...]


class Terms:
    def __init__(self, lexicon: Lexicon, needed: int, question: str) -> None:
        self._lexicon = lexicon
        self._needed = needed
        self._question = question
        self._mentions = lru_cache(_MOST_CACHED)(lambda text: tuple(self._parsed(text)))

    @cached_property
    def expectation(self) -> Expectation:
        terms = self._lexicon.terms
        phrases = dict.fromkeys(self._lexicon.index.spoken_keys(), PhraseKind.VARIANT)
        phrases |= dict.fromkeys(asides(), PhraseKind.FILLER)
        phrases |= {plural(way): PhraseKind.VARIANT for way in terms}
        phrases |= dict.fromkeys(terms, PhraseKind.ANSWER)
        return Expectation(self._question, phrases, RecognitionTask.TERMS)

    def tally(self, attempt: Attempt) -> Tally:
        """A term from someone else is a doubt. So is a loss that unheard words could turn."""
        own = tuple(each.without_others() for each in attempt.utterances)
        terms, doubts = self.named(Attempt(own))
        unheard = sum(each.unheard for each in own) + self._misheard(own, doubts)
        owns = (*terms, *self._terms_in(own))
        from_others = tuple(t for t in self._terms_in(attempt.utterances) if t not in owns)
        doubts = tuple(dict.fromkeys((*doubts, *from_others)))
        unsure = bool(unheard) and len(terms) + len(doubts) + unheard >= self._needed
        return Tally(len(terms), self._needed, doubts, unsure, terms, from_others, unheard)

    def _terms_in(self, utterances: Sequence[Utterance]) -> list[str]:
        mentions = (mention for each in utterances for mention in self._mentions(each.text))
        return list(dict.fromkeys(mention.term for mention in mentions if mention.term))

    def _misheard(self, utterances: Sequence[Utterance], doubts: Sequence[str]) -> int:
        """Unclear words, written as a repeat, a wrong word or an aside, and not asked about."""
        seen: dict[str, bool] = {}
        wasted = unknown = 0
        for best in (best for each in utterances for best in each.hypotheses[:1]):
            said = [(key(word.text), word.is_unclear) for word in best.words]
            mentions = self._mentions(best.text)
            # Among terms, an aside is soft and so unclear. Alone, "then" may have been "hen".
            unknown += not mentions and any(is_unclear for _, is_unclear in said)
            for mention in mentions:
                own = [each for each in said if each[0] and key(mention.said).startswith(each[0])]
                is_unclear = bool(own) and said.pop(said.index(own[0]))[1]
                if mention.term is None:
                    unknown += is_unclear
                elif mention.term in seen:
                    wasted += is_unclear or seen[mention.term]
                if mention.term:
                    seen[mention.term] = is_unclear
        return max(0, wasted + unknown - sum(each not in seen for each in doubts))

    def named(self, attempt: Attempt) -> Named:
        probabilities: dict[str, float] = {}
        unknown: dict[str, tuple[str, bool]] = {}
        doubled: list[str] = []
        for utterance in attempt.utterances:
            for term, probability in self._probabilities(utterance).items():
                probabilities[term] = max(probability, probabilities.get(term, 0.0))
            mentions = self._mentions(utterance.text)
            unknown |= {
                identity(said): (said, utterance.typed) for said, term in mentions if not term
            }
            if not utterance.typed:
                doubled += [a.term for a, b in pairwise(mentions) if a.term and a.term == b.term]
        terms = tuple(term for term, p in probabilities.items() if p >= _ACCEPT_FROM)
        doubts = [term for term, p in probabilities.items() if _DOUBT_FROM <= p < _ACCEPT_FROM]
        for said, typed in unknown.values():
            like = set() if typed else self._lexicon.sounds_like(said)
            known = self._lexicon.scope != "open" and all(map(is_everyday, words(said)))
            # A doubtful term that sounds like the unknown word is the same word, asked about once.
            if like.isdisjoint(doubts) and (not known or like.difference(terms)):
                doubts.append(said)
        # Few players say a term twice running. "Clam, clam" was more likely "clam, lamb".
        for term in doubled:
            like = self._lexicon.sounds_like(term).difference(terms, doubts)
            doubts += sorted(like, key=lambda other: (-closeness(term, other), other))[:1]
        return Named(terms, tuple(doubts))

    def _probabilities(self, utterance: Utterance) -> dict[str, float]:
        hypotheses = [
            (dict.fromkeys(term for _, term in self._mentions(each.text) if term), each.posterior)
            for each in utterance.hypotheses
        ]
        probabilities: Counter[str] = Counter()
        for terms, chance in hypotheses:
            # Chimp or chick, it was an animal: a hypothesis with as many terms backs the best.
            best = hypotheses[0][0]
            probabilities.update(dict.fromkeys(best if len(terms) == len(best) else terms, chance))
        found: dict[str, float] = dict(probabilities)
        for word in _forced(utterance):
            for _, term in self._mentions(word):
                if term and sum(each.term == term for each in self._mentions(utterance.text)) == 1:
                    found[term] = min(found.get(term, 0.0), _DOUBT_FROM)
        return found

    def _pieces(self, text: str) -> list[tuple[Token, ...]]:
        """The stretches between pauses. The comma of "Earth, Wind and Fire" is no pause."""
        pieces: list[tuple[Token, ...]] = []
        for is_pause, run in groupby(tokens(text), lambda token: token.kind == "pause"):
            if is_pause:
                continue
            piece = tuple(run)
            has_and = any(token.key == AND for token in piece[1:])
            if pieces and has_and and self._lexicon.find(joined_key(pieces[-1] + piece)):
                pieces[-1] += piece
            else:
                pieces.append(piece)
        return pieces

    def _parsed(self, text: str) -> Iterator[Mention]:
        pieces = self._pieces(text)
        for piece in pieces:
            # With commas between its terms, a piece of a few words is one term. Without, it is
            # a run of them, and "red orange" is two colours.
            size = sum(bool(token.written) for token in piece)
            one_term = size <= 3
            unknown: list[str] = []
            for mention in self._read(piece, one_term=one_term):
                if mention.term is None and one_term:
                    unknown.append(mention.said)
                else:
                    yield mention
            if unknown:
                together = len(pieces) > 2 or size == 2
                yield from (
                    Mention(s, None) for s in ([" ".join(unknown)] if together else unknown)
                )

    def _read(self, said: Sequence[Token], *, one_term: bool) -> Iterator[Mention]:
        at = 0
        while at < len(said):
            ahead = said[at : at + self._lexicon.most_words + 3]
            length, term = self._term_at(ahead, one_term=one_term)
            written = " ".join(token.written for token in ahead[:length] if token.written)
            first = ahead[0].written if length == 1 else written
            if term or not (first in asides() or first.isdigit() or len(first) <= 1):
                yield Mention(written, term)
            at += length

    def _term_at(self, said: Sequence[Token], *, one_term: bool) -> tuple[int, str | None]:
        lexicon, texts = self._lexicon, tuple(token.text for token in said)
        for length in range(min(len(said), lexicon.most_words + 1), 1, -1):
            term = lexicon.match(said, length)
            by_chance = length == 2 and asides().issuperset(texts[:2])
            # What was written in one piece is one term.
            is_whole = one_term or not said[length - 1].written
            if term and not by_chance and (is_whole or not all(map(lexicon.find, texts[:length]))):
                return length, term
        for length in (3, 2):
            if one_term and texts[:length] in lexicon.unlike:
                return len(texts[:length]), None
        if texts[0] in asides():
            # "Help us" names no country.
            is_listed = lexicon.index.get(said[0].key) and (one_term or len(texts[0]) > 2)
            return 1, lexicon.match(said, 1) if is_listed else None
        if term := lexicon.match(said, 1):
            return 1, term
        if length := letter_with_symbol(texts):
            return length, None
        may_be_split = len(said) > 1 and texts[1] not in asides() and not lexicon.find(said[1].key)
        if may_be_split and (term := lexicon.correct(" ".join(texts[:2]))):
            return 2, term
        return 1, None if texts[0][0].isdigit() else lexicon.correct(texts[0])


def _forced(utterance: Utterance) -> Iterator[str]:
    """Words that are far less clear than the rest: the bias makes "Cuba" of "cabin".

    The first is never one, since it also pays for how the list is to be written.
    """
    later = [word for best in utterance.hypotheses[:1] for word in best.words[1:]]
    total = sum(word.log_probability for word in later)
    for word in later:
        if word.log_probability < _FORCED + _NOISE_WEIGHT * (total - word.log_probability):
            yield word.text


def for_theme(theme: Theme, needed: int) -> Terms:
    return Terms(theme.lexicon, needed, worded("context-theme", theme=theme.name))
