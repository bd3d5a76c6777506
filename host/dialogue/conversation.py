"""Ask the table one thing at a time, and run the commands that come in between."""

from collections.abc import Iterable
from dataclasses import replace

from host.audio.sounds import Sound
from host.dialogue.acuity import AcuityWatch
from host.dialogue.answers import recovery
from host.dialogue.answers.channels import Channels
from host.dialogue.answers.checking import StandIns, VoiceCheck
from host.dialogue.answers.early import EarlyAnswers
from host.dialogue.answers.exchange import Exchange, NoAnswer
from host.dialogue.dispatcher import Change, Dispatcher, Withdrawal
from host.dialogue.intent import SILENCE, Intent, Source
from host.dialogue.output import Moment, Output
from host.dialogue.pads.menus import MenuState
from host.dialogue.question import Prompt, Question, Timing, yes_or_no
from host.dialogue.scope import Scope
from host.dialogue.speakers.known import Company
from host.dialogue.table import Table, TableConfig
from host.engine.seats import COLOURS, Seats
from host.language.en.first_person import is_about_self
from host.language.en.names import mentioned
from host.language.grammar import Meaning
from host.language.interpreter import Interpreter
from host.language.phrasebook import Phrasebook
from host.language.script import Script, WayToAnswer
from host.language.sentences.cues import cues_of

_CONFIRM_WITHIN = 10.0
"""Seconds."""
_CONFIRMED_BY_VOICE = ("leave",)
"""Commands that would cost too much, if the voice that said "I" was mistaken."""
_STAND_BY_AFTER = 120.0
"""Seconds with no answer to the offer of another game. A room's TV may be on all day."""


