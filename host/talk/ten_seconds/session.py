"""One sitting of Ten Seconds: set up or resumed, hosted, and saved at every move."""

from functools import partial

from pydantic import TypeAdapter

from host.errors import BadInput
from host.games.ten_seconds.cards import Box
from host.games.ten_seconds.dealer import deal
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.moves import Move
from host.games.ten_seconds.state import Phase, Setup
from host.store.saves import Save, Slot
from host.talk.commands import Commands
from host.talk.conversation import Conversation
from host.talk.script import Script
from host.talk.table import Table
from host.talk.ten_seconds.host import Host
from host.talk.ten_seconds.setup import Wishes, set_up

NAME = "ten-seconds"
_LOG = TypeAdapter(list[Move])


def restore(slot: Slot) -> Game:
    save = slot.read()
    try:
        if save.game != NAME:
            raise ValueError(f"there is no game called {save.game}")
        return Game(Setup.model_validate(save.setup), _LOG.validate_python(save.log))
    except (ValueError, IndexError, BadInput) as error:
        raise slot.damaged(error) from error


class Session:
    def __init__(self, table: Table, box: Box, slot: Slot, wake: str | None = None) -> None:
        self._talk = Conversation(table, Script(NAME), wake)
        self._box, self._slot = box, slot
        self._common = Commands(self._talk, lambda: self.saved)
        self._warned = False
        self.saved = False

    def begin(self, wishes: Wishes) -> None:
        self._host(set_up(self._talk, self._common, self._box.board, wishes)).run()

    def resume(self, game: Game) -> None:
        self.saved = True
        self._host(game).run(resumed=True)

    def _host(self, game: Game) -> Host:
        dealer = partial(deal, box=self._box, seed=game.setup.seed)
        return Host(self._talk, self._common, dealer, game, self._keep)

    def _keep(self, game: Game) -> None:
        self.saved = False
        try:
            if game.state.phase is Phase.WON:
                self._slot.clear()
                return
            log = _LOG.dump_python(game.log, mode="json")
            self._slot.write(Save(game=NAME, setup=game.setup.model_dump(mode="json"), log=log))
            self.saved = True
        except OSError:
            if not self._warned:
                self._talk.say("cannot-save")
            self._warned = True
