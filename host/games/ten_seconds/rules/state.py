"""A game at one moment, and what follows from it."""

from dataclasses import dataclass
from enum import Enum, auto

from pydantic import Field, PositiveInt

from host.base.record import Record
from host.engine.pawns import Pawn
from host.engine.race import Opening, Race
from host.engine.seats import COLOURS, Colour
from host.games.ten_seconds.rules.cards import Challenge, Heard, Task

USUAL_SECONDS = 10


class Track(Record):
    finish: PositiveInt
    showdown: int = Field(ge=0)
    has_colours: bool = True
    """Not on a printed board, whose colours the table keeps to itself."""

    def is_showdown(self, space: int) -> bool:
        return space > 0 and self.finish - self.showdown <= space < self.finish

    def colour_at(self, space: int) -> Colour | None:
        # Whole rounds only, so that every colour has as many spaces as the next.
        coloured = (self.finish - self.showdown - 1) // len(COLOURS) * len(COLOURS)
        is_coloured = self.has_colours and 1 <= space <= coloured
        return COLOURS[(space - 1) % len(COLOURS)] if is_coloured else None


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
    WORTH = auto()
    """A printed card has been won, and no one has said its value yet."""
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
    is_valued: bool = True


@dataclass(frozen=True, kw_only=True)
class State(Race[Player]):
    track: Track
    seconds: int
    turn: Turn
    phase: Phase = Phase.ROLL
    puzzles: tuple[str, ...] = ()
    """Those that have been told, the latest last."""

    @classmethod
    def at_start(cls, setup: Setup) -> "State":
        lineup, track = setup.lineup(Player), setup.track
        first = lineup.players[setup.first].colour
        turn = Turn(first, first)
        return cls(
            **vars(lineup), finish=track.finish, track=track, seconds=setup.seconds, turn=turn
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
        """With that person up. None where no one outside the attempt can judge it.

        A grown-up comes before a child, and an opponent before a team-mate.
        """
        rightwards = (self.left_of(self.turn.holder, -n) for n in range(1, len(self.players) + 1))
        people = (each for pawn in rightwards for each in pawn.line_up() if each not in self.team)
        sides = [player.colour for player in self.team]
        able = filter(self.card.can_be_checked_by, people)
        return min(able, key=lambda each: (each.child, each.colour in sides), default=None)

    @property
    def judge(self) -> Player:
        """Whom to ask how the attempt went."""
        return self.referee or max(
            self.team, key=lambda each: (self.card.can_be_checked_by(each), not each.child)
        )

    @property
    def partners(self) -> tuple[Player, ...]:
        return self._partners_for(self.card)

    def _partners_for(self, card: Challenge) -> tuple[Player, ...]:
        """People pair up with people, and rivals with rivals."""
        alike = (each for each in self.others if bool(each.rival) == bool(self.holder.rival))
        return tuple(filter(card.suits, alike))

    def allows(self, card: Challenge) -> bool:
        """Whether it belongs in this table's deck at all."""
        return (
            (self.house.sums or not card.sums)
            and (self.house.standing or "standing" not in card.needs)
            and (card.suits_one or len(self.people) > 1)
        )

    def can_play(self, card: Challenge) -> bool:
        """Anyone knows how many hops they made, but a drawing takes someone who can see it."""
        people = (each for pawn in self.players for each in pawn.line_up())
        return self.has_box or (
            self.allows(card)
            and card.suits(self.holder)
            and (card.players == 1 or bool(self._partners_for(card)))
            and (card.judging != "referee" or any(map(card.can_be_checked_by, people)))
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
