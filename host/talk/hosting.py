"""The loop that runs any game: get what the rules wait for, from chance or from the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic

from host.data import Record
from host.errors import BadInput
from host.games.log import E, Log, S
from host.games.pawns import Adjust, Join, Leave, Needs, Pawn, SeatMove, Skip
from host.games.seats import Colour
from host.talk.board import Board
from host.talk.commands import Commands, another, yes_or_no
from host.talk.conversation import Changed, Command, Conversation
from host.talk.names import Seats
from host.talk.needs import restore_remembered
from host.talk.revision import RollBack
from host.talk.seating import Seating


@dataclass(frozen=True)
class Venue:
    """What a game's host is given, whichever game it is."""

    talk: Conversation
    common: Commands
    keep: Callable[[Log[Any, Any]], None]
    commands: Mapping[str, Command] = field(default_factory=dict)
    """Those that reach beyond this game."""


class Hosting(ABC, Generic[S, E]):
    def __init__(
        self, venue: Venue, game: Log[S, E], deal: Callable[[S], Record | None], board: Board
    ) -> None:
        self._talk, self._keep = venue.talk, venue.keep
        self._game, self._deal, self._board = game, deal, board
        self._untold: list[E] = []
        seating = Seating(self._talk, self).commands()
        self._talk.seats, self._talk.checkpoint = self.seats, self._checkpoint
        self._talk.rings_for = lambda name: (
            venue.common.manner.settings.turn_sound
            or any(
                "sight" in player.without for player in self._state.players if player.name == name
            )
        )
        self._talk.commands = venue.common.all() | seating | self._commands() | dict(venue.commands)

    @abstractmethod
    def _ask_for_move(self) -> None:
        """Ask the table, and play what it answers."""

    @abstractmethod
    def _tell(self, events: Iterable[E]) -> None: ...

    @abstractmethod
    def _recap(self) -> None:
        """Say again what the open question is about."""

    @abstractmethod
    def _undone(self, move: Record, *, verdict: bool) -> None: ...

    @abstractmethod
    def _overrule(self, *, success: bool) -> None: ...

    @abstractmethod
    def _in_turn(self) -> Pawn: ...

    @abstractmethod
    def _marks(self) -> list[str]:
        """What each space shows, from Start to the finish."""

    @abstractmethod
    def _next_roll(self, player: Any) -> None:
        """Say where it could lead."""

    @property
    def _state(self) -> S:
        return self._game.state

    def run(self, *, resumed: bool = False) -> bool:
        """To the winner. Returns whether the table wants another game."""
        title = self._talk.script.line("title")
        self._talk.scene(title=title, marks=self._marks(), turn=self._in_turn().name, card=None)
        self._board.show_positions(self._state)
        if resumed:
            self._talk.say("welcome-back", game=title, parts=self._board.places(self._state))
            self._recap()
            if self._state.winners:
                self._board.won(self._state)
        while True:
            with suppress(Changed):
                if self._state.winners:
                    return self._wants_another()
                if chance := self._deal(self._state):
                    self._play(chance)
                else:
                    self._ask_for_move()

    def _wants_another(self) -> bool:
        self._talk.close_question()
        return self._talk.ask(another(self._talk.script.line("again"))).name == "yes"

    def _skip_if_agreed(self, line: str, player: str) -> None:
        if self._talk.ask(yes_or_no("referee", line, player)).name == "yes":
            self._play(Skip())
            raise Changed
        self._talk.say("not-skipped")

    def _play(self, move: Record) -> None:
        self._tell(self._record(move))

    def _record(self, move: Record) -> list[E]:
        """A move is on disk before it is told."""
        events = self._game.play(move)
        self._keep(self._game)
        return events

    def _replay_seats(self, moves: Iterable[Record]) -> None:
        """Whoever came or went after a verdict stays so when it is overruled."""
        for move in moves:
            if isinstance(move, SeatMove):
                # It may have been made too late, now that the game is won.
                with suppress(BadInput):
                    self._play(move)
                    self._board.show_positions(self._state)

    def _commands(self) -> dict[str, Command]:
        board = self._board
        return {
            "where-am-i": self._where_am_i,
            "where-is": lambda colour: board.where_is(self._state, self._state.player(colour)),
            "where-is-everyone": lambda: board.where_is_everyone(self._state),
            "board": self._describe,
            "to-go": lambda *colour: board.where_is(self._state, self._meant(*colour)),
            "ahead": lambda *colour: board.who_is_ahead(self._state, self._meant(*colour)),
            "next-roll": lambda *colour: self._next_roll(self._meant(*colour)),
            "who-leads": lambda: board.who_leads(self._state),
            "whose-turn": lambda: self._talk.say("turn", player=self._in_turn().name),
            "rules": lambda: self._talk.say("rules", finish=self._state.finish),
            "undo": self._undo,
            "counts": lambda: self._overrule(success=True),
            "does-not-count": lambda: self._overrule(success=False),
        }

    def _addressed(self) -> Pawn:
        asked = self._talk.question and self._talk.question.player
        return next((each for each in self._state.players if each.name == asked), self._in_turn())

    def _meant(self, colour: str | None = None) -> Pawn:
        return self._state.player(colour) if colour else self._addressed()

    def _describe(self) -> None:
        self._talk.say("board", finish=self._state.finish)
        self._where_am_i()
        self._board.who_is_ahead(self._state, self._addressed())
        self._next_roll(self._addressed())

    def _where_am_i(self) -> None:
        """The host cannot tell who asked: the player it is talking to first, then the rest."""
        self._board.where_is(self._state, self._addressed())
        self._board.where_is_everyone(self._state, but=self._addressed())

    def _checkpoint(self) -> RollBack:
        return partial(self._roll_back, len(self._game.choices))

    def _undo(self) -> None:
        if not self._game.choices:
            self._talk.say("nothing-to-undo")
            return
        self._roll_back(len(self._game.choices) - 1)
        raise Changed

    def _roll_back(self, choices: int) -> None:
        """Until only so many choices stand."""
        before, move = self._state, None
        while len(self._game.choices) > choices:
            move = self._game.undo()
        if move is None:
            return
        self._keep(self._game)
        if isinstance(move, Adjust):
            restore_remembered(move, self.pawn(move.player))
        self._talk.say("undone")
        self._board.show_positions(self._state)
        if before.positions != self._state.positions:
            self._board.where_is_everyone(self._state)
        self._undone(move, verdict=before.verdicts > self._state.verdicts)

    def seats(self) -> Seats:
        return {player.colour: player.name for player in self._state.players}

    def pawn(self, colour: Colour) -> Pawn:
        player: Pawn = self._state.player(colour)
        return player

    def join(self, name: str, needs: Needs) -> None:
        self._untold = self._record(Join(name=name, **needs.given))

    def leave(self, colour: Colour) -> None:
        self._untold = self._record(Leave(player=colour))

    def adjust(self, change: Adjust) -> None:
        self._untold = self._record(change)

    def tell_changes(self) -> bool:
        self._board.show_positions(self._state)
        untold, self._untold = self._untold, []
        self._tell(untold)
        return not untold and self._deal(self._state) is None
