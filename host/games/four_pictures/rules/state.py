"""A game at one moment, and what follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import combinations

from pydantic import Field, PositiveInt

from host.base.record import Record
from host.engine.pawns import Pawn
from host.engine.race import Opening, Race
from host.engine.seats import Colour
from host.games.four_pictures.rules.cards import PICKS, Card, Fact, Kind
from host.games.four_pictures.rules.moves import Guess

COINS = frozenset(range(1, 6))


class Track(Record):
    castle: PositiveInt
    kinds: tuple[Kind, ...] = Field(min_length=1)
    arrow: PositiveInt

    def kind_at(self, space: int) -> Kind:
        return self.kinds[(space - 1) % len(self.kinds)]


class Setup(Opening):
    track: Track


@dataclass(frozen=True)
class Player(Pawn):
    coins: frozenset[int] = COINS


class Phase(Enum):
    """What the game waits for."""

    ROLL = auto()
    DRAW = auto()
    GUESSES = auto()
    WAGERS = auto()
    GROUP = auto()
    PICKS = auto()
    RESULT = auto()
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
    """Where the table has overruled the card, or has read a printed one."""
    easy: bool = False
    guesses: Mapping[Colour, Guess] = field(default_factory=dict)
    prediction: bool | None = None


@dataclass(frozen=True, kw_only=True)
class State(Race[Player]):
    track: Track
    turn: Turn
    phase: Phase = Phase.ROLL

    @classmethod
    def at_start(cls, setup: Setup) -> "State":
        lineup, track = setup.lineup(Player), setup.track
        turn = Turn(lineup.players[setup.first].colour)
        return cls(**vars(lineup), finish=track.castle, track=track, turn=turn)

    @property
    def captain(self) -> Player:
        return self.player(self.turn.captain)

    @property
    def umpire(self) -> Player:
        """Who agrees to a skip or a late change: the captain, or for a rival the next person."""
        return next(player for player in (self.captain, *self.crew) if not player.rival)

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
    def contenders(self) -> tuple[Player, ...]:
        """Who is to answer the card that is drawn next."""
        return self.on_castle if self.turn.final else self.crew

    @property
    def deciders(self) -> tuple[Player, ...]:
        """Those who give a group's answer. Rivals go along with any person in the crew."""
        return tuple(p for p in self.answerers if not p.rival) or self.answerers

    @property
    def is_rivals_only(self) -> bool:
        """Whether no person has a part in this round."""
        is_about_captain = self.turn.kind == "spotlight" and not self.captain.rival
        return not is_about_captain and all(player.rival for player in self.contenders)

    @property
    def awaited(self) -> tuple[Player, ...]:
        """The people who have yet to wager or pick, in the order in which they are called."""
        turn = self.turn
        if self.phase is Phase.WAGERS:
            return tuple(p for p in self.crew if not p.rival and p.colour not in turn.wagers)
        pickers = (*self.answerers, *[self.captain] * (turn.kind == "spotlight"))
        return tuple(p for p in pickers if not p.rival and p.colour not in turn.picks)

    @property
    def fact(self) -> Fact:
        return self.card.fact(self.turn.kind, easy=self.turn.easy)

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
        return tuple(name for name in self.choices if name in self.fact.answer)

    def guess_of(self, rival: Player) -> tuple[str, ...]:
        """No one can know the captain's taste, so a Spotlight is left to the lot."""
        guess, is_taste = self.turn.guesses[rival.colour], self.turn.kind == "spotlight"
        answers = list(combinations(self.choices, PICKS.get(self.turn.kind, 1)))
        if not is_taste:
            answers = [each for each in answers if (each == self.answer) == guess.knows]
        return answers[guess.lot % len(answers)]

    def is_right(self, player: Player) -> bool:
        if (ruling := self.turn.rulings.get(player.colour)) is not None:
            return ruling
        return set(self.turn.picks[player.colour]) == set(self.answer)

    @property
    def is_well_predicted(self) -> bool | None:
        """At the reveal. None if the captain made no call. Half of the crew counts as most."""
        is_most = 2 * sum(map(self.is_right, self.answerers)) >= len(self.answerers)
        return None if self.turn.prediction is None else self.turn.prediction == is_most

    @property
    def takes_prediction(self) -> bool:
        """Until the first answer. In a Spotlight, and on the castle, the captain is busy."""
        turn = self.turn
        is_open = self.phase in (Phase.WAGERS, Phase.GROUP, Phase.PICKS, Phase.RESULT)
        is_free = not (turn.final or turn.kind == "spotlight" or self.captain.rival)
        return is_open and is_free and not turn.picks
