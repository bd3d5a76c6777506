"""The part of hosting that all games share: chance, undo, seats, and where the pawns are."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Generic

from host.base.record import Record
from host.dialogue.commands.general import GeneralCommands
from host.dialogue.common_questions import roll_question
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.dialogue.intent import Source
from host.dialogue.pads.prompts import SidePrompt
from host.dialogue.question import Prompt, yes_or_no
from host.dialogue.scene import (
    BoardShown,
    StandbyEnded,
    Status,
    StatusShown,
    Tile,
    TitleShown,
    TurnBegan,
)
from host.dialogue.scope import Scope
from host.engine.log import E, Log, S
from host.engine.moves import Adjust, OwnRoll, SeatMove, Skip
from host.engine.pawns import Pawn
from host.engine.seats import Colour
from host.session import highlights, printed_board
from host.session.board_questions import BoardQuestions
from host.session.house_rules import HouseRuleCommands, would_change
from host.session.players.needs import restore_remembered
from host.session.players.rivals import Rivals
from host.session.players.roster import GameRoster
from host.session.players.seating import Seating
from host.session.printed_board import PawnCommands
from host.session.standings import Standings

_MOST_REMARKS = 2  # At the end of a game.
BEFORE_A_GAME = {
    **dict.fromkeys(("teams", "teams-of", "head-count"), "teams-come-first"),
    **dict.fromkeys(("no-teams", "team-up", "swap"), "teams-change-first"),
    **dict.fromkeys(("box", "no-box"), "box-comes-first"),
}
"""The commands that only the lobby obeys, each with the line that says so in a game."""


@dataclass(frozen=True)
class GameContext:
    """What a game's host is given, whichever game it is."""

    talk: Conversation
    general: GeneralCommands
    save: Callable[[], None]
    commands: Mapping[str, Command] = field(default_factory=dict)
    """Those that reach beyond this game."""
    decks: Callable[[], list[str]] = list
    """The names of the family's that have cards for it."""
    news: Callable[[], Iterable[str]] = tuple
    """Once it is won: lines for the records that it has broken."""


