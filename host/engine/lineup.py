"""Who plays, and by which house rules. It changes in the same ways before a game and in one."""

from dataclasses import dataclass, field, replace
from typing import Generic, Self, TypeVar

from host.base.errors import Message
from host.engine.moves import (
    Adjust,
    HouseRules,
    Join,
    JoinTeam,
    Leave,
    LeaveTeam,
    SeatMove,
    SetRules,
)
from host.engine.pawns import Level, Pawn, Person, shifted
from host.engine.seats import COLOURS, MOST, MOST_PEOPLE, Colour, name_refusal

P = TypeVar("P", bound=Pawn)


def _adjusted(pawn: P, move: Adjust) -> P:
    if move.member is None:
        return replace(
            pawn, name=move.name or pawn.name, rival=move.rival or pawn.rival, **move.given
        )
    changes = {"name": move.name or move.member, **move.given}
    return pawn.with_members(
        each.model_copy(update=changes) if each.name == move.member else each
        for each in pawn.members
    )


@dataclass(frozen=True, kw_only=True)
class Lineup(Generic[P]):
    players: tuple[P, ...] = ()
    house: HouseRules = field(default_factory=HouseRules)
    has_box: bool = False
    """Whether the table plays with the printed game."""

    def player(self, colour: str) -> P:
        return next(player for player in self.players if player.colour == colour)

    def left_of(self, colour: Colour, seats: int = 1) -> P:
        seat = self.players.index(self.player(colour))
        return self.players[(seat + seats) % len(self.players)]

    @property
    def humans(self) -> tuple[P, ...]:
        return tuple(player for player in self.players if not player.rival)

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(person for player in self.players for person in player.people)

    @property
    def rivals(self) -> tuple[P, ...]:
        return tuple(player for player in self.players if player.rival)

    @property
    def has_teams(self) -> bool:
        return any(player.members for player in self.players)

    @property
    def names(self) -> list[str]:
        """Of every pawn, and every member of a team."""
        return [name for p in self.players for name in (p.name, *(m.name for m in p.members))]

    @property
    def rolls_own_die(self) -> bool:
        return self.house.own_die

    def level_for(self, *players: P) -> Level:
        """Of what they are set together."""
        return shifted(self.house.level, -any(player.child for player in players))

    def with_player(self, player: P) -> Self:
        players = (player if each.colour == player.colour else each for each in self.players)
        return replace(self, players=tuple(players))

    def refusal(self, move: SeatMove) -> Message | None:
        """Why it cannot change so. None if it can."""
        if isinstance(move, SetRules):
            return None
        if isinstance(move, Join):
            return self._no_pawn(move) or name_refusal(move.name, self.names)
        if move.player not in (player.colour for player in self.players):
            return Message("seat-empty", colour=Message(f"colour-{move.player}"))
        pawn, member = self.player(move.player), getattr(move, "member", None)
        if member and member not in (each.name for each in pawn.members):
            return Message("not-in-team", name=member, team=pawn.name)
        match move:
            case JoinTeam(person=person, team=team):
                others = [name for name in self.names if not (pawn.members and name == pawn.name)]
                return (
                    self._no_room()
                    or name_refusal(team, others)
                    or name_refusal(person.name, [*self.names, team])
                )
            case Adjust(name=str(name)):
                return name_refusal(name, [n for n in self.names if n != (member or pawn.name)])
        return None

    def _no_pawn(self, move: Join) -> Message | None:
        if len(self.players) == MOST:
            return Message("no-free-seat", most=MOST)
        if move.rival:
            return Message("rivals-with-box") if self.has_box else None
        return self._no_room()

    def _no_room(self) -> Message | None:
        is_full = len(self.people) >= MOST_PEOPLE
        return Message("too-many-people", most=MOST_PEOPLE) if is_full else None

    def changed(self, move: SeatMove, pawn: type[P]) -> Self:
        """By a move that is not refused. A newcomer gets a `pawn` of the first free colour."""
        match move:
            case SetRules(rules=rules):
                return replace(self, house=rules)
            case Join(name=name, rival=rival):
                taken = [player.colour for player in self.players]
                free = next(colour for colour in COLOURS if colour not in taken)
                newcomer = pawn(name, free, rival=rival, **move.given)
                return replace(self, players=(*self.players, newcomer))
            case Leave(player=colour):
                return replace(self, players=tuple(p for p in self.players if p.colour != colour))
            case JoinTeam(player=colour, person=person, team=team):
                old = self.player(colour)
                return self.with_player(replace(old.with_members((*old.people, person)), name=team))
            case LeaveTeam(player=colour, member=member):
                old = self.player(colour)
                return self.with_player(
                    old.with_members(m for m in old.members if m.name != member)
                )
            case Adjust(player=colour):
                return self.with_player(_adjusted(self.player(colour), move))
