"""Set the table: who plays, which game, and that game's own questions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from host.base.errors import Message
from host.dialogue.commands.general import GeneralCommands
from host.dialogue.common_questions import ask_number
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.dialogue.question import Option, Prompt, Question, options_of, player_options
from host.dialogue.scene import BoardShown, StandbyEnded, TitleShown
from host.dialogue.scope import Scope
from host.engine.lineup import Lineup
from host.engine.seats import COLOURS, LONGEST_TRACK, Colour, Seats
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.script import Script
from host.language.wording import listed
from host.session import printed_board
from host.session.definition import LENGTH, GameDefinition, GameList, GameOptions
from host.session.highlights import title
from host.session.house_rules import HouseRuleCommands, would_change
from host.session.party import last_time
from host.session.party.gathering import Party
from host.session.players.roster import as_command

_FINISH = "finish"
"""With the printed game, this question stands in for the length."""


class Lobby:
    """Asks only what the command line and earlier games have left open."""

    def __init__(
        self, talk: Conversation, general: GeneralCommands, games: GameList, options: GameOptions
    ) -> None:
        self._talk, self._out, self._general = talk, talk.out, general
        self._games, self._options = games, options
        self.party = Party(talk, options)
        self.roster = self.party.roster
        self._house = HouseRuleCommands(talk, self.roster, self._decks)
        self._chosen = options.game or (games.names[0] if options.names_everyone else None)
        self.answers: dict[str, str] = {}
        self._changed_before: dict[str, int] = {}
        """For each answer, how many changes to the roster came before it."""
        self._wants_lesson = self.is_as_last_time = False
        self._asks = not options.names_everyone
        """Whether it asks more than which game to play."""

    @property
    def game(self) -> GameDefinition | None:
        name = self._chosen or self.answers.get("game")
        return self._games[name] if name else None

    @property
    def options(self) -> GameOptions:
        """With what the table has said of its printed board."""
        finish = self.answers.get(_FINISH, "") if self.roster.lineup.has_box else ""
        return replace(self._options, track=int(finish)) if finish.isdecimal() else self._options

    def greet(self) -> None:
        if (game := self.game) and not self._options.as_last_time:
            self._out.say("hello-to-game", game=game.title)
        else:
            self._out.say("hello")
        self.introduce_table()
        if self._options.as_last_time:
            self._as_last_time()
        else:
            self.party.seat_the_named()

    def introduce_table(self) -> None:
        """A waiting room's pages have shown the code, which takes some 12 s to read out."""
        config = self._talk.config
        if config.stands_by and config.is_watched():
            self._talk.acuity.check()
        else:
            self._general.introduce_table()

    def another_game(self, lineup: Lineup[Any], game: str = "", *, asks_all: bool = False) -> None:
        """With `asks_all`, even what the command line has settled is asked."""
        if asks_all:
            self.answers, self._asks = {}, True
            self._options = replace(self._options, seconds=None, track=None)
        before = self.roster.seats()
        self.roster.restart(lineup)
        self._changed_before = {}
        if self.roster.seats() != before:
            self._forget_who_begins()
        self._chosen = game or None
        self.answers.pop("game", None)

    def open(self, commands: Mapping[str, Command], practise: Callable[[str], None] | None) -> None:
        """`commands` are the sitting's. `practise` is given the name of one who would rather."""
        set_replies = (name for game in self._games for name in Script(game.prompts).set_replies)
        own: dict[str, Command] = {
            **{name: partial(self._tell, f"tell-{name}") for name in set_replies},
            **self.party.commands(practise),
            **self._house.commands(),
            "box": as_command(self._talk, self.roster, partial(self._set_box, has_box=True)),
            "no-box": as_command(self._talk, self.roster, partial(self._set_box, has_box=False)),
            "same-again": self._as_last_time,
            "undo": self._undo,
            "rules": self._rules,
            "lesson": self._lesson,
        }
        self._talk.enter(
            Scope(
                {**self._general.all(), **own, **commands},
                self.roster.pawns,
                checkpoint=lambda: partial(self._roll_back, len(self.answers)),
                setting_up=True,
                applies=self._applies,
            )
        )
        self._out.emit(StandbyEnded())
        self._out.emit(TitleShown(None))
        self._out.emit(BoardShown())

    def step(self) -> bool:
        """Ask the next question. False if none is left."""
        if self._next_question() is None and self.party.is_complete:
            return False
        seats = self.roster.seats()
        if self._wants_lesson or self.party.gather():
            self._note_shifts(seats)
            seats = self.roster.seats()
            if (name := self._next_question()) and (answer := self._ask(name)) is not None:
                self.answers[name] = answer
                self.party.settle()
                self._changed_before[name] = self.roster.undoable
                self._talk.catch_up()
                if self._wants_lesson:
                    self._lesson()
        self._note_shifts(seats)
        return True

    def _note_shifts(self, before: Seats) -> None:
        """Who begins was given as a colour, and those may have passed to other players."""
        now = self.roster.seats()
        if self._asks and len(now) < len(before) and not self._talk.has_ended:
            self._forget_who_begins()
        is_told = self._talk.has_ended or self.roster.history
        if len(now) < len(before) and not is_told:
            self._changed_before = {}
            self.party.seating.tell_seats()

    def _decks(self) -> list[str]:
        games = [self.game] if self.game else self._games
        return sorted({name for game in games for name in game.decks()})

    def _set_box(self, *, has_box: bool) -> Message | None:
        if not (refusal := self.roster.set_box(has_box=has_box)):
            self._out.say("box" if has_box else "no-box")
        return refusal

    def _as_last_time(self) -> None:
        if (found := last_time.recall(self._talk.config.folder, self._games)) is None:
            self._out.say("no-last-time")
            self.party.seat_the_named()
            return
        last, lineup = found
        flags = self._options
        self._options = replace(
            flags, seconds=flags.seconds or last.seconds, track=flags.track or last.track
        )
        self._chosen, self._asks, self._wants_lesson = flags.game or last.game, False, False
        game = self._games[self._chosen]
        allowed = {each.name: each.allowed(self._talk.book) for each in game.questions}
        allowed[game.who_begins] = list(COLOURS)
        self.answers = {
            q: answer for q, answer in last.answers.items() if answer in allowed.get(q, ())
        }
        self._changed_before, self.is_as_last_time = {}, True
        self.party.restart(lineup)
        self._out.say("as-last-time", game=game.title)
        self.party.seating.tell_seats(line="sentence")
        self._house.tell()
        self._talk.withdraw()

    def _forget_who_begins(self) -> None:
        for game in self._games:
            self.answers.pop(game.who_begins, None)

    def _next_question(self) -> str | None:
        if (game := self.game) is None:
            return "game"
        self._out.script.use(game.prompts)
        if not self._asks:
            return None
        lineup = self.roster.lineup
        names = [game.who_begins] * (len(lineup.humans) != 1)
        names += (each.name for each in game.questions if not each.is_settled(self._options))
        names = [_FINISH if lineup.has_box and name == LENGTH.name else name for name in names]
        return next((name for name in names if name not in self.answers), None)

    def _ask(self, name: str) -> str | None:
        if (game := self.game) is None:
            return self._ask_which_game()
        if name == game.who_begins:
            return self._ask_who_begins(name)
        if name == _FINISH:
            return self._ask_for_the_finish()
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

    def _ask_for_the_finish(self) -> str | None:
        line = self._out.script.line("which-finish")
        while (said := ask_number(self._talk, _FINISH, line, (), "usual")) and said.isdecimal():
            if 1 <= int(said) <= LONGEST_TRACK:
                break
            line = self._out.script.line("finish-limits", most=LONGEST_TRACK)
        return said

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
        line = self._out.script.line
        prompt = Prompt(
            line(name), hint=line("name-or-team") if self.roster.lineup.has_teams else ""
        )
        seats = {pawn.colour: pawn.name for pawn in self.roster.lineup.humans}
        question = Question(
            name, prompt, AnswerSet(("first",)), player_options(seats), is_move=True
        )
        while answer := self._talk.ask(question):
            if colour := next(
                (c for c in seats if c in (answer.details or [answer.speaker])), None
            ):
                self._out.say("chose", choice=title(self.roster.pawn(colour)))
                return colour
            self._out.say("people-begin" if answer.details else "name-or-colour")
        return None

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
        if self.game and self.roster.lineup.has_box:
            self._tell("printed-rules")
            return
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
        lineup = self.roster.lineup
        own = {
            # With nothing else to take back, "undo" clears the names: too much for one tap.
            "undo": bool(self.answers or self.roster.history),
            "alone": len(lineup.players) == 1,
            **dict.fromkeys(("no-teams", "name-team"), lineup.has_teams),
            "box": not lineup.has_box,
            "no-box": lineup.has_box,
            **dict.fromkeys(("harder-rivals", "easier-rivals"), bool(lineup.rivals)),
            **dict.fromkeys(printed_board.COMMANDS, False),
        }
        return own.get(command, would_change(lineup.house, command))

    def _undo(self) -> None:
        last = next(reversed(self.answers), "")
        if self.party.undo_offer():
            self._out.say("undone")
        elif self.roster.undoable > self._changed_before.get(last, 0):
            self.party.undo_change()
        elif self.answers:
            self.answers.popitem()
        elif not self.party.undo_names():
            self._out.say("nothing-to-undo")
            return
        self._talk.withdraw()