class Conversation:
    def __init__(self, table: Table, book: Phrasebook, config: TableConfig | None = None) -> None:
        self.table, self.book, self.config = table, book, config or TableConfig()
        self.wake = book.wake_phrase(self.config.wake)
        self.out = Output(table, Script(way_to_answer=self._way_to_answer))
        self.channels = Channels(table, self.out, book, self.config)
        self.windows, self.voices = self.channels.windows, self.channels.voices
        self.acuity = AcuityWatch(self.config.acuity, self.out)
        self.scope = Scope()
        self.has_ended = False
        self.input_closed = False
        self.early = EarlyAnswers()
        self.command = Intent(SILENCE, Source.HOST, 0)
        """The latest, as it was given."""
        self.last_words = ""
        """Of the latest command or answer. They tell which member of a team it was about."""
        self._waiting: list[Intent] = []
        """Commands to run before the next question."""
        self._dispatcher = Dispatcher(self.out)
        self._open: list[Question] = []
        self._called: str | None = None
        self._stand_ins: StandIns = {}
        self._is_parting = False

    @property
    def question(self) -> Question | None:
        """The one that is open. A command's own question stands over the one that it came in."""
        return self._open[-1] if self._open else None

    @property
    def withdrawal(self) -> Withdrawal:
        """The latest."""
        return self._dispatcher.withdrawal

    def enter(self, scope: Scope) -> None:
        self.scope, self._waiting = scope, []
        self.voices.enter(Company(scope.seats, scope.has_own_voice, scope.progress))
        self.early.forget()
        self.channels.prompts.close()
        self.show_seats()

    def show_seats(self) -> None:
        self.channels.prompts.show_seats(self.scope.seats_shown())

    def ask(self, question: Question) -> Intent | None:
        """None if the question was withdrawn. Return then, and the caller's loop asks anew."""
        if self.has_ended:
            return None
        opened, standing = self.windows.take(), self.withdrawal
        if revised := self.channels.revisions.take_replacement(question.name):
            if not revised.meaning.command:
                return self._noted(question, revised)
            self._waiting.append(revised)
        self.catch_up()
        if self.withdrawal is not standing:
            return None
        if early := self.early.take(question, lambda: self.interpreter(question)):
            return early
        self.call(question.player)
        self._open.append(question)
        answer = self._until_answered(question, None if question.timing.already_asked else opened)
        self._open.pop()
        return answer and self._noted(question, answer)

    def show_buttons(self, question: Question) -> None:
        """From here on in the talk, though the question is yet to be asked."""
        channels = self.channels
        self._prepare_pads(is_nested=False)
        people = self._people_for(question)
        channels.prompts.ask(question, channels.new_question_id(), people, is_nested=False)

    def _prepare_pads(self, *, is_nested: bool) -> None:
        self.show_seats()
        self.channels.prompts.offer({} if is_nested else self.scope.side_prompts())

    def _people_for(self, question: Question) -> Seats:
        return self.scope.people((question.player,))

    def menu_state(self) -> MenuState:
        scope = self.scope
        # There, "undo" calls off the command whose question is open.
        is_aside = len(self._open) > 1 and self._open[-1].name != "paused"
        return MenuState(
            {colour: scope.seats()[colour] for colour in scope.people()},
            scope.commands,
            lambda command, seat: (is_aside and command == "undo") or scope.applies(command, seat),
            scope.needs,
            self.out.script.line("undo-question") if is_aside else scope.undo_label(),
            (self.withdrawal, scope.progress(), is_aside),
            [each.name for each in self.question.answering_commands] if self.question else (),
        )

    def linger(self, seconds: float) -> None:
        """Leave time to look at the screen, if anyone is."""
        if self.config.is_watched():
            self.table.linger(seconds)

    def unless_tapped(self, timeout: float) -> Timing:
        """For a command's own question. A tap cannot have been overheard, and needs no timeout."""
        return Timing(timeout=None if self.command.source is Source.PAD else timeout)

    def confirm(
        self, line: str, command: Meaning, player: str | None = None, barred: Iterable[str] = ()
    ) -> bool:
        """Given again, the command is meant. Silence is a no, since it may have been overheard."""
        question = yes_or_no(self.book, "confirm", Prompt(line), player).barring(barred)
        answers = {Meaning("undo", command=True): "no"} | ({} if player else {command: "yes"})
        timing = self.unless_tapped(_CONFIRM_WITHIN)
        answer = self.ask(replace(question, timing=timing, answering_commands=answers))
        if answer and answer.name != "yes":
            self.out.say("not-confirmed")
        return answer is not None and answer.name == "yes"

    def catch_up(self) -> None:
        """Run the commands that were put off, and those that came with an answer."""
        standing = self.withdrawal
        self._dispatcher.run_postponed(self.scope.commands)
        while self._waiting and self.withdrawal is standing and not self._open:
            command = self._waiting.pop(0)
            self.obey(command.meaning, command)

    def withdraw(self, change: Change = Change.GAME) -> None:
        """A command calls this once it has changed the game, so that no open question stands."""
        self.has_ended |= change is Change.END
        if change is not Change.SEATS:
            self.early.forget()
            self.channels.prompts.close()
        self._dispatcher.withdraw(Change.END if self.has_ended else change)

    def end(self, line: str, /, **slots: object) -> None:
        """Say a last line. Every question from now on is withdrawn."""
        self.channels.prompts.close()
        self._is_parting = True
        self.out.say(line, **slots)
        self.out.finish()
        self.withdraw(Change.END)

    def close(self) -> None:
        """No more input will come."""
        self.input_closed = True
        self.withdraw(Change.END)

    def obey(self, command: Meaning, given: Intent | None = None) -> None:
        """One that changes the game, and was only inferred, is confirmed first."""
        is_said = given and given.source is not Source.PAD
        meant = self._about_its_speaker(given) if given and is_said else command
        is_guess = meant != command and command.name in _CONFIRMED_BY_VOICE
        if given and (given.is_inferred or is_guess) and command.name in self.scope.commands:
            named = self.scope.people(mentioned(given.text, self.scope.members()))
            line = recovery.confirmation(self.out.script, meant, {**self.scope.seats(), **named})
            if line and not self.confirm(line, command):
                return
        self.command = given or Intent(command, Source.HOST, 0)
        self.last_words = self.command.text
        self._dispatcher.run(meant, self.scope.commands)

    def _about_its_speaker(self, given: Intent) -> Meaning:
        """From Ana, "I'm blind" is "Ana is blind"."""
        is_open = given.name in cues_of(self.book).personal and set(COLOURS).isdisjoint(
            given.details
        )
        speaker = given.speaker
        if is_open and speaker and speaker in self.scope.seats() and is_about_self(given.text):
            return given.meaning._replace(details=(speaker, *given.details))
        return given.meaning

    def call(self, player: str | None, *, anew: bool = False) -> None:
        if player and (anew or player != self._called) and self.scope.rings_for(player):
            self.out.play(Sound.TURN)
        self._called = player or self._called

    def interpreter(self, question: Question) -> Interpreter:
        commands = self.book.commands(setting_up=self.scope.setting_up)
        seats = {**self.scope.seats(), **self._people_for(question)}
        return question.interpreter(
            self.book,
            seats,
            commands,
            self.config.wake,
            nicknames=self.scope.other_names(seats),
            model=self.config.sentence_model,
            available=self.scope.commands,
        )

    def _way_to_answer(self, name: object) -> WayToAnswer:
        """For the player of that name, or else for the whole table."""
        seats, pads = self.scope.people(), self.config.pads()
        if not self.config.invitation:
            return "say"
        # A room that stands by keeps its screen when no one looks at it, and after the goodbye.
        if self.config.stands_by and (self._is_parting or not (pads or self.config.is_watched())):
            return "say"
        if own := self.scope.seat_of(name):
            return "tap" if own in pads else "say"
        all_tap = all(colour in pads for colour in seats) if seats else not self.table.by_ear
        return "tap" if all_tap else "either"

    def _has_lingered(self, question: Question) -> bool:
        """Whether a room that stands by has waited long enough after a game."""
        if not (self.config.stands_by and question.name == "again"):
            return False
        last_answer = self.channels.idle_at - self.config.idle_timeout
        return self.table.now() >= last_answer + _STAND_BY_AFTER

    def _noted(self, question: Question, answer: Intent) -> Intent:
        self.early.note(question, answer)
        self.last_words = answer.text
        if answer.also:
            self._waiting.append(answer.read_as(answer.also))
        return answer

    def _until_answered(self, question: Question, opened: Moment | None) -> Intent | None:
        out, standing, put = self.out, self.withdrawal, question
        check = VoiceCheck(
            self.channels, question, self._stand_ins, lambda: self.interpreter(question)
        )
        owed = set(question.prompt.recap)
        while intent := self._exchange(put, opened, check):
            if not intent.meaning.command:
                if isinstance(weighed := check.weigh(intent), Intent):
                    out.move_on()
                    return weighed
                put = weighed
                continue
            check.call_off()
            hushed = intent.name == "hush"
            if intent.source is Source.PAD and put is question:
                # A tap that waited for a verdict cuts off the next turn before anyone has heard it.
                owed |= set(out.unsaid) - {question.prompt.line}
            cut = [line for line in out.unsaid if line in owed and not hushed]
            self.obey(intent.meaning, intent)
            if self.withdrawal is not standing:
                for line in cut if self.withdrawal.change is Change.SEATS else ():
                    out.speak(line)
                return None
            for line in cut:
                out.speak_unless_recent(line)
            put = question.again(aloud=not hushed)
        return None

    def _exchange(
        self, question: Question, opened: Moment | None, check: VoiceCheck
    ) -> Intent | None:
        scope = self.scope
        self._prepare_pads(is_nested=len(self._open) > 1)
        # The question is queued first, so that it is rendered while its grammar is built.
        exchange = Exchange(
            self.channels,
            question,
            self._people_for(question),
            opened,
            scope.checkpoint,
            check,
            is_nested=len(self._open) > 1,
        )
        self.channels.menus.show(self.menu_state())
        match exchange.wait(self.interpreter(question)):
            case Intent() as intent if intent.meaning == SILENCE and self._has_lingered(question):
                self.end("goodbye")
            case Intent() as intent:
                if not (answer := question.answering_commands.get(intent.meaning)):
                    return intent
                self.channels.prompts.close()
                return replace(intent, meaning=Meaning(answer))
            case NoAnswer.REVISED:
                self.withdraw()
            case NoAnswer.IDLE:
                self.end("idle", wake=self.wake)
            case NoAnswer.CLOSED:
                self.close()
        return None
