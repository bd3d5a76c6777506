"""What is worth a remark, in a game and after it: streaks, comebacks, close finishes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from host.engine.pawns import Pawn
from host.engine.race import Race
from host.engine.seats import Colour
from host.language.en.names import as_one_team
from host.language.script import Script

NOTABLE_STREAK = 3
_CLOSE = 2  # Spaces.

States = Sequence[Race[Any]]


def title(pawn: Pawn) -> str:
    """What the host calls a pawn."""
    return as_one_team(pawn.name) if pawn.members else pawn.name


def longest_streaks(states: States) -> Counter[Colour]:
    longest = Counter[Colour]()
    for state in states:
        longest |= Counter({pawn.colour: pawn.streak for pawn in state.players})
    return longest


def _far(states: States) -> int:
    """Spaces: a third of the track, and more than one card makes up."""
    return max(5, states[-1].finish // 3)


def _gaps(states: States, colour: Colour) -> list[int]:
    """How far it was behind the best of the others, at each moment."""
    seated = (s for s in states if colour in (pawn.colour for pawn in s.players))
    return [
        max(p.space for p in state.players if p.colour != colour) - state.player(colour).space
        for state in seated
    ]


def made_up(states: States, pawn: Pawn) -> int:
    """The spaces that it has come from behind since it last led, if that is far. Otherwise 0."""
    gaps = _gaps(states, pawn.colour)
    while gaps and gaps[-1] < 0:
        gaps.pop()
    led = max((at for at, gap in enumerate(gaps) if gap < 0), default=0)
    most = max(gaps[led:], default=0)
    return most if most >= _far(states) else 0


def streak_remark(script: Script, pawn: Pawn) -> str:
    """At three in a row, and at every second one after."""
    is_due = pawn.streak >= NOTABLE_STREAK and pawn.streak % 2
    return script.line("streak", player=title(pawn), count=pawn.streak) if is_due else ""


def closing(script: Script, states: States) -> Iterator[str]:
    """The best first."""
    end, line = states[-1], script.line
    winner, streaks = end.player(end.winners[0]), longest_streaks(states)
    others = [pawn for pawn in end.players if pawn.colour not in end.winners]
    second = max(others, key=lambda pawn: pawn.space, default=None)
    if is_over_too := bool(second and end.finish <= second.space < winner.space):
        yield line("went-further", player=title(winner))
    if (behind := max(_gaps(states, winner.colour))) >= _far(states):
        yield line("came-from-behind", player=title(winner), gap=behind)
    best = max(end.players, key=lambda pawn: (streaks[pawn.colour], pawn in others))
    if streaks[best.colour] >= NOTABLE_STREAK:
        yield line("best-streak", player=title(best), count=streaks[best.colour])
    if second and not is_over_too and end.finish - second.space <= _CLOSE:
        yield line("close-finish", player=title(second))
    if behind <= 0:
        yield line("never-behind", player=title(winner))


def best_tally(script: Script, end: Race[Any], results: Sequence[tuple[Colour, bool]]) -> str:
    """There is always this to say."""
    best = max(end.humans, key=lambda each: results.count((each.colour, True)))
    right, wrong = (results.count((best.colour, each)) for each in (True, False))
    if right:
        return script.line("best-tally", player=title(best), right=right, count=right + wrong)
    return script.line("better-luck")
