"""A game at one moment, and what follows from it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from pydantic import Field, PositiveInt

from host.data import Record
from host.games.seats import COLOURS, Colour, check_names
from host.games.ten_seconds.cards import Challenge, Task


class Track(Record):
    finish: PositiveInt
    showdown: int = Field(ge=0)

    def is_showdown(self, space: int) -> bool:
        return space > 0 and self.finish - self.showdown <= space < self.finish

    def colour_at(self, space: int) -> Colour | None:
        # Whole rounds only, so that every colour has as many spaces as the next.
        coloured = (self.finish - self.showdown - 1) // len(COLOURS) * len(COLOURS)
        return COLOURS[(space - 1) % len(COLOURS)] if 1 <= space <= coloured else None


class Setup(Record):
    names: tuple[str, ...]
    track: Track
    seed: int
    seconds: PositiveInt = 10
    first: int = Field(default=0, ge=0)
    """The seat that begins."""


@dataclass(frozen=True)
class Player:
    name: str
    colour: Colour
    space: int = 0
    bonuses: tuple[str, ...] = ()
    seconds: int | None = None
    child: bool = False


class Phase(Enum):
    """What the game waits for."""

    ROLL = auto()
    DRAW = auto()
    OFFER = auto()
    PARTNER = auto()
    BONUS = auto()
    PREPARE = auto()
    REVEAL = auto()
    ATTEMPT = auto()
    WON = auto()


@dataclass(frozen=True)
class Turn:
    drawer: Colour
    holder: Colour
    passed: frozenset[Colour] = frozenset()
    card: Challenge | None = None
    skipped: bool = False
    partner: Colour | None = None
    bonus: bool = False
    task: Task | None = None


@dataclass(frozen=True)
class State:
    track: Track
    seconds: int
    players: tuple[Player, ...]
    turn: Turn
    phase: Phase = Phase.ROLL
    turns: int = 0
    draws: int = 0
    shuffles: int = 0
    out: frozenset[str] = frozenset()
    """The cards that are not in the draw pile."""
    winners: tuple[Colour, ...] = ()

    @classmethod
    def at_start(cls, setup: Setup) -> "State":
        check_names(setup.names)
        players = tuple(map(Player, setup.names, COLOURS))
        first = players[setup.first].colour
        return cls(setup.track, setup.seconds, players, Turn(first, first))

    def player(self, colour: Colour) -> Player:
        return next(player for player in self.players if player.colour == colour)

    def left_of(self, colour: Colour, seats: int = 1) -> Player:
        seat = self.players.index(self.player(colour))
        return self.players[(seat + seats) % len(self.players)]

    def with_player(self, player: Player) -> "State":
        players = (player if each.colour == player.colour else each for each in self.players)
        return replace(self, players=tuple(players))

    @property
    def holder(self) -> Player:
        return self.player(self.turn.holder)

    @property
    def card(self) -> Challenge:
        assert self.turn.card is not None
        return self.turn.card

    @property
    def others(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player != self.holder)

    @property
    def team(self) -> tuple[Player, ...]:
        partner = self.turn.partner
        return (self.holder, self.player(partner)) if partner else (self.holder,)

    @property
    def referee(self) -> Player | None:
        """None where everyone is in the attempt, and the players judge themselves."""
        rightwards = (self.left_of(self.turn.holder, -n) for n in range(1, len(self.players)))
        return next((player for player in rightwards if player not in self.team), None)

    @property
    def time_allowed(self) -> int:
        return max(player.seconds or self.seconds for player in self.team)

    @property
    def on_own_colour(self) -> bool:
        return self.track.colour_at(self.holder.space) == self.holder.colour

    @property
    def has_come_back(self) -> bool:
        return self.turn.holder in self.turn.passed

    @property
    def leaders(self) -> tuple[Player, ...]:
        furthest = max(player.space for player in self.players)
        return tuple(player for player in self.players if player.space == furthest)

    @property
    def held(self) -> frozenset[str]:
        return frozenset(card for player in self.players for card in player.bonuses)

    @property
    def positions(self) -> dict[str, int]:
        return {player.name: player.space for player in self.players}
