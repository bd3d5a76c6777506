"""The list of who is playing, before a game and during one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol

from host.base.errors import Message
from host.base.record import Record
from host.engine.log import E, Log, S
from host.engine.race import Adjust, Join, Leave, Needs, Pawn, SeatMove
from host.engine.seats import COLOURS, Colour, Seats, name_refusal


class Roster(Protocol):
    def seats(self) -> Seats: ...

    def pawn(self, colour: Colour) -> Pawn: ...

    def change(self, move: SeatMove) -> Message | None:
        """Returns why not, if it cannot be made."""

    def tell_changes(self) -> bool:
        """Say what followed from the last change. Returns whether the same card is in play."""


def needs_of(roster: Roster, colour: Colour) -> Needs:
    return roster.pawn(colour).needs


class LobbyRoster:
    """Before a game begins. Colours go by seat, so they shift when someone leaves."""

    def __init__(self) -> None:
        self.players: list[Pawn] = []
        self.adjustments: list[tuple[Adjust, Pawn]] = []
        """Since the seats last shifted, each with the player as they were before it."""

    def seat(self, pawns: Iterable[Pawn]) -> None:
        self.adjustments = []
        pairs = zip(list(pawns), COLOURS, strict=False)
        self.players = [Pawn(pawn.name, colour, **pawn.needs.given) for pawn, colour in pairs]

    def seats(self) -> Seats:
        return {player.colour: player.name for player in self.players}

    def pawn(self, colour: Colour) -> Pawn:
        return self.players[COLOURS.index(colour)]

    def change(self, move: SeatMove) -> Message | None:
        own = None if isinstance(move, Join) else move.player
        others = [player for player in self.players if player.colour != own]
        if isinstance(move, Leave):
            self.seat(others)
        elif move.name and (refusal := name_refusal(move.name, [each.name for each in others])):
            return refusal
        elif isinstance(move, Join):
            self.players.append(Pawn(move.name, COLOURS[len(self.players)], **move.given))
        else:
            self.adjustments.append((move, before := self.pawn(move.player)))
            self.players[COLOURS.index(move.player)] = before.adjusted(move)
        return None

    def undo_adjustment(self) -> tuple[Adjust, Pawn]:
        change, before = self.adjustments.pop()
        self.players[COLOURS.index(change.player)] = before
        return change, before

    def tell_changes(self) -> bool:
        return True


class GameRoster(Generic[S, E]):
    """During a game, each change is a move in its log."""

    def __init__(
        self,
        game: Log[S, E],
        record: Callable[[Record], list[E]],
        tell: Callable[[Sequence[E]], bool],
    ) -> None:
        self._game, self._record, self._tell = game, record, tell
        self._untold: list[E] = []
        self._gone_home: set[Colour] = set()
        """Who has left since the win. They keep their place in its standings."""

    @property
    def players(self) -> list[Pawn]:
        state = self._game.state
        return [p for p in state.players if not (state.winners and p.colour in self._gone_home)]

    def seats(self) -> Seats:
        return {player.colour: player.name for player in self.players}

    def pawn(self, colour: Colour) -> Pawn:
        player: Pawn = self._game.state.player(colour)
        return player

    def change(self, move: SeatMove) -> Message | None:
        if self._game.state.winners and isinstance(move, Leave):
            self._gone_home.add(move.player)
            return None
        if refusal := self._game.state.refusal(move):
            return refusal
        self._untold += self._record(move)
        return None

    def play_on(self) -> list[Leave]:
        """The win has been undone. Returns the moves that are owed for those who left after it."""
        gone, self._gone_home = self._gone_home, set()
        return [Leave(player=colour) for colour in sorted(gone)]

    def tell_changes(self) -> bool:
        untold, self._untold = self._untold, []
        return self._tell(untold)
