"""The ways in which a challenge can be judged, and what follows from each."""

from dataclasses import dataclass
from typing import Literal

Judging = Literal[
    "theme", "order", "each", "some", "repeat", "claps", "note", "silence", "count", "referee"
]
Need = Literal["sight", "standing", "hands", "paper", "speech", "hearing"]
ChallengeKind = Literal["theme", "sequence", "phrase", "wordplay", "sound", "physical"]


@dataclass(frozen=True)
class Way:
    kind: ChallengeKind
    """For a card from a family's sheet, which does not say."""
    needs: tuple[Need, ...] = ("speech",)
    """Likewise. It keeps the card from whoever might not be able to do it."""
    has_count: bool = False
    fewer_for_children: bool = False
    """If so, the lower count comes as `Task.count`."""
    more_when_hard: bool = False
    """Not where the usual count already fills the time."""
    has_answer: bool = False
    """Its own, or one from a pool."""
    can_be_typed: bool = False
    """By whoever cannot speak."""
    ticks: bool = False
    """Whether each item that counts is sounded."""
    tells_count: bool = False
    """Whether the host says how many it counted, after a miss."""
    can_be_counted_by_hand: bool = True
    suits_practice: bool = True


_BODILY: tuple[Need, ...] = ("sight", "standing", "hands")

WAYS: dict[Judging, Way] = {
    "theme": Way(
        "theme",
        has_count=True,
        fewer_for_children=True,
        more_when_hard=True,
        can_be_typed=True,
        ticks=True,
        tells_count=True,
    ),
    "order": Way("sequence", has_answer=True, can_be_typed=True, ticks=True),
    "each": Way("wordplay", has_answer=True, can_be_typed=True, ticks=True),
    "some": Way(
        "wordplay",
        has_count=True,
        fewer_for_children=True,
        more_when_hard=True,
        has_answer=True,
        can_be_typed=True,
        ticks=True,
        tells_count=True,
    ),
    "repeat": Way("phrase", has_count=True, fewer_for_children=True, ticks=True, tells_count=True),
    "claps": Way(
        "sound",
        ("hands",),
        has_count=True,
        fewer_for_children=True,
        more_when_hard=True,
        tells_count=True,
    ),
    "note": Way("sound", has_count=True, fewer_for_children=True, can_be_counted_by_hand=False),
    "silence": Way("sound", (), can_be_counted_by_hand=False, suits_practice=False),
    "count": Way(
        "physical",
        _BODILY,
        has_count=True,
        fewer_for_children=True,
        more_when_hard=True,
        tells_count=True,
        suits_practice=False,
    ),
    "referee": Way("physical", _BODILY, can_be_counted_by_hand=False, suits_practice=False),
}
