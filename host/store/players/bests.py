"""What the finished games add up to, for one person."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from host.base.spelling import key
from host.store.players.scores import Result


@dataclass(frozen=True)
class Bests:
    """A team's win counts for each member. Its streaks and its speed are no one's own."""

    name: str
    played: int = 0
    wins: int = 0
    streaks: dict[str, int] = field(default_factory=dict)
    """The longest in each game, from two up."""
    quickest: dict[tuple[str, int], int] = field(default_factory=dict)
    """The fewest rounds to a win, by game and length of track."""


def bests_of(name: str, results: Iterable[Result]) -> Bests:
    own = [(result, pawn) for result in results if (pawn := result.pawn_of(name))]
    streaks, quickest = dict[str, int](), dict[tuple[str, int], int]()
    for result, pawn in (each for each in own if key(each[1]) == key(name)):
        streaks[result.game] = max(streaks.get(result.game, 0), result.streaks.get(pawn, 0))
        if pawn in result.winners:
            track = (result.game, result.finish)
            quickest[track] = min(quickest.get(track, result.rounds), result.rounds)
    wins = sum(pawn in result.winners for result, pawn in own)
    return Bests(name, len(own), wins, {g: n for g, n in streaks.items() if n > 1}, quickest)


def everyones(results: tuple[Result, ...]) -> list[Bests]:
    """The most wins first. Each name is spelt as it last was."""
    names = {key(name): name for result in results for name in result.people}
    return sorted((bests_of(name, results) for name in names.values()), key=lambda b: -b.wins)
