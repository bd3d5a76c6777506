"""What every game has: players round a table, each with a pawn, who may come and go."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import Field, NonNegativeInt, PositiveInt

from host.base.errors import BadInput, Message
from host.base.record import Record
from host.engine.seats import COLOURS, FEWEST, MOST, Colour, check_names, name_refusal


class IllegalMove(BadInput):
    """The rules do not allow that move now."""


Ability = Literal["sight", "hearing", "speech", "standing", "hands"]
GROWN_UP = 12
"""The age from which a player is no child."""


class Needs(Record):
    """What is None is left as it was."""

    seconds: NonNegativeInt | None = None
    """0 for the same as everyone."""
    child: bool | None = None
    without: tuple[Ability, ...] | None = None

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(include=set(Needs.model_fields), exclude_none=True)


class Roll(Record):
    move: Literal["roll"] = "roll"
    face: PositiveInt


class Skip(Record):
    move: Literal["skip"] = "skip"


class Join(Needs):
    move: Literal["join"] = "join"
    name: str


class Leave(Record):
    move: Literal["leave"] = "leave"
    player: Colour


class Adjust(Needs):
    """Change what is given of a player's name and needs."""

    move: Literal["adjust"] = "adjust"
    player: Colour
    name: str | None = None


SeatMove = Join | Leave | Adjust


@dataclass(frozen=True)
class Pawn:
    name: str
    colour: Colour
    space: int = 0
    seconds: int = 0
    child: bool = False
    without: tuple[Ability, ...] = ()

    @property
    def needs(self) -> Needs:
        return Needs(seconds=self.seconds, child=self.child, without=self.without)

    def adjusted(self, move: Adjust) -> Self:
        return replace(self, name=move.name or self.name, **move.given)


P = TypeVar("P", bound=Pawn)


class Opening(Record):
    """The part of a set-up that all games share."""

    names: tuple[str, ...]
    seed: int
    first: int = Field(default=0, ge=0)
    """The seat that begins."""
    needs: dict[Colour, Needs] = Field(default_factory=dict)
    decks: tuple[str, ...] = ()
    """The family's own, by name. Without any, the game is played with ours."""
    mixed: bool = False

    def players(self, kind: type[P]) -> tuple[P, ...]:
        check_names(self.names)
        return tuple(
            kind(name, colour, **self.needs.get(colour, Needs()).given)
            for name, colour in zip(self.names, COLOURS, strict=False)
        )


@dataclass(frozen=True, kw_only=True)
class Race(Generic[P]):
    """The part of a state that all games share."""

    players: tuple[P, ...]
    finish: int
    winners: tuple[Colour, ...] = ()
    turns: int = 0
    draws: int = 0
    verdicts: int = 0
    shuffles: int = 0
    out: frozenset[str] = frozenset()
    """The cards that are not in the draw pile."""

    def player(self, colour: str) -> P:
        return next(player for player in self.players if player.colour == colour)

    def left_of(self, colour: Colour, seats: int = 1) -> P:
        seat = self.players.index(self.player(colour))
        return self.players[(seat + seats) % len(self.players)]

    @property
    def leaders(self) -> tuple[P, ...]:
        furthest = max(player.space for player in self.players)
        return tuple(player for player in self.players if player.space == furthest)

    @property
    def positions(self) -> dict[str, int]:
        return {player.name: player.space for player in self.players}

    def with_player(self, player: P) -> Self:
        players = (player if each.colour == player.colour else each for each in self.players)
        return replace(self, players=tuple(players))

    def refusal(self, move: SeatMove) -> Message | None:
        """Why the seats cannot change so. None if they can."""
        if self.winners and isinstance(move, Leave):
            return Message("game-over")
        if isinstance(move, Join):
            if len(self.players) == MOST:
                return Message("no-free-seat", most=MOST)
            return name_refusal(move.name, list(self.positions))
        others = [player.name for player in self.players if player.colour != move.player]
        if len(others) == len(self.players):
            return Message("seat-empty", colour=Message(f"colour-{move.player}"))
        if isinstance(move, Leave):
            return Message("too-few-left", fewest=FEWEST) if len(others) < FEWEST else None
        return None if move.name is None else name_refusal(move.name, others)

    def reseated(self, move: SeatMove) -> Self:
        """Only the seats change. What that does to the turn is for each game to say."""
        if refusal := self.refusal(move):
            raise IllegalMove(refusal)
        if isinstance(move, Join):
            taken = [player.colour for player in self.players]
            free = next(colour for colour in COLOURS if colour not in taken)
            newcomer = type(self.players[0])(move.name, free, **move.given)
            return replace(self, players=(*self.players, newcomer))
        if isinstance(move, Leave):
            return replace(self, players=tuple(p for p in self.players if p.colour != move.player))
        return self.with_player(self.player(move.player).adjusted(move))
