"""The list of who is playing, before a game and during one."""

from collections.abc import Iterable
from typing import Protocol

from host.games.pawns import Adjust, Needs, Pawn
from host.games.seats import COLOURS, Colour, check_name
from host.talk.names import Seats


class Roster(Protocol):
    """Each change raises BadInput, with a line to say, if it cannot be made."""

    def seats(self) -> Seats: ...

    def pawn(self, colour: Colour) -> Pawn: ...

    def join(self, name: str, needs: Needs) -> None: ...

    def leave(self, colour: Colour) -> None: ...

    def adjust(self, change: Adjust) -> None: ...

    def tell_changes(self) -> bool:
        """Say what followed from the last change. Returns whether the same card is in play."""


class Lobby:
    """The roster before a game begins. Colours go by seat, so they shift when someone leaves."""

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

    def join(self, name: str, needs: Needs) -> None:
        check_name(name, list(self.seats().values()))
        self.players.append(Pawn(name, COLOURS[len(self.players)], **needs.given))

    def leave(self, colour: Colour) -> None:
        self.seat(player for player in self.players if player.colour != colour)

    def adjust(self, change: Adjust) -> None:
        if change.name:
            check_name(change.name, [p.name for p in self.players if p.colour != change.player])
        self.adjustments.append((change, before := self.pawn(change.player)))
        self.players[COLOURS.index(change.player)] = before.adjusted(change)

    def undo_adjustment(self) -> tuple[Adjust, Pawn]:
        change, before = self.adjustments.pop()
        self.players[COLOURS.index(change.player)] = before
        return change, before

    def tell_changes(self) -> bool:
        return True
