"""What every game has: pawns on a track, and a pile of cards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import Field

from host.base.errors import BadInput, Message
from host.engine.lineup import Lineup, P
from host.engine.moves import HouseRules, Leave, SeatMove
from host.engine.pawns import Level, Needs, Person
from host.engine.seats import COLOURS, FEWEST, Colour, check_names


class IllegalMove(BadInput):
    """The rules do not allow that move now."""


class Opening(HouseRules):
    """The part of a set-up that all games share."""

    names: tuple[str, ...]
    seed: int
    first: int = Field(default=0, ge=0)
    """The seat that begins."""
    needs: dict[Colour, Needs] = Field(default_factory=dict)
    teams: dict[Colour, tuple[Person, ...]] = Field(default_factory=dict)
    rivals: dict[Colour, Level] = Field(default_factory=dict)
    has_box: bool = False
    seen: tuple[str, ...] = ()
    """What came up in earlier games, the latest last. It goes to the bottom of the deck."""
    deals_as_released: bool = True
    """Whether the seed alone settles the cards, as scripts written for the first release expect."""

    @classmethod
    def of(cls, lineup: Lineup[Any], seed: int, first: int = 0, *, is_seeded: bool = True) -> Self:
        players = lineup.players
        return cls(
            names=tuple(player.name for player in players),
            seed=seed,
            first=first,
            needs={player.colour: player.needs for player in players},
            teams={player.colour: player.members for player in players if player.members},
            rivals={player.colour: player.rival for player in players if player.rival},
            has_box=lineup.has_box,
            deals_as_released=is_seeded and not any(p.members or p.rival for p in players),
            **dict(lineup.house),
        )

    def lineup(self, kind: type[P]) -> Lineup[P]:
        check_names(self.names)
        players = tuple(
            kind(
                name, colour, rival=self.rivals.get(colour), **self.needs.get(colour, Needs()).given
            ).with_members(self.teams.get(colour, ()))
            for name, colour in zip(self.names, COLOURS, strict=False)
        )
        house = HouseRules(**self.model_dump(include=set(HouseRules.model_fields)))
        return Lineup(players=players, house=house, has_box=self.has_box)


@dataclass(frozen=True, kw_only=True)
class Race(Lineup[P]):
    """The part of a state that all games share."""

    finish: int
    winners: tuple[Colour, ...] = ()
    turns: int = 0
    draws: int = 0
    verdicts: int = 0
    """Those that a person had a part in. A rival's own cannot be overruled."""
    shuffles: int = 0
    out: frozenset[str] = frozenset()
    """The cards that are not in the draw pile."""

    @property
    def leaders(self) -> tuple[P, ...]:
        furthest = max(player.space for player in self.players)
        return tuple(player for player in self.players if player.space == furthest)

    @property
    def positions(self) -> dict[str, int]:
        return {player.name: player.space for player in self.players}

    def refusal(self, move: SeatMove) -> Message | None:
        if not isinstance(move, Leave):
            return super().refusal(move)
        if self.winners:
            return Message("game-over")
        if refusal := super().refusal(move):
            return refusal
        if len(self.players) <= FEWEST:
            return Message("too-few-left", fewest=FEWEST)
        return Message("only-rivals-left") if self.humans == (self.player(move.player),) else None

    def reseated(self, move: SeatMove) -> Self:
        """Only the line-up changes. What that does to the turn is for each game to say."""
        if refusal := self.refusal(move):
            raise IllegalMove(refusal)
        return self.changed(move, type(self.players[0]))

    def next_up(self, colours: Iterable[Colour]) -> Self:
        """In each of those teams, the member who was up has had their go."""
        done = set(colours)
        players = (each.next_up() if each.colour in done else each for each in self.players)
        return replace(self, players=tuple(players))
