"""A typed table that a test plays at, one line at a time."""

import json
import threading
from queue import SimpleQueue

from host.dialogue.commands.general import GeneralCommands
from host.dialogue.common_questions import ask_for_another
from host.dialogue.conversation import Conversation
from host.dialogue.events import PublicEvent
from host.dialogue.inputs import Closed, Key, PadCommand, PadText, Tap
from host.dialogue.scene import MenusShown, PadNotified, Prompted
from host.dialogue.table import Invitation, TableConfig
from host.engine.seats import COLOURS
from host.games import registry
from host.games.ten_seconds.host import Host
from host.session.definition import GameOptions
from host.session.game_host import GameContext
from host.session.saved_game import restore
from host.session.session import Session
from host.store.saves import SaveFile
from host.tables.typed import PipedTable
from tests.support.waiting import PATIENCE


class Typed:
    """Runs a conversation until it waits, then again after each line."""

    def __init__(self, play, table=PipedTable):
        self.events, self.ended = [], False
        """The public ones, as they would be written out."""
        self.reported, self.pads = [], {}
        """Every event as it came, and what each pad is asked now."""
        self._lines, self._idle, self._mark = SimpleQueue(), SimpleQueue(), 0
        threading.Thread(target=self._run, args=(play, table), daemon=True).start()
        self._settle()

    def _run(self, play, table):
        try:
            play(table(self, self._typed()))
            self.ended = True
            self._idle.put(None)
        except Exception as error:
            self._idle.put(error)

    def _typed(self):
        while True:
            self._idle.put(None)
            if (line := self._lines.get()) == Closed():
                return
            yield line

    def _settle(self):
        if error := self._idle.get(timeout=PATIENCE):
            raise error

    def report(self, event):
        self.reported.append(event)
        if isinstance(event, PublicEvent):
            self.events.append(json.loads(json.dumps(event.as_record())))
        elif isinstance(event, Prompted):
            self.pads = event.pads

    def say(self, *lines):
        for line in lines:
            self._mark = len(self.events)
            self._lines.put(line)
            self._settle()
        return self

    def tap(self, seat, text):
        """The button with that label. With no such button, it is sent as words from the pad."""
        prompt = self.pads.get(seat)
        id_, labels = (prompt.question_id, prompt.options) if prompt else (0, ())
        return self.say(
            Tap(seat, id_, labels.index(text)) if text in labels else PadText(seat, id_, text)
        )

    def menu(self, seat):
        """Its items, by id."""
        sections = self.shown(MenusShown)[-1].menus[seat].sections
        return {item.id: item for section in sections for item in section.items}

    def command(self, seat, item, text=""):
        """A tap on that item of the menu as it is now, to be given to `say`."""
        return PadCommand(seat, item, self.shown(MenusShown)[-1].menus[seat].revision, text)

    def choose(self, seat, item, text=""):
        return self.say(self.command(seat, item, text))

    def notices(self, seat):
        return [event.text for event in self.shown(PadNotified) if event.seat == seat]

    def shown(self, kind):
        return [event for event in self.reported if isinstance(event, kind)]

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


def with_pads(*colours, **more):
    """A table with a screen, at which those seats have pads, or else all."""
    invitation = Invitation("10.0.0.2", "12345")
    return TableConfig(invitation=invitation, pads=lambda: colours or COLOURS, **more)


def conversation(table, config=None, games=None):
    return Conversation(table, (games or registry.games()).phrasebook, config)


def session(table, options=None, config=None, games=None):
    games = games or registry.games()
    return Session(conversation(table, config, games), games, options or GameOptions())


def practice(table, options, config=None):
    registry.games()["ten-seconds"].run_practice(conversation(table, config), options)


def hosting(game, dealer, host=Host, name="ten-seconds", config=None):
    """One game, with no lobby and no save."""

    def play(table):
        talk = conversation(table, config)
        talk.out.script.use(registry.games()[name].prompts)
        made = host(
            GameContext(talk, GeneralCommands(talk, lambda: True), lambda: None), game, dealer
        )
        made.begin()
        while not talk.has_ended:
            if not game.state.winners:
                made.step()
            elif ask_for_another(talk, talk.out.script.line("again")) is not None:
                return

    return play


def greeted(config=None, games=None, **options):
    """A table at the very start, with the real dice and deck."""
    chosen = GameOptions(**{"seed": 1, "game": "ten-seconds"} | options)
    return Typed(lambda table: session(table, chosen, config, games).run())


def resumed(room, games=None, config=None):
    games = games or registry.games()
    return Typed(
        lambda table: session(table, None, config, games).run(restore(SaveFile.latest(room), games))
    )
