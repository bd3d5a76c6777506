"""Everyone who will play, gathered in the lobby: their names, teams, rivals and voices."""

from collections.abc import Callable
from functools import partial
from typing import Any

from host.base.errors import Message
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.dialogue.question import Controls, Prompt, Question, options_of
from host.dialogue.scene import Status, StatusShown
from host.engine.lineup import Lineup
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.wording import listed, render
from host.session.definition import GameOptions
from host.session.party.name_taking import NameTaking
from host.session.party.teams import Teams, pawn_for
from host.session.players.asking import ask_name
from host.session.players.enrolment import Enrolment
from host.session.players.needs import restore_remembered
from host.session.players.rivals import Rivals
from host.session.players.roster import LobbyRoster, as_command
from host.session.players.seating import Seating
from host.store.players import people


class Party:
    def __init__(self, talk: Conversation, options: GameOptions) -> None:
        self._talk, self._out, self._options = talk, talk.out, options
        self.roster = LobbyRoster(options.house, has_box=options.has_box)
        self.seating = Seating(talk, self.roster)
        self._teams = Teams(talk, self.roster, self.seating, options.seed)
        self._names = NameTaking(talk, self.roster, self.seating, self._teams)
        self._rivals = Rivals(talk, self.roster)
        self._enrolment = Enrolment(talk)
        self._learns_voices = not options.names_everyone
        self._rivals_to_come = options.rivals
        self._shown = StatusShown({})
        if options.split:
            self._teams.want(options.split, awaits_names=not options.players)

    def commands(self, practise: Callable[[str], None] | None) -> dict[str, Command]:
        return {
            **self.seating.commands(),
            **self._teams.commands(),
            **self._rivals.commands(),
            "alone": as_command(self._talk, self.roster, partial(self._alone, practise)),
        }

    @property
    def is_complete(self) -> bool:
        return not (self._names.is_short() or self._teams.is_wanted or self._rivals_to_come)

    def seat_the_named(self) -> None:
        """Those on the command line."""
        options = self._options
        if not options.names_everyone or self.roster.pawns():
            return
        teams = options.teams.items()
        self.roster.seat(pawn_for(list(map(people.person, own)), name) for name, own in teams)
        for name in options.players:
            self.seating.seat(name)
        if self._teams.is_wanted:
            self._teams.make(self._rivals_to_come)
        else:
            self.seating.tell_seats(line="sentence")
        self.seating.warn_of_likeness()
        self._seat_rivals()

    def restart(self, lineup: Lineup[Any]) -> None:
        """With no more questions."""
        self.roster.restart(lineup)
        self._names.forget_unseated()
        self._teams.call_off()
        self._learns_voices, self._rivals_to_come = False, 0

    def gather(self) -> bool:
        """False if a question was withdrawn."""
        self._show_teams()
        if not (self._names.run(self._rivals_to_come) and self._teams.make(self._rivals_to_come)):
            return False
        self._seat_rivals()
        self._show_teams()
        is_alone = len(self.roster.lineup.people) == 1
        return not self._names.is_short() and (
            is_alone or not self._learns_voices or self._enrolment.run()
        )

    def settle(self) -> None:
        """Something has come since, so "undo" is no longer about a voice."""
        self._enrolment.settle()

    def undo_offer(self) -> bool:
        """Drop the names that the open offer of teams is about, if there is one."""
        return self._names.forget_unseated()

    def undo_change(self) -> None:
        seats, left = self.roster.seats(), self.roster.left_by_undo()
        while self.roster.undoable > left:
            if move := self.roster.undo().adjustment:
                restore_remembered(self._talk, move, self.roster.pawn(move.player))
                seats = self.roster.seats()
        self._out.say("undone")
        now = self.roster.seats()
        if self._teams.is_wanted:
            self._teams.await_names()
            self._out.say("names-count", count=len(self.roster.lineup.people))
        # The lobby tells the seats itself, where they have shifted.
        elif now != seats and (len(now) >= len(seats) or self.roster.history):
            self.seating.tell_seats(line="sentence")

    def undo_names(self) -> bool:
        """The last voice, or else all the names. False if there was neither."""
        if self._enrolment.undo():
            self._out.say("undone")
        elif self.roster.pawns() or self._teams.is_wanted:
            self._out.say("names-again")
            self.roster.seat([])
            self._teams.call_off()
            self._enrolment.start_over()
        else:
            return False
        return True

    def _seat_rivals(self) -> None:
        count, self._rivals_to_come = self._rivals_to_come, 0
        before = self.roster.lineup.rivals
        if refusal := self._rivals.seat(count, self._options.rival_level):
            self._out.speak(render(refusal))
        self._rivals.introduce(before)

    def _show_teams(self) -> None:
        teams = (pawn for pawn in self.roster.pawns() if pawn.members)
        now = StatusShown({p.colour: Status(listed([m.name for m in p.members])) for p in teams})
        if now != self._shown:
            self._shown = now
            self._out.emit(now)

    def _alone(
        self, practise: Callable[[str], None] | None, name: str | None = None
    ) -> Message | None:
        talk, standing = self._talk, self._talk.withdrawal
        if not self.roster.lineup.people and (name := name or ask_name(talk, "your-name")):
            if refusal := self.seating.seat_distinct(name):
                return refusal
            self.seating.tell_seats()
        lineup = self.roster.lineup
        if len(lineup.people) > 1:
            self._out.say("not-alone", players=listed([each.name for each in lineup.people]))
        if len(lineup.people) != 1 or talk.withdrawal is not standing:
            return None
        self._teams.call_off()
        if lineup.rivals or self._rivals_to_come:
            return None
        if lineup.has_box:
            self._out.say("alone-with-box")
            return None
        choice = self._ask_rivals_or_practice() if practise else "rivals"
        if practise and choice == "practice":
            self.seating.catch_up()
            practise(lineup.people[0].name)
        return self._rivals.add() if choice == "rivals" else None

    def _ask_rivals_or_practice(self) -> str | None:
        choices = ("rivals", "practice")
        question = Question(
            "alone",
            Prompt(self._out.script.line("rivals-or-practice")),
            AnswerSet(("alone", "name"), either=choices),
            options_of(self._talk.book, "alone", *choices),
            controls=Controls(more=options_of(self._talk.book, "name", "cancel")),
            answering_commands={Meaning("add-rival", command=True): "rivals"},
        )
        answer = self._talk.ask(question)
        return answer.name if answer else None
