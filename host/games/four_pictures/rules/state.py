"""A game at one moment, and what follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from pydantic import Field, PositiveInt

from host.base.record import Record
from host.engine.race import Opening, Pawn, Race
from host.engine.seats import Colour
from host.games.four_pictures.rules.cards import Card, Kind

COINS = frozenset(range(1, 6))


class Track(Record):
    castle: PositiveInt
    kinds: tuple[Kind, ...] = Field(min_length=1)
    arrow: PositiveInt

    def kind_at(self, space: int) -> Kind:
        return self.kinds[(space - 1) % len(self.kinds)]


class Setup(Opening):
    track: Track
    seen: tuple[str, ...] = ()
    """The cards of earlier games, the latest last. They go to the bottom of the deck."""


@dataclass(frozen=True)
class Player(Pawn):
    coins: frozenset[int] = COINS


class Phase(Enum):
    """What the game waits for."""

    ROLL = auto()
    DRAW = auto()
    WAGERS = auto()
    GROUP = auto()
    PICKS = auto()
    WON = auto()


@dataclass(frozen=True)
class Turn:
    captain: Colour
    kind: Kind = "solo"
    final: bool = False
    card: Card | None = None
    about_players: bool = False
    wagers: Mapping[Colour, int] = field(default_factory=dict)
    picks: Mapping[Colour, tuple[str, ...]] = field(default_factory=dict)
    """Pictures by name, or a player by colour."""
    rulings: Mapping[Colour, bool] = field(default_factory=dict)
    """Where the table has overruled the card."""


@dataclass(frozen=True, kw_only=True)
class State(Race[Player]):
    track: Track
    turn: Turn
    phase: Phase = Phase.ROLL

    @classmethod
    def at_start(cls, setup: Setup) -> "State":
        players, track = setup.players(Player), setup.track
        turn = Turn(players[setup.first].colour)
        return cls(players=players, finish=track.castle, track=track, turn=turn)

    @property
    def captain(self) -> Player:
        return self.player(self.turn.captain)

    @property
    def card(self) -> Card:
        assert self.turn.card is not None
        return self.turn.card

    @property
    def crew(self) -> tuple[Player, ...]:
        """Everyone but the captain, from the captain's left."""
        return tuple(self.left_of(self.turn.captain, n) for n in range(1, len(self.players)))

    @property
    def on_castle(self) -> tuple[Player, ...]:
        return tuple(player for player in (*self.crew, self.captain) if player.space >= self.finish)

    @property
    def answerers(self) -> tuple[Player, ...]:
        """Those who can be right or wrong. Whoever joined after the wagers sits this one out."""
        if self.turn.final:
            return self.on_castle
        return tuple(player for player in self.crew if player.colour in self.turn.wagers)

    @property
    def awaited(self) -> tuple[Player, ...]:
        """Who has yet to wager or pick, in the order in which they are called."""
        if self.phase is Phase.WAGERS:
            return tuple(player for player in self.crew if player.colour not in self.turn.wagers)
        pickers = (*self.answerers, *[self.captain] * (self.turn.kind == "spotlight"))
        return tuple(player for player in pickers if player.colour not in self.turn.picks)

    @property
    def choices(self) -> tuple[str, ...]:
        if self.turn.about_players:
            return tuple(player.colour for player in self.players)
        return tuple(self.card.pictures)

    @property
    def answer(self) -> tuple[str, ...]:
        """A secret until the reveal."""
        if self.turn.kind == "spotlight":
            return self.turn.picks[self.turn.captain]
        return tuple(name for name in self.choices if name in self.card.fact(self.turn.kind).answer)

    def is_right(self, player: Player) -> bool:
        by_the_card = set(self.turn.picks[player.colour]) == set(self.answer)
        return self.turn.rulings.get(player.colour, by_the_card)
