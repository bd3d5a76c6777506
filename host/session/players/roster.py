"""The list of who is playing, before a game and during one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from host.base.errors import Message
from host.base.record import Record
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Change, Command
from host.engine.lineup import Lineup
from host.engine.log import E, Log, S
from host.engine.moves import Adjust, HouseRules, Join, JoinTeam, Leave, SeatMove, SetRules
from host.engine.pawns import Pawn
from host.engine.seats import COLOURS, Colour, Seats
from host.language.wording import render


class Roster(ABC):
    def __init__(self) -> None:
        self._together: dict[int, int] = {}
        """For each command that made several changes: how many stood after it, and before."""

    @property
    @abstractmethod
    def undoable(self) -> int:
        """How many changes or moves stand."""

    @contextmanager
    def one_change(self) -> Iterator[None]:
        """One "undo" takes back all that is changed within."""
        before = self.undoable
        yield
        if self.undoable > before:
            self._together[self.undoable] = before

    def left_by_undo(self) -> int:
        """How many will stand after the next "undo"."""
        return self._together.get(self.undoable, self.undoable - 1)

    def forget_undone(self) -> None:
        self._together = {n: first for n, first in self._together.items() if n <= self.undoable}

    @property
    @abstractmethod
    def lineup(self) -> Lineup[Any]: ...

    @abstractmethod
    def change(self, move: SeatMove) -> Message | None:
        """Returns why not, if it cannot be made."""

    def tell_changes(self) -> bool:
        """Say what followed from the last change. Returns whether the same card is in play."""
        return True

    def pawns(self) -> tuple[Pawn, ...]:
        return self.lineup.players

    def seats(self) -> Seats:
        return {pawn.colour: pawn.name for pawn in self.pawns()}

    def pawn(self, colour: Colour) -> Pawn:
        return next(pawn for pawn in self.pawns() if pawn.colour == colour)


def _at_start(pawns: Iterable[Pawn]) -> tuple[Pawn, ...]:
    return tuple(
        Pawn(pawn.name, colour, members=pawn.members, rival=pawn.rival, **pawn.needs.given)
        for pawn, colour in zip(pawns, COLOURS, strict=False)
    )


class Earlier(NamedTuple):
    """What a change in the lobby replaced."""

    lineup: Lineup[Pawn]
    adjustment: Adjust | None = None
    is_rules: bool = False


class LobbyRoster(Roster):
    """Before a game begins. Colours go by seat, so they shift when someone leaves."""

    def __init__(self, house: HouseRules | None = None, *, has_box: bool = False) -> None:
        super().__init__()
        self._lineup = Lineup[Pawn](house=house or HouseRules(), has_box=has_box)
        self.history: list[Earlier] = []
        """What "undo" can take back, since the seats last shifted."""

    @property
    def lineup(self) -> Lineup[Pawn]:
        return self._lineup

    @property
    def undoable(self) -> int:
        return len(self.history)

    def restart(self, lineup: Lineup[Any]) -> None:
        self.history = []
        self.forget_undone()
        players = _at_start(lineup.players)
        self._lineup = Lineup(players=players, house=lineup.house, has_box=lineup.has_box)

    def seat(self, pawns: Iterable[Pawn]) -> None:
        self.restart(replace(self._lineup, players=tuple(pawns)))

    def regroup(self, pawns: Iterable[Pawn]) -> None:
        """The same people, on other pawns."""
        self.history.append(Earlier(self._lineup))
        self._lineup = replace(self._lineup, players=_at_start(pawns))

    def set_box(self, *, has_box: bool) -> Message | None:
        if has_box and self._lineup.rivals:
            return Message("rivals-with-box")
        self.history.append(Earlier(self._lineup, is_rules=True))
        house = self._lineup.house.model_copy(update={"own_die": has_box})
        self._lineup = replace(self._lineup, house=house, has_box=has_box)
        return None

    def change(self, move: SeatMove) -> Message | None:
        before = self._lineup
        if refusal := before.refusal(move):
            return refusal
        self._lineup = before.changed(move, Pawn)
        if isinstance(move, Leave):
            self.restart(self._lineup)
        elif isinstance(move, Adjust):
            self.history.append(Earlier(before, move))
        elif self._is_undone_alone(move):
            self.history.append(Earlier(before, is_rules=isinstance(move, SetRules)))
        return None

    def _is_undone_alone(self, move: SeatMove) -> bool:
        """Names are cleared together, unless that would skip over a change of teams or rivals."""
        is_a_name = isinstance(move, JoinTeam) or (isinstance(move, Join) and not move.rival)
        return not is_a_name or any(not (e.adjustment or e.is_rules) for e in self.history)

    def undo(self) -> Earlier:
        earlier, now = self.history.pop(), self._lineup
        then = earlier.lineup
        self.forget_undone()
        if earlier.is_rules:
            self._lineup = replace(now, house=then.house, has_box=then.has_box)
        elif move := earlier.adjustment:
            self._lineup = now.with_player(_as_before(now.player(move.player), then))
        else:
            self._lineup = replace(now, players=then.players)
        return earlier


def _as_before(pawn: Pawn, then: Lineup[Pawn]) -> Pawn:
    """With any members that it has gained since."""
    old = then.player(pawn.colour)
    if newcomers := pawn.members[len(old.people) :]:
        name = old.name if old.members else pawn.name
        return replace(old.with_members((*old.people, *newcomers)), name=name)
    return old


class GameRoster(Roster, Generic[S, E]):
    """During a game, each change is a move in its log."""

    def __init__(
        self,
        game: Log[S, E],
        record: Callable[[Record], list[E]],
        tell: Callable[[Sequence[E]], bool],
    ) -> None:
        super().__init__()
        self._game, self._record, self._tell = game, record, tell
        self._untold: list[E] = []
        self._gone_home: set[Colour] = set()
        """Who has left since the win. They keep their place in its standings."""

    @property
    def undoable(self) -> int:
        return len(self._game.choices)

    @property
    def lineup(self) -> Lineup[Any]:
        state = self._game.state
        if not (state.winners and self._gone_home):
            return state
        return replace(
            state, players=tuple(p for p in state.players if p.colour not in self._gone_home)
        )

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


RosterChange = Callable[..., Message | None]
"""Takes the details of its phrase, and returns why not if it is refused."""


def as_command(talk: Conversation, roster: Roster, change: RosterChange) -> Command:
    def command(*details: str) -> None:
        standing, before = talk.withdrawal, roster.pawns()
        if refusal := change(*details):
            talk.out.speak(render(refusal))
        if talk.withdrawal is standing and (not refusal or roster.pawns() != before):
            talk.withdraw(Change.SEATS if roster.tell_changes() else Change.SEATS_AND_CARD)

    return command
