"""One sitting: games set up or resumed, hosted, and saved at every move."""

import secrets
from typing import Any, NamedTuple

from host.errors import BadInput
from host.games.log import Log
from host.games.pawns import Needs, Opening
from host.games.seats import COLOURS
from host.store.saves import Save, Slot
from host.talk import kinds
from host.talk.commands import Commands
from host.talk.conversation import Conversation
from host.talk.hosting import Venue
from host.talk.script import Script
from host.talk.seating import Lobby
from host.talk.setup import Interview
from host.talk.table import Table


class Kept(NamedTuple):
    name: str
    game: Log[Any, Any]
    slot: Slot


def restore(slot: Slot) -> Kept:
    save = slot.read()
    try:
        if save.game not in kinds.names():
            raise ValueError(f"there is no game called {save.game}")
        return Kept(save.game, kinds.kind(save.game).restore(save), slot)
    except (ValueError, IndexError, BadInput) as error:
        raise slot.damaged(error) from error


class Session:
    def __init__(self, table: Table, wishes: kinds.Wishes, wake: str | None = None) -> None:
        self._talk, self._wishes = Conversation(table, Script(), wake), wishes
        self._common = Commands(self._talk, lambda: self.saved)
        self._interview = Interview(self._talk, self._common, wishes)
        self._played = 0
        self._warned = False
        self.saved = False

    def run(self, resumed: Kept | None = None) -> None:
        if resumed is None:
            self._interview.greet()
        kept = resumed or self._set_up()
        while self._host(kept, resumed=kept is resumed):
            self._interview.another_game(Lobby(kept.game.state.players))
            kept = self._set_up()
        self._talk.say("goodbye")
        self._talk.finish_talking()

    def _set_up(self) -> Kept:
        interview, talk = self._interview, self._talk
        interview.run()
        kind, players = kinds.kind(interview.game), interview.lobby.players
        first = interview.answers.get(kind.questions[0])
        opening = Opening(
            names=tuple(interview.lobby.seats().values()),
            seed=secrets.randbits(32)
            if self._wishes.seed is None
            else self._wishes.seed + self._played,
            first=next((seat for seat, colour in enumerate(COLOURS) if colour == first), 0),
            needs={
                colour: Needs.model_validate(
                    {need: player[need] for need in player.keys() - {"name"}}
                )
                for colour, player in zip(COLOURS, players, strict=False)
            },
        )
        game, beginner = kind.new(opening, interview.answers, self._wishes), players[opening.first]
        if first and not self._played and "child" not in beginner:
            talk.say("hint", player=beginner["name"])
        talk.say("begin", finish=game.state.finish, player=beginner["name"])
        return Kept(interview.game, game, Slot())

    def _host(self, kept: Kept, *, resumed: bool) -> bool:
        self._talk.script.use(kept.name)
        self.saved, self._played = resumed, self._played + 1
        venue = Venue(self._talk, self._common, lambda _: self._keep(kept))
        return kinds.kind(kept.name).host(venue, kept.game).run(resumed=resumed)

    def _keep(self, kept: Kept) -> None:
        name, game, slot = kept
        self.saved = False
        try:
            if game.state.winners:
                slot.clear()
                return
            log = [move.model_dump(mode="json") for move in game.log]
            slot.write(Save(game=name, setup=game.setup.model_dump(mode="json"), log=log))
            self.saved = True
        except OSError:
            if not self._warned:
                self._talk.say("cannot-save")
            self._warned = True
