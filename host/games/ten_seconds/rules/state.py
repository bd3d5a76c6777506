"""A game at one moment, and what follows from it."""

from dataclasses import dataclass
from enum import Enum, auto

from pydantic import Field, PositiveInt

from host.base.record import Record
from host.engine.race import Opening, Pawn, Race
from host.engine.seats import COLOURS, Colour
from host.games.ten_seconds.rules.cards import Challenge, Heard, Task

USUAL_SECONDS = 10


class Track(Record):
    finish: PositiveInt
    showdown: int = Field(ge=0)

    def is_showdown(self, space: int) -> bool:
        return space > 0 and self.finish - self.showdown <= space < self.finish

    def colour_at(self, space: int) -> Colour | None:
        # Whole rounds only, so that every colour has as many spaces as the next.
        coloured = (self.finish - self.showdown - 1) // len(COLOURS) * len(COLOURS)
        return COLOURS[(space - 1) % len(COLOURS)] if 1 <= space <= coloured else None


class Setup(Opening):
    track: Track
    seconds: PositiveInt = USUAL_SECONDS


@dataclass(frozen=True)
class Player(Pawn):
    bonuses: tuple[str, ...] = ()


class Phase(Enum):
    """What the game waits for."""

    ROLL = auto()
    DRAW = auto()
    SWAP = auto()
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
    heard: Heard | None = None
    """Set while the referee is being asked."""


@dataclass(frozen=True, kw_only=True)
class State(Race[Player]):
    track: Track
    seconds: int
    turn: Turn
    phase: Phase = Phase.ROLL

    @classmethod
    def at_start(cls, setup: Setup) -> "State":
        players, track = setup.players(Player), setup.track
        first = players[setup.first].colour
        turn = Turn(first, first)
        return cls(
            players=players, finish=track.finish, track=track, seconds=setup.seconds, turn=turn
        )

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
        """None where no one outside the attempt can judge it, and the players judge themselves."""
        rightwards = (self.left_of(self.turn.holder, -n) for n in range(1, len(self.players)))
        able = (p for p in rightwards if p not in self.team and self.card.can_be_checked_by(p))
        return next(able, None)

    @property
    def judge(self) -> Player:
        """Whom to ask how the attempt went."""
        return self.referee or max(self.team, key=self.card.can_be_checked_by)

    @property
    def partners(self) -> tuple[Player, ...]:
        return tuple(filter(self.card.suits, self.others))

    def can_play(self, card: Challenge) -> bool:
        """Anyone knows how many hops they made, but a drawing takes someone who can see it."""
        return (
            card.suits(self.holder)
            and (card.players == 1 or any(map(card.suits, self.others)))
            and (card.judging != "referee" or any(map(card.can_be_checked_by, self.players)))
        )

    @property
    def time_allowed(self) -> int:
        own = max(player.seconds or self.seconds for player in self.team)
        return min(own, self.seconds) if self.turn.card and self.card.endures else own

    @property
    def on_own_colour(self) -> bool:
        return self.track.colour_at(self.holder.space) == self.holder.colour

    @property
    def has_come_back(self) -> bool:
        return self.turn.holder in self.turn.passed

    @property
    def held(self) -> frozenset[str]:
        return frozenset(card for player in self.players for card in player.bonuses)
