"""Set the table: who plays, which game, and that game's own questions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from host.games.pawns import Pawn
from host.language.en.numbers import in_figures
from host.spelling import listed, words
from host.talk import kinds
from host.talk.commands import Commands
from host.talk.conversation import Changed, Command, Conversation
from host.talk.needs import restore_remembered
from host.talk.phrasebook import Phrase, phrasebook
from host.talk.question import Question
from host.talk.roster import Lobby
from host.talk.seating import Seating

_OPTIONS = {"seconds": ("ten", "twenty"), "length": ("short", "full")}


def game_phrases(titles: dict[str, str], frame: str) -> tuple[Phrase, ...]:
    phrases: list[Phrase] = []
    for game, title in titles.items():
        ways = map(" ".join, (words(title), in_figures(words(title)), words(title)[-1:]))
        phrases += phrasebook().filled(frame, f"({'|'.join(ways)})", game)
    return tuple(phrases)


class Interview:
    """Asks only what the command line and earlier games have left open."""

    def __init__(self, talk: Conversation, common: Commands, wishes: kinds.Wishes) -> None:
        self._talk, self._common, self._wishes = talk, common, wishes
        self.lobby = Lobby()
        self._seating = Seating(talk, self.lobby)
        self._chosen = wishes.game or (kinds.DEFAULT if wishes.players else None)
        self.answers: dict[str, str] = {}
        self._adjusted_before: dict[str, int] = {}
        """For each answer, how many changes of name and need came before it."""
        self._wants_lesson = False

    @property
    def game(self) -> str:
        return self._chosen or self.answers["game"]

    def greet(self) -> None:
        if self._chosen:
            self._talk.say("hello-to-game", game=self._talk.script.title(self._chosen))
        else:
            self._talk.say("hello")
        self._common.tell_fittings()
        if self._wishes.players:
            for name in self._wishes.players:
                self._seating.seat(name)
            self._seating.tell_seats(list(self.lobby.seats()), "sentence")
            self._seating.warn_of_likeness()

    def another_game(self, players: Sequence[Pawn]) -> None:
        """Who begins is asked again if the players have changed."""
        before = self.lobby.seats()
        self.lobby.seat(players)
        self._adjusted_before = {}
        if self.lobby.seats() != before:
            self.answers = {name: each for name, each in self.answers.items() if name in _OPTIONS}
        self._chosen = None
        self.answers.pop("game", None)

    def run(self, go_on_with_saved: Command) -> None:
        talk = self._talk
        talk.seats, talk.setting_up = self.lobby.seats, True
        talk.checkpoint = lambda: partial(self._roll_back, len(self.answers))
        talk.scene(marks=[], card=None)
        own = {
            "undo": self._undo,
            "rules": self._rules,
            "lesson": self._lesson,
            "saved-game": go_on_with_saved,
        }
        talk.commands = self._common.all() | self._seating.commands() | own
        while name := self._next_question():
            seated = len(self.lobby.players)
            with suppress(Changed):
                if not self._wants_lesson:
                    self._seating.take_names()
                seated = len(self.lobby.players)
                self.answers[name] = self._ask(name)
                self._adjusted_before[name] = len(self.lobby.adjustments)
                if self._wants_lesson:
                    self._lesson()
            if len(self.lobby.players) < seated:
                # The colours have shifted.
                self._adjusted_before = {}
                self.answers = {q: a for q, a in self.answers.items() if q in (*_OPTIONS, "game")}
                self._seating.tell_seats(list(self.lobby.seats()))

    def _next_question(self) -> str | None:
        if not self._chosen and "game" not in self.answers:
            return "game"
        self._talk.script.use(self.game)
        given = {"seconds": self._wishes.seconds, "length": self._wishes.track}
        questions = () if self._wishes.players else kinds.kind(self.game).questions
        return next((q for q in questions if q not in self.answers and not given.get(q)), None)

    def _ask(self, name: str) -> str:
        talk, seats = self._talk, self.lobby.seats()
        said: dict[str, str] = {colour: seats[colour] for colour in seats}
        if name == "game":
            said = {game: talk.script.title(game) for game in kinds.names()}
            question = self._which_game(said)
        elif name in _OPTIONS:
            question = Question(name, talk.script.line(name), (name,), _OPTIONS[name])
        else:
            question = Question(name, talk.script.line(name), ("first",), tuple(seats.values()))
        while (answer := talk.ask(replace(question, is_move=True))).name == "me":
            talk.say("name-or-colour")
        value = answer.details[0] if answer.details else answer.name
        talk.say(f"chose-{name}" if name in _OPTIONS else "chose", choice=said.get(value, value))
        return value

    def _which_game(self, titles: dict[str, str]) -> Question:
        line = self._talk.script.line("game", games=listed(list(titles.values()), "or"))
        return Question(
            "game", line, (), tuple(titles.values()), phrases=game_phrases(titles, "game")
        )

    def _rules(self) -> None:
        script, known = self._talk.script, self._chosen or self.answers.get("game")
        for game in [known] if known else kinds.names():
            script.use(game)
            self._talk.say("about")

    def _lesson(self) -> None:
        """A lesson that is asked for before the game is chosen comes straight after."""
        talk = self._talk
        self._wants_lesson = not (self._chosen or self.answers.get("game"))
        if not self._wants_lesson:
            talk.script.use(self.game)
            self._common.lesson()
            return
        talk.say("lesson-soon")
        if talk.question and talk.question.name == "names":
            raise Changed

    def _roll_back(self, answers: int) -> None:
        self.answers = dict(list(self.answers.items())[:answers])

    def _undo(self) -> None:
        last = next(reversed(self.answers), "")
        if len(self.lobby.adjustments) > self._adjusted_before.get(last, 0):
            restore_remembered(*self.lobby.undo_adjustment())
            self._talk.say("undone")
        elif self.answers:
            self.answers.popitem()
        elif self.lobby.players:
            self.lobby.seat([])
        else:
            self._talk.say("nothing-to-undo")
            return
        raise Changed
