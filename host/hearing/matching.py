"""Estimate from an expectation's labels whether hypotheses amount to an answer.

Hearing uses the estimate only to save time. What an utterance means is decided by the interpreter,
which also mends misspelt words and puts the parts of an answer together.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from host.base.spelling import words
from host.hearing.expectation import ANSWER_ROLES, Expectation, Label, PhraseKind, Role
from host.hearing.utterance import Hypothesis

_TIE_BREAK = 0.01  # Of one phrase's cost. Between two ways to cover the words, answers win.
_STRONGEST_FIRST = (Role.COMMAND, Role.ANSWER, Role.WEAK_ANSWER)


class Match(NamedTuple):
    """An answer or a command that the hypotheses agree on."""

    is_command: bool
    is_whole: bool
    probability: float
    """Unbiased, and summed over the hypotheses that give it."""
    kinds: frozenset[PhraseKind]
    """Of the phrases in the first of those hypotheses."""


def expects_answer(expected: Expectation) -> bool:
    return any(label.role in ANSWER_ROLES for label in expected.labels.values())


def posteriors(hypotheses: Sequence[Hypothesis], priors: Sequence[float]) -> list[float]:
    """Each one's probability, given a prior in nats for each. Anything unlisted takes the rest."""
    unbiased = [math.exp(each.log_probability) for each in hypotheses]
    weights = [share * math.exp(prior) for share, prior in zip(unbiased, priors, strict=True)]
    total = sum(weights) + max(0.0, 1 - sum(unbiased))
    return [weight / total for weight in weights]


def best_match(hypotheses: Sequence[Hypothesis], expected: Expectation) -> Match | None:
    covers = [
        [] if each.is_scrap_of(hypotheses[0]) else _cover(words(each.text), expected.labels)
        for each in hypotheses
    ]
    deciding = [_deciding(cover, compound=expected.compound) for cover in covers]
    meanings = [tuple(label.meaning for label in labels) for labels in deciding]
    priors = [_prior(each, cover) for each, cover in zip(hypotheses, covers, strict=True)]
    belief: dict[tuple[str, ...], float] = defaultdict(float)
    for meaning, posterior in zip(meanings, posteriors(hypotheses, priors), strict=True):
        belief[meaning] += posterior
    best = max(filter(None, belief), key=belief.__getitem__, default=None)
    if best is None or belief[best] < expected.min_confidence:
        return None
    backing = [at for at, meaning in enumerate(meanings) if meaning == best]
    first, *others = deciding[backing[0]]
    return Match(
        is_command=first.role is Role.COMMAND,
        is_whole=first.is_whole or bool(others),
        probability=sum(math.exp(hypotheses[at].log_probability) for at in backing),
        kinds=frozenset(label.kind for label in covers[backing[0]]),
    )


def _cover(said: tuple[str, ...], labels: Mapping[tuple[str, ...], Label]) -> list[Label]:
    """The labels of the fewest phrases that cover every word. Empty if none do."""
    best: dict[int, tuple[float, list[Label]]] = {0: (0.0, [])}
    for start in range(len(said)):
        if start not in best:
            continue
        for end in range(start + 1, len(said) + 1):
            if label := labels.get(said[start:end]):
                cost = best[start][0] + 1 + _TIE_BREAK * (label.role not in ANSWER_ROLES)
                if end not in best or cost < best[end][0]:
                    best[end] = (cost, [*best[start][1], label])
    return best[len(said)][1] if len(said) in best else []


def _deciding(cover: Sequence[Label], *, compound: bool) -> list[Label]:
    """The labels that make one answer or command. Empty if there is none, or they conflict."""
    roles = {label.role for label in cover}
    strongest = next((role for role in _STRONGEST_FIRST if role in roles), None)
    if compound and strongest in ANSWER_ROLES:
        return [label for label in cover if label.role in (*ANSWER_ROLES, Role.PART)]
    found = {label.meaning: label for label in cover if label.role is strongest}
    return list(found.values()) if len(found) == 1 else []


def _prior(hypothesis: Hypothesis, cover: Sequence[Label]) -> float:
    roles = {label.role for label in cover}
    is_meant, woken = not roles.isdisjoint(_STRONGEST_FIRST), Role.WAKE in roles
    if not (is_meant or woken):
        return 0.0
    return hypothesis.priors.of((label.kind for label in cover), woken=woken and is_meant)
