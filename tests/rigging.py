"""Games with chosen dice and cards, played by the rules alone or at a typed table."""

import threading
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from host.games.ten_seconds import moves
from host.games.ten_seconds.cards import Task
from host.games.ten_seconds.dealer import deal
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.state import Phase, Setup, Track
from host.speech import Utterance
from host.store import decks
from host.store.saves import Slot
from host.tables.typed import PipedTable
from host.talk.commands import Commands
from host.talk.conversation import Conversation
from host.talk.hosting import Venue
from host.talk.kinds import Wishes
from host.talk.script import Script
from host.talk.session import Session, restore
from host.talk.table import Key, Stop
from host.talk.ten_seconds.host import Host

BOX = decks.ten_seconds()
CARDS = {card.id: card for card in BOX.cards}
MONTHS = "months-backwards"
MONTHS_TASK = Task(tell="From June back to March.", answer="June, May, April, March")
ANIMALS = Task(theme="animals", colours=("red",))
SEVEN_ANIMALS = "dog, cat, cow, pig, hen, fox, owl"
EIGHT_ANIMALS = f"{SEVEN_ANIMALS}, bat"


def game_of(*names, at=(), finish=24, seconds=10, bonuses=0):
    """The first player holds the `bonuses`."""
    track = Track(finish=finish, showdown=BOX.board.showdown)
    game = Game(Setup(names=names or ("Ana", "Ben", "Cleo"), track=track, seed=1, seconds=seconds))
    state = game.state
    for player, space in zip(state.players, at, strict=False):
        state = state.with_player(replace(player, space=space))
    held = tuple(f"bonus-{n + 1}" for n in range(bonuses))
    game._states = [state.with_player(replace(state.players[0], bonuses=held))]
    return game


def draw(game, card=MONTHS, roll=2):
    if game.state.phase is Phase.ROLL:
        game.play(moves.Roll(face=roll))
    return game.play(moves.Draw(card=CARDS[card]))


def attempt(game, success):
    if game.state.phase is Phase.OFFER:
        game.play(moves.Accept())
    game.play(moves.Reveal(task=Task()))
    return game.play(moves.Judge(success=success))


def spaces(game):
    return list(game.state.positions.values())


class Typed:
    """Runs a conversation until it waits, then again after each line."""

    def __init__(self, play):
        self.events, self.ended = [], False
        self._lines, self._idle, self._mark = SimpleQueue(), SimpleQueue(), 0
        threading.Thread(target=self._run, args=(play,), daemon=True).start()
        self._settle()

    def _run(self, play):
        try:
            with suppress(Stop):
                play(PipedTable(self, self._typed()))
            self.ended = True
            self._idle.put(None)
        except Exception as error:
            self._idle.put(error)

    def _typed(self):
        while True:
            self._idle.put(None)
            if (line := self._lines.get()) is Stop:
                return
            yield line

    def _settle(self):
        if error := self._idle.get(timeout=20):
            raise error

    def report(self, event, /, **fields):
        self.events.append({"type": event, **fields})

    def say(self, *lines):
        for line in lines:
            self._mark = len(self.events)
            self._lines.put(line)
            self._settle()
        return self

    def tap(self, seat, text):
        return self.say(replace(Utterance.of_text(text), seat=seat))

    def press(self, *keys):
        return self.say(*map(Key, keys))

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def asked(self):
        return self.all("ask")[-1]["player"], self.all("ask")[-1]["question"]

    @property
    def options(self):
        return self.all("ask")[-1]["options"]

    @property
    def reply(self):
        return " ".join(e["text"] for e in self.events[self._mark :] if e["type"] == "say")

    @property
    def positions(self):
        return self.all("positions")[-1]["positions"]

    @property
    def verdicts(self):
        return [(event["player"], event["success"]) for event in self.all("verdict")]


def rigged(cards, rolls=(), task=None):
    """Rolls are 2 and cards are the months, once those given have run out."""

    def dealer(state):
        if state.phase is Phase.ROLL:
            return moves.Roll(face=rolls[state.turns] if state.turns < len(rolls) else 2)
        if state.phase is Phase.DRAW:
            return moves.Draw(
                card=CARDS[cards[state.draws] if state.draws < len(cards) else MONTHS]
            )
        if state.phase is Phase.REVEAL and (state.card.id == MONTHS or task):
            return moves.Reveal(task=MONTHS_TASK if state.card.id == MONTHS else task)
        return deal(state, BOX, 1)

    return dealer


def hosting(game, dealer, host=Host, name="ten-seconds", fittings=None):
    def play(table):
        talk = Conversation(table, Script(name), fittings)
        host(Venue(talk, Commands(talk, lambda: True), lambda game: None), game, dealer).run()

    return play


def seated(*names, cards=(), rolls=(), task=None, **board):
    return Typed(hosting(game_of(*names, **board), rigged(cards, rolls, task)))


def greeted(fittings=None, **wishes):
    """A table at the very start, with the real dice and deck."""
    wished = Wishes(**{"seed": 1, "game": "ten-seconds"} | wishes)
    return Typed(lambda table: Session(table, wished, fittings).run())


def resumed(room):
    return Typed(lambda table: Session(table, Wishes()).run(restore(Slot.latest(room))))
