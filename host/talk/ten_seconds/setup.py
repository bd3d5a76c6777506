"""Set a game of Ten Seconds up, asking only what the command line left open."""

from contextlib import suppress
from dataclasses import dataclass

from host.games.seats import COLOURS
from host.games.ten_seconds.cards import Board
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.moves import Adjust
from host.games.ten_seconds.state import Setup, Track
from host.talk.commands import Commands
from host.talk.conversation import Changed, Conversation
from host.talk.question import Question
from host.talk.seating import Lobby, Seating


@dataclass(frozen=True)
class Wishes:
    seed: int
    players: tuple[str, ...] = ()
    seconds: int | None = None
    track: int | None = None


def set_up(talk: Conversation, common: Commands, board: Board, wishes: Wishes) -> Game:
    lobby = Lobby()
    seating = Seating(talk, lobby)
    talk.say("hello", game=talk.script.line("title"))
    answers: dict[str, str] = {}
    if wishes.players:
        for name in wishes.players:
            lobby.join(name)
        seating.tell_seats(list(lobby.seats()), "seats-given")
        seating.warn_of_likeness()
    else:
        answers = _Interview(talk, lobby, seating, wishes).run(common, board)
    lengths = {"short": board.short, "full": board.full, "long": board.long}
    names = tuple(lobby.seats().values())
    track = Track(
        finish=wishes.track or lengths[answers.get("length", "full")], showdown=board.showdown
    )
    setup = Setup(
        names=names,
        track=track,
        seed=wishes.seed,
        seconds=wishes.seconds or int(answers.get("seconds", 10)),
        first=COLOURS.index(answers.get("youngest", COLOURS[0])),
    )
    needs = (
        Adjust.model_validate({"player": colour, **player})
        for colour, player in zip(COLOURS, lobby.players, strict=False)
        if len(player) > 1
    )
    if answers and "child" not in lobby.players[setup.first]:
        talk.say("easier", player=names[setup.first])
    talk.say("begin", finish=track.finish, player=names[setup.first])
    return Game(setup, needs)


class _Interview:
    def __init__(self, talk: Conversation, lobby: Lobby, seating: Seating, wishes: Wishes) -> None:
        self._talk, self._lobby, self._seating = talk, lobby, seating
        self._wanted = {"youngest": True, "seconds": not wishes.seconds, "length": not wishes.track}
        self._answers: dict[str, str] = {}

    def run(self, common: Commands, board: Board) -> dict[str, str]:
        talk = self._talk
        talk.seats, talk.setting_up = self._lobby.seats, True
        own = {"undo": self._undo, "rules": lambda: talk.say("rules", finish=board.full)}
        talk.commands = common.all() | self._seating.commands() | own
        while left := [
            q for q, wanted in self._wanted.items() if wanted and q not in self._answers
        ]:
            seated = len(self._lobby.players)
            with suppress(Changed):
                self._seating.take_names()
                seated = len(self._lobby.players)
                self._answers[left[0]] = self._ask(left[0])
            if len(self._lobby.players) < seated:
                # The colours have shifted.
                self._answers.pop("youngest", None)
                self._seating.tell_seats(list(self._lobby.seats()))
        talk.setting_up = False
        return self._answers

    def _ask(self, name: str) -> str:
        options = {
            "youngest": tuple(self._lobby.seats().values()),
            "seconds": ("ten", "twenty"),
            "length": ("short", "full"),
        }
        question = Question(name, self._talk.script.line(name), (name,), options[name])
        while (answer := self._talk.ask(question)).name == "me":
            self._talk.say("name-or-colour")
        value = answer.details[0] if answer.details else answer.name
        players = (player for colour, player in self._lobby.seats().items() if colour == value)
        self._talk.say(f"chose-{name}", choice=next(players, value))
        return value

    def _undo(self) -> None:
        if self._answers:
            self._answers.popitem()
        elif self._lobby.players:
            self._lobby.players.clear()
        else:
            self._talk.say("nothing-to-undo")
            return
        raise Changed
