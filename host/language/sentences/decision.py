"""Whether the host believes enough in a meaning to act on it, over all that it may have heard."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from host.hearing.utterance import Hypothesis, Utterance
from host.language.grammar import Meaning
from host.language.interpreter import Interpretation

REMARKS = ("undecided", "unsupported", "greeting", "define")
"""What the host replies to without doing anything."""


class Belief(NamedTuple):
    """In what one text means."""

    shares: Mapping[Meaning, float]
    """The probability of each meaning. The rest is that of talk."""
    by_rule: Collection[Meaning] = ()
    """Those that the rules found too."""
    is_specific: bool = False
    """Whether it sounds like an answer to this very question. Any talk may sound like a yes."""

    @property
    def for_us(self) -> float:
        return sum(share for meaning, share in self.shares.items() if meaning.name not in REMARKS)


class _Threshold(NamedTuple):
    probability: float
    lead: float = 0.0
    """How many times as likely it must be as talk that is not for the host."""


_ANSWER = _Threshold(0.6, 2.5)
_OVERHEARD_ANSWER = _Threshold(0.95, 25.0)  # Spoken, with no wake phrase and no rule behind it.
_OVERHEARD_SPECIFIC_ANSWER = _Threshold(0.7, 12.0)
_COMMAND = _Threshold(0.75, 150.0)  # Far more things sound like a command than like an answer.
_COMMON_COMMAND = _Threshold(0.75, 40.0)
_COMMON = ("repeat", "help", "louder", "quieter", "faster", "slower")
"""Whoever cannot follow the host needs these, at any question."""
_COMMAND_THAT_WAITS = _Threshold(0.6, 2.5)
_WAITING = ("pause", "try-again", "undo", "counts", "does-not-count")
"""These come in the heat of play, and a wrong guess only holds the game up for a word."""
_REMARK = _Threshold(0.6)
_OVERHEARD_REMARK = _Threshold(0.9)  # It may have been made to anyone.
_FOR_US_FROM = 0.99  # For all meanings together, from which the host asks what was meant.
_FEW_WORDS = 3  # A transcript as short as this, or a word shorter where the rules find the meaning,
_FEW_WORDS_FROM = -0.7  # counts only from this log-probability.
_MOST_HYPOTHESES = 3
_HYPOTHESIS_MARGIN = 2.5  # Nats behind the best at which a hypothesis is no longer read.
_MEANINGFUL_ODDS = 2.0  # For a hypothesis that means something here, over one that does not.


def clear_hypotheses(utterance: Utterance) -> list[Hypothesis]:
    """The likeliest as sentences. None, if even the best is a poor transcript."""
    whole = (h for h in utterance.hypotheses if not h.is_scrap_of(utterance.hypotheses[0]))
    ranked = sorted(whole, key=lambda each: -each.boosted)[:_MOST_HYPOTHESES]
    if not (ranked and ranked[0].is_clear):
        return []
    least = ranked[0].boosted - _HYPOTHESIS_MARGIN
    return [each for each in ranked if each.boosted >= least]


def decided(
    heard: Sequence[Hypothesis], beliefs: Sequence[Belief], *, typed: bool, woken: bool
) -> Interpretation | None:
    """Each hypothesis is judged by its words, and then has a vote by its sound."""
    votes: dict[Meaning | None, float] = defaultdict(float)
    pairs = zip(heard, beliefs, strict=True)
    meanings = [_meaning(each, belief, addressed=typed or woken) for each, belief in pairs]
    for each, meaning in zip(heard, meanings, strict=True):
        weight = math.exp(each.boosted - heard[0].boosted)
        votes[meaning] += weight * (_MEANINGFUL_ODDS if meaning else 1.0)
    if (winner := max(votes, key=votes.__getitem__)) and votes[winner] > sum(votes.values()) / 2:
        at = meanings.index(winner)
        share = beliefs[at].shares[winner]
        return Interpretation(heard[at].text, winner, (), woken, share, is_inferred=True)
    if (best := beliefs[0]).for_us >= _FOR_US_FROM:
        doubt = max(best.shares, key=best.shares.__getitem__)
        return Interpretation(heard[0].text, None, (doubt,), woken)
    return None


def _is_borne_out(heard: Hypothesis, by_rule: bool) -> bool:
    """Noise is transcribed as a few doubtful words, in which the classifier may find anything."""
    is_scrap = len(heard.words) <= _FEW_WORDS - by_rule
    return not is_scrap or heard.log_probability >= _FEW_WORDS_FROM


def _threshold(meaning: Meaning, belief: Belief, *, addressed: bool) -> _Threshold:
    if not meaning.command:
        if addressed or meaning in belief.by_rule:
            return _ANSWER
        return _OVERHEARD_SPECIFIC_ANSWER if belief.is_specific else _OVERHEARD_ANSWER
    if meaning.name in REMARKS:
        return _REMARK if addressed else _OVERHEARD_REMARK
    if meaning.name in _WAITING:
        return _COMMAND_THAT_WAITS
    return _COMMON_COMMAND if meaning.name in _COMMON else _COMMAND


def _meaning(heard: Hypothesis, belief: Belief, *, addressed: bool) -> Meaning | None:
    meaning = max(belief.shares, key=belief.shares.__getitem__, default=None)
    # Whoever thinks aloud is left in peace.
    if meaning is None or (meaning.name == "undecided" and not addressed):
        return None
    needed = _threshold(meaning, belief, addressed=addressed)
    least = max(needed.probability, needed.lead * (1 - belief.for_us))
    is_believed = belief.shares[meaning] >= least
    return meaning if is_believed and _is_borne_out(heard, meaning in belief.by_rule) else None
