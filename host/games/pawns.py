"""What every game has: players round a table, each with a pawn, who may come and go."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import Field, NonNegativeInt, PositiveInt

from host.data import Record
from host.errors import BadInput
from host.games.seats import COLOURS, FEWEST, MOST, Colour, check_name, check_names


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

    def reseated(self, move: SeatMove) -> Self:
        """Only the seats change. What that does to the turn is for each game to say."""
        colours = [player.colour for player in self.players]
        if self.winners:
            raise IllegalMove("The game is over.")
        if isinstance(move, Join):
            if len(colours) == MOST:
                raise IllegalMove(f"The table is full: {MOST} can play at most.")
            check_name(move.name, list(self.positions))
            free = next(colour for colour in COLOURS if colour not in colours)
            newcomer = type(self.players[0])(move.name, free, **move.given)
            return replace(self, players=(*self.players, newcomer))
        if move.player not in colours:
            raise IllegalMove(f"No one is playing {move.player}.")
        others = tuple(player for player in self.players if player.colour != move.player)
        if isinstance(move, Leave):
            if len(others) < FEWEST:
                raise IllegalMove(
                    f"A game needs {FEWEST} players. Add one first, or stop the game."
                )
            return replace(self, players=others)
        if move.name is not None:
            check_name(move.name, [player.name for player in others])
        return self.with_player(self.player(move.player).adjusted(move))
