"""Whether the host believes enough in a meaning to act on it, over all that it may have heard."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from host.hearing.utterance import Hypothesis, Utterance
from host.language.grammar import Meaning
from host.language.interpreter import Interpretation

REMARKS = ("undecided", "unsupported", "greeting", "history", "define")
"""What the host replies to without doing anything."""

_ANSWER_FROM = 0.5  # The probability from which the host takes an answer,
_COMMAND_FROM = 0.75  # or a command. What is spread over several commands is mostly none of them.
_ANSWER_LEAD = 2.5  # An answer must also be so many times as likely as other talk,
_COMMAND_LEAD = 40.0  # and a command so many, since far more things sound like one of those.
_SPOKEN_LEAD = 25.0  # And a spoken answer so many, since much speech is not meant for the host.
_SPOKEN_FROM = 0.95  # Nor is a spoken answer taken under this probability.
_REMARK_FROM = 0.6  # The probability from which it replies to a remark.
_OVERHEARD_FROM = 0.9  # For a spoken remark with no wake phrase, which may be made to anyone.
_FOR_US_FROM = 0.99  # For all meanings together, from which the host asks what was meant.
_MOST_HYPOTHESES = 3
_HYPOTHESIS_MARGIN = 2.5  # Nats behind the best at which a hypothesis is no longer read.
_MEANINGFUL_ODDS = 4.0  # For a hypothesis that means something here, over one that does not.


def decided(
    heard: Sequence[Hypothesis],
    beliefs: Sequence[Mapping[Meaning, float]],
    *,
    typed: bool,
    woken: bool,
) -> Interpretation | None:
    """`beliefs` has the probability of each meaning, for each hypothesis."""
    text, belief = heard[0].text, _pooled(heard, beliefs)
    for_us = sum(share for meaning, share in belief.items() if meaning.name not in REMARKS)
    for meaning, share in belief.most_common(1):
        if _is_enough(meaning, share, 1 - for_us, addressed=typed or woken):
            return Interpretation(text, meaning, (), woken, share, is_inferred=True)
        if for_us >= _FOR_US_FROM and meaning.name not in REMARKS:
            return Interpretation(text, None, (meaning,), woken)
    return None


def clear_hypotheses(utterance: Utterance) -> list[Hypothesis]:
    """The likeliest by sound alone. None, if even the best is a poor transcript."""
    whole = (h for h in utterance.hypotheses if not h.is_scrap_of(utterance.hypotheses[0]))
    ranked = sorted(whole, key=lambda each: -each.log_probability)[:_MOST_HYPOTHESES]
    if not (ranked and ranked[0].is_clear):
        return []
    return [
        h for h in ranked if h.log_probability >= ranked[0].log_probability - _HYPOTHESIS_MARGIN
    ]


def _pooled(
    heard: Sequence[Hypothesis], beliefs: Sequence[Mapping[Meaning, float]]
) -> Counter[Meaning]:
    weights = [
        math.exp(each.log_probability - heard[0].log_probability)
        * _MEANINGFUL_ODDS
        ** max((s for m, s in belief.items() if m.name not in REMARKS), default=0)
        for each, belief in zip(heard, beliefs, strict=True)
    ]
    pooled: Counter[Meaning] = Counter()
    for belief, weight in zip(beliefs, weights, strict=True):
        pooled.update({meaning: share * weight / sum(weights) for meaning, share in belief.items()})
    return pooled


def _is_enough(meaning: Meaning, share: float, talk: float, *, addressed: bool) -> bool:
    """`share` is its probability, and `talk` that of everything that is no answer or command."""
    if meaning.command and meaning.name in REMARKS:
        if addressed:
            return share >= _REMARK_FROM
        # Whoever thinks aloud is left in peace.
        return meaning.name != "undecided" and share >= _OVERHEARD_FROM
    if meaning.command:
        return share >= max(_COMMAND_FROM, _COMMAND_LEAD * talk)
    least, lead = (_ANSWER_FROM, _ANSWER_LEAD) if addressed else (_SPOKEN_FROM, _SPOKEN_LEAD)
    return share >= max(least, lead * talk)