class GameHost(ABC, Generic[S, E]):
    """A game extends it with its dialogue. Only the abstract methods are a must."""

    def __init__(
        self, context: GameContext, game: Log[S, E], deal: Callable[[S], Record | None]
    ) -> None:
        """`deal` gives the move that chance makes, or None where it is for a player to move."""
        self.talk, self.out, self.game = context.talk, context.talk.out, game
        self.standings = Standings(self.talk, lambda: game.states, self._closing_remarks)
        self._context, self._deal = context, deal
        self.roster = GameRoster(game, self.record, self._tell_reseating)
        self._status = StatusShown({})

    @abstractmethod
    def ask_for_move(self) -> None:
        """Ask the table, and `play` what it answers. If the question is withdrawn, just return."""

    @abstractmethod
    def tell(self, events: Iterable[E]) -> None:
        """Say what a move brought about."""

    @abstractmethod
    def in_turn(self) -> Pawn: ...

    def tile(self, space: int) -> Tile:
        """For a space between the start and the finish."""
        return Tile()

    def key(self) -> tuple[Tile, ...]:
        """Each kind of space, labelled with what it means."""
        return ()

    def status(self, colour: Colour) -> Status:
        return Status()

    def secret(self, colour: Colour) -> str:
        """For that player's pad alone."""
        return ""

    def applies(self, command: str, colour: Colour) -> bool:
        """Whether a command is worth a place on that player's pad now."""
        if command in ("counts", "does-not-count", "try-again"):
            return self.state.verdicts > 0
        if command in ("undo", "saved-game"):
            return bool(self.game.choices) == (command == "undo")
        if command in printed_board.COMMANDS:
            return self.state.has_box
        if command in (*BEFORE_A_GAME, "same-again"):
            return bool(self.state.winners) and command in ("teams", "same-again")
        if command == "name-team":
            return self.state.has_teams
        if command in ("harder-rivals", "easier-rivals"):
            return bool(self.state.rivals)
        return command not in ("give-up", "alone") and would_change(self.state.house, command)

    def side_prompts(self) -> Mapping[Colour, SidePrompt]:
        """Buttons for pads that the open question is not for."""
        return {}

    def highlights(self) -> Iterable[str]:
        """Lines of its own for the end of a game."""
        return ()

    def retell_verdict(self) -> None:
        """Show the last one again, since the host may have stopped before it was seen."""

    def recap(self) -> None:
        """Say again what the open question is about."""

    def allows_tapped_undo(self) -> bool:
        """A tap is never misheard, so a game may ask before one is taken back with hindsight."""
        return True

    def after_undo(self, move: Record, *, was_verdict: bool) -> None:
        self.recap()

    def overrule(self, *, success: bool) -> None:
        self.out.say("not-now")

    def tell_next_roll(self, player: Pawn) -> None:
        """Say where it could lead."""

    def results(self) -> list[tuple[Colour, bool]]:
        """Each time that a player was judged, and whether they succeeded."""
        return []

    def own_commands(self) -> dict[str, Command]:
        """By their names in the phrasebook. They replace any common ones of the same name."""
        return {}

    @property
    def state(self) -> S:
        return self.game.state

    def begin(self, *, resumed: bool = False) -> None:
        line, finish = self.out.script.line, self.state.finish
        self.talk.enter(self._scope())
        between = map(self.tile, range(1, finish))
        self.out.emit(TitleShown(line("title")))
        tiles = (Tile(label=line("start")), *between, Tile(label=line("finish")))
        self.out.emit(BoardShown(tiles, self.key()))
        self.standings.show(self.state)
        self.show_status()
        self.out.emit(StandbyEnded())
        if resumed:
            self.out.say(
                "welcome-back", game=line("title"), parts=self.standings.places(self.state)
            )
            if self.talk.config.invitation and self.game.ends_in_verdict:
                self.retell_verdict()
        self.out.emit(TurnBegan(self.in_turn().name))
        if resumed:
            self.recap()
            if self.state.winners:
                self.standings.won(self.state)

    def step(self) -> None:
        """Get what the rules wait for, from chance or from the table."""
        self.replay_seats(self.roster.play_on())
        self.roster.forget_undone()
        self.show_status()
        if chance := self._deal(self.state):
            self.play(chance)
        else:
            self.ask_for_move()

    def show_status(self) -> None:
        self.talk.show_seats()
        players = self.state.players
        now = StatusShown(
            {each.colour: self._status_with_person(each) for each in players},
            {each.colour: self.secret(each.colour) for each in players},
        )
        if now != self._status:
            self._status = now
            self.out.emit(now)

    def _status_with_person(self, pawn: Pawn) -> Status:
        status, line = self.status(pawn.colour), self.out.script.line
        if pawn.members and not self.state.winners:
            name = "role-of-member" if status.role else "role-member"
            return replace(status, role=line(name, player=pawn.person, role=status.role))
        return replace(status, role=status.role or line("role-rival")) if pawn.rival else status

    def ask_for_roll(self, faces: range) -> None:
        """Of the table's own die."""
        self.standings.await_roll(self.in_turn())
        answer = self.talk.ask(roll_question(self.talk, self.in_turn().person, faces))
        if answer and self.is_in_turn(*answer.details):
            self.play(OwnRoll(face=int(answer.name)))

    def is_in_turn(self, colour: str = "") -> bool:
        """For a roll that came with a name. If it is another's, the host says whose turn it is."""
        if is_anothers := colour not in ("", self.in_turn().colour):
            self.out.say("turn", player=highlights.title(self.in_turn()))
        return not is_anothers

    def play(self, move: Record) -> None:
        self.tell(self.record(move))

    def record(self, move: Record) -> list[E]:
        """A move is on disk before it is told."""
        events = self.game.play(move)
        self.save()
        return events

    def save(self) -> None:
        self._context.save()

    def addressed(self) -> Pawn:
        """The player whom the host is talking to."""
        asked = self.talk.scope.seat_of(self.talk.question and self.talk.question.player)
        humans = self.state.humans
        return self.state.player(asked) if asked else self.in_turn() if humans[1:] else humans[0]

    def asker(self) -> Pawn:
        """Who gave the command that is running. If that is not known, the player addressed."""
        speaker = self.talk.command.speaker
        return next((p for p in self.state.players if p.colour == speaker), self.addressed())

    def skip_if_agreed(self, line: str, player: str, barred: Iterable[str] = ()) -> None:
        """Whoever plays alone needs no one's leave."""
        if len(self.state.people) > 1:
            question = yes_or_no(self.talk.book, "referee", Prompt(line), player)
            if (answer := self.talk.ask(question.barring(barred))) is None:
                return
            if answer.name != "yes":
                self.out.say("not-skipped")
                return
        self.play(Skip())
        self.talk.withdraw()

    def replay_seats(self, moves: Iterable[Record]) -> None:
        """Whoever came or went after a verdict stays so when it is overruled, if they can."""
        for move in moves:
            if isinstance(move, SeatMove) and not self.state.refusal(move):
                self.play(move)
                self.standings.show(self.state)

    def _scope(self) -> Scope:
        context, roster = self._context, self.roster
        return Scope(
            commands={
                **context.general.all(),
                **Seating(self.talk, roster).commands(),
                **Rivals(self.talk, roster).commands(),
                **HouseRuleCommands(self.talk, roster, context.decks).commands(),
                **PawnCommands(self.talk, lambda: self.state, self.play).commands(),
                **BoardQuestions(self).commands(),
                "undo": self._undo,
                "counts": lambda: self.overrule(success=True),
                "does-not-count": lambda: self.overrule(success=False),
                **(self._printed_help() if self.state.has_box else {}),
                **self.own_commands(),
                **context.commands,
            },
            pawns=roster.pawns,
            checkpoint=lambda: partial(self._roll_back, len(self.game.choices)),
            rings_for=self._rings_for,
            side_prompts=self.side_prompts,
            applies=self.applies,
            undo_label=self._undo_label,
            progress=lambda: len(self.game.choices),
        )

    def _printed_help(self) -> dict[str, Command]:
        def help_() -> None:
            self._context.general.all()["help"]()
            self.out.say("printed-help")

        rules = partial(self.out.say, "printed-rules")
        return {"rules": rules, "lesson": rules, "help": help_}

    def _rings_for(self, name: str) -> bool:
        blind = (person.name for person in self.state.people if "sight" in person.without)
        is_a_person = name in (person.name for person in self.state.people)
        return is_a_person and (self._context.general.voice.settings.turn_sound or name in blind)

    def _closing_remarks(self) -> Iterator[str]:
        """One record at most, so that there is room for something about the game itself."""
        story = highlights.closing(self.out.script, self.game.states)
        tally = highlights.best_tally(self.out.script, self.state, self.results())
        lines = chain(islice(self._context.news(), 1), story, self.highlights(), [tally])
        return islice(lines, _MOST_REMARKS)

    def _tell_reseating(self, events: Sequence[E]) -> bool:
        self.standings.show(self.state)
        self.show_status()
        self.tell(events)
        return not events and self._deal(self.state) is None

    def _undo_label(self) -> str:
        if not self.game.choices:
            return ""
        move, script = dict(self.game.log[self.game.choices[-1]]), self.out.script
        name = "undo-verdict" if self.game.ends_in_verdict else f"undo-{move['move']}"
        player = (
            move.get("member")
            or self.roster.seats().get(move.get("player", ""))
            or move.get("name")
        )
        return script.line(name, player=player) if name in script.names else ""

    def _undo(self) -> None:
        if not self.game.choices:
            self.out.say("nothing-to-undo")
        elif self.talk.command.source is not Source.PAD or self.allows_tapped_undo():
            self._roll_back(self.roster.left_by_undo())
            self.talk.withdraw()

    def _roll_back(self, choices: int) -> None:
        """Until only so many choices stand."""
        before, move = self.state, None
        while len(self.game.choices) > choices:
            move = self.game.undo()
            if isinstance(move, Adjust):
                restore_remembered(self.talk, move, self.state.player(move.player))
        if move is None:
            return
        self.save()
        self.talk.voices.undo(choices)
        self.out.say("undone")
        self.standings.show(self.state)
        if before.positions != self.state.positions:
            self.standings.where_is_everyone(self.state)
        if not self.state.winners:
            self.after_undo(move, was_verdict=before.verdicts > self.state.verdicts)
