"""Set the table: who plays, which game, and that game's own questions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from host.dialogue.commands.general import GeneralCommands
from host.dialogue.conversation import Conversation, Scope
from host.dialogue.dispatcher import Command
from host.dialogue.question import Option, Prompt, Question, options_of, player_options
from host.dialogue.scene import BoardShown, TitleShown
from host.engine.race import Pawn
from host.engine.seats import Colour
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.script import Script
from host.language.wording import listed
from host.session.definition import GameDefinition, GameList, GameOptions
from host.session.players.enrolment import Enrolment
from host.session.players.needs import restore_remembered
from host.session.players.roster import LobbyRoster, needs_of
from host.session.players.seating import Seating


class Lobby:
    """Asks only what the command line and earlier games have left open."""

    def __init__(
        self, talk: Conversation, general: GeneralCommands, games: GameList, options: GameOptions
    ) -> None:
        self._talk, self._out, self._general = talk, talk.out, general
        self._games, self.options = games, options
        self.roster = LobbyRoster()
        self._seating = Seating(talk, self.roster)
        self._enrolment = Enrolment(talk)
        self._chosen = options.game or (games.names[0] if options.players else None)
        self.answers: dict[str, str] = {}
        self._adjusted_before: dict[str, int] = {}
        """For each answer, how many changes of name and need came before it."""
        self._wants_lesson = False
        self._asks = not options.players
        """Whether it asks more than which game to play."""

    @property
    def game(self) -> GameDefinition | None:
        name = self._chosen or self.answers.get("game")
        return self._games[name] if name else None

    def greet(self) -> None:
        if game := self.game:
            self._out.say("hello-to-game", game=game.title)
        else:
            self._out.say("hello")
        self._general.introduce_table()
        if self.options.players:
            for name in self.options.players:
                self._seating.seat(name)
            self._seating.tell_seats(list(self.roster.seats()), "sentence")
            self._seating.warn_of_likeness()

    def another_game(self, players: Sequence[Pawn], *, asks_all: bool = False) -> None:
        """With `asks_all`, even what the command line has settled is asked."""
        if asks_all:
            self.answers, self._asks = {}, True
            self.options = replace(self.options, seconds=None, track=None)
        before = self.roster.seats()
        self.roster.seat(players)
        self._adjusted_before = {}
        if self.roster.seats() != before:
            self._forget_who_begins()
        self._chosen = None
        self.answers.pop("game", None)

    def open(self, go_on_with_saved: Command) -> None:
        set_replies = (name for game in self._games for name in Script(game.prompts).set_replies)
        commands: dict[str, Command] = {
            **self._general.all(),
            **{name: partial(self._tell, f"tell-{name}") for name in set_replies},
            "compare-games": partial(self._games.describe, self._out),
            **self._seating.commands(),
            "undo": self._undo,
            "rules": self._rules,
            "lesson": self._lesson,
            "saved-game": go_on_with_saved,
        }
        self._talk.enter(
            Scope(
                commands,
                self.roster.seats,
                checkpoint=lambda: partial(self._roll_back, len(self.answers)),
                setting_up=True,
                needs=partial(needs_of, self.roster),
                applies=self._applies,
            )
        )
        self._out.emit(TitleShown(None))
        self._out.emit(BoardShown())

    def step(self) -> bool:
        """Ask the next question. False if none is left."""
        if (name := self._next_question()) is None:
            return False
        seated = len(self.roster.players)
        if self._wants_lesson or self._take_players():
            seated = len(self.roster.players)
            if (answer := self._ask(name)) is not None:
                self.answers[name] = answer
                self._enrolment.settle()
                self._adjusted_before[name] = len(self.roster.adjustments)
                self._talk.catch_up()
                if self._wants_lesson:
                    self._lesson()
        if len(self.roster.players) < seated and not self._talk.has_ended:
            # The colours have shifted.
            self._adjusted_before = {}
            self._forget_who_begins()
            self._seating.tell_seats(list(self.roster.seats()))
        return True

    def _take_players(self) -> bool:
        """Their names, and then their voices. False if a question was withdrawn."""
        return self._seating.take_names() and (bool(self.options.players) or self._enrolment.run())

    def _forget_who_begins(self) -> None:
        for game in self._games:
            self.answers.pop(game.who_begins, None)

    def _next_question(self) -> str | None:
        if (game := self.game) is None:
            return "game"
        self._out.script.use(game.prompts)
        if not self._asks:
            return None
        own = (each.name for each in game.questions if not each.is_settled(self.options))
        return next((name for name in (game.who_begins, *own) if name not in self.answers), None)

    def _ask(self, name: str) -> str | None:
        if (game := self.game) is None:
            return self._ask_which_game()
        if name == game.who_begins:
            return self._ask_who_begins(name)
        own = next(each for each in game.questions if each.name == name)
        prompt, options = (
            Prompt(self._out.script.line(name)),
            options_of(self._talk.book, name, *own.offered),
        )
        answer = self._talk.ask(Question(name, prompt, own.answers, options, is_move=True))
        if answer is None:
            return None
        self._out.say(f"chose-{name}-{answer.name}")
        return answer.name

    def _ask_which_game(self) -> str | None:
        options = tuple(Option(game.title, Meaning(game.name)) for game in self._games)
        line = self._out.script.line("game", games=listed([each.label for each in options], "or"))
        answers = self._games.answers
        answer = self._talk.ask(Question("game", Prompt(line), answers, options, is_move=True))
        if answer is None:
            return None
        self._out.say("chose", choice=self._games[answer.name].title)
        return answer.name

    def _ask_who_begins(self, name: str) -> str | None:
        prompt, seats = Prompt(self._out.script.line(name)), self.roster.seats()
        question = Question(
            name, prompt, AnswerSet(("first",)), player_options(seats), is_move=True
        )
        while (answer := self._talk.ask(question)) and answer.name == "me" and not answer.speaker:
            self._out.say("name-or-colour")
        if answer is None:
            return None
        colour = next(colour for colour in seats if colour in (answer.details or [answer.speaker]))
        self._out.say("chose", choice=seats[colour])
        return colour

    def _rules(self) -> None:
        self._tell("about")

    def _tell(self, line: str, *_: str) -> None:
        """As the chosen game has it, or else as each has."""
        scripts = [Script(game.prompts) for game in self._games]
        if self.game and line in (own := Script(self.game.prompts)).names:
            scripts = [own]
        for each in dict.fromkeys(each.line(line) for each in scripts if line in each.names):
            self._out.speak(each)

    def _lesson(self) -> None:
        """A lesson that is asked for before the game is chosen comes straight after."""
        self._wants_lesson = self.game is None
        if self.game:
            self._out.script.use(self.game.prompts)
            self._general.lesson()
            return
        self._out.say("lesson-soon")
        if self._talk.question and self._talk.question.name == "names":
            self._talk.withdraw()

    def _roll_back(self, answers: int) -> None:
        self.answers = dict(list(self.answers.items())[:answers])

    def _applies(self, command: str, _: Colour) -> bool:
        """With nothing else to take back, "undo" clears the names: too much for one tap."""
        return command != "undo" or bool(self.answers or self.roster.adjustments)

    def _undo(self) -> None:
        last = next(reversed(self.answers), "")
        if len(self.roster.adjustments) > self._adjusted_before.get(last, 0):
            restore_remembered(self._talk, *self.roster.undo_adjustment())
            self._out.say("undone")
        elif self.answers:
            self.answers.popitem()
        elif self._enrolment.undo():
            self._out.say("undone")
        elif self.roster.players:
            self.roster.seat([])
            self._enrolment.start_over()
        else:
            self._out.say("nothing-to-undo")
            return
        self._talk.withdraw()
