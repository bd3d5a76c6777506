"""One sitting: games set up or resumed, hosted, and saved at every move."""

import logging
import secrets
from contextlib import suppress
from typing import Any, NamedTuple

from host.errors import BadInput
from host.games.log import Log
from host.games.pawns import Opening
from host.games.seats import COLOURS
from host.spelling import listed
from host.store import own_decks
from host.store.saves import NoSave, Slot
from host.talk import kinds
from host.talk.commands import Commands, yes_or_no
from host.talk.conversation import Changed, Conversation
from host.talk.hosting import Venue
from host.talk.script import Script
from host.talk.setup import Interview
from host.talk.table import Fittings, Table

_log = logging.getLogger(__name__)


class Kept(NamedTuple):
    name: str
    game: Log[Any, Any]
    slot: Slot
    whole: bool = True


class _GoOnWith(Exception):
    def __init__(self, kept: Kept) -> None:
        self.kept = kept


def restore(slot: Slot) -> Kept:
    try:
        save = slot.read()
        try:
            if save.game not in kinds.names():
                raise ValueError(f"there is no game called {save.game}")
            game = kinds.kind(save.game).restore(save)
        except (ValueError, LookupError, StopIteration, BadInput) as error:
            raise slot.damaged(error) from error
    except BadInput:
        slot.release()
        raise
    slot.holds(game.log)
    return Kept(save.game, game, slot, save.whole)


class Session:
    def __init__(
        self, table: Table, wishes: kinds.Wishes, fittings: Fittings | None = None
    ) -> None:
        self._talk, self._wishes = Conversation(table, Script(), fittings), wishes
        self._room = self._talk.fittings.room
        self._common = Commands(self._talk, lambda: self.saved)
        self._interview = Interview(self._talk, self._common, wishes)
        self._played = 0
        self._warned = self._offered = False
        self.saved = False

    def run(self, resumed: Kept | None = None) -> None:
        if resumed is None:
            self._interview.greet()
            self._give_a_tip()
        else:
            self._common.tell_fittings()
        kept, is_new = (resumed, False) if resumed else self._choose()
        while True:
            try:
                if not self._host(kept, resumed=not is_new):
                    break
            except _GoOnWith as saved:
                kept, is_new = saved.kept, False
            else:
                self._interview.another_game(kept.game.state.players)
                kept, is_new = self._choose()
        self._talk.say("goodbye")
        self._talk.finish_talking()

    def run_or_offer(self, *, agreed: bool) -> None:
        """With no screen to list them, the last unfinished game is offered first."""
        talk = self._talk
        talk.commands = self._common.all()
        while not agreed and (told := self._unfinished()):
            with suppress(Changed):
                question = yes_or_no(
                    "continue", talk.script.line("continue", **told), None, "continue"
                )
                if not (agreed := talk.ask(question).name == "yes"):
                    break
        self._offered = True
        self.run(self._saved_game() if agreed else None)

    def _unfinished(self) -> dict[str, str] | None:
        with suppress(BadInput):
            name, game, slot, _ = restore(Slot.latest(self._room))
            slot.release()
            if slot.is_recent and not game.state.winners:
                players = listed(list(game.state.positions))
                return {"game": self._talk.script.title(name), "players": players}
        return None

    def _give_a_tip(self) -> None:
        if self._offered or (self._wishes.players and self._wishes.seed is not None):
            return
        if told := self._unfinished():
            self._talk.say("unfinished", **told)
        elif not (self._wishes.players or (self._room / "saves").exists()):
            self._talk.say("new-here")

    def _saved_game(self, instead_of: Slot | None = None) -> Kept | None:
        try:
            return restore(Slot.latest(self._room, instead_of))
        except NoSave:
            self._talk.say("no-save")
        except BadInput as refusal:
            self._talk.speak(str(refusal))
        return None

    def _go_on_with_saved(self) -> None:
        if kept := self._saved_game():
            raise _GoOnWith(kept)

    def _go_back_from(self, begun: Kept) -> None:
        """A game in which no one has moved yet gives way to the saved one before it."""
        if not begun.game.choices and (kept := self._saved_game(begun.slot)):
            begun.slot.discard()
            raise _GoOnWith(kept)

    def _choose(self) -> tuple[Kept, bool]:
        """A game, and whether it is new."""
        try:
            self._interview.run(self._go_on_with_saved)
        except _GoOnWith as saved:
            return saved.kept, False
        finally:
            self._talk.setting_up = False
        return self._set_up(), True

    def _set_up(self) -> Kept:
        interview, talk, wishes = self._interview, self._talk, self._wishes
        kind, players = kinds.kind(interview.game), interview.lobby.players
        first = interview.answers.get(kind.questions[0])
        opening = Opening(
            names=tuple(player.name for player in players),
            seed=secrets.randbits(32) if wishes.seed is None else wishes.seed + self._played,
            first=next((seat for seat, colour in enumerate(COLOURS) if colour == first), 0),
            needs={player.colour: player.needs for player in players},
            decks=wishes.decks,
            mixed=wishes.mixed,
        )
        kept = Kept(interview.game, kind.new(opening, interview.answers, wishes), Slot(self._room))
        self._keep(kept)
        beginner = players[opening.first]
        if first and not self._played and not beginner.child:
            talk.say("hint", player=beginner.name)
        talk.say("begin", finish=kept.game.state.finish, player=beginner.name)
        return kept

    def _host(self, kept: Kept, *, resumed: bool) -> bool:
        self._talk.script.use(kept.name)
        self.saved, self._played = self.saved or resumed, self._played + 1
        commands = {"saved-game": lambda: self._go_back_from(kept)}
        venue = Venue(self._talk, self._common, lambda _: self._keep(kept), commands)
        if not kept.whole:
            _log.warning("the save was damaged")
            self._talk.say("save-was-damaged")
        self._tell_of_missing_cards(kept)
        try:
            return kinds.kind(kept.name).host(venue, kept.game).run(resumed=resumed)
        finally:
            # Only now, because a win can still be undone.
            if kept.game.state.winners:
                self.saved = False
                kept.slot.clear()
            kept.slot.release()

    def _tell_of_missing_cards(self, kept: Kept) -> None:
        talk, setup = self._talk, kept.game.setup
        found = own_decks.still_there(setup.decks)
        for name in (name for name in setup.decks if name not in found):
            talk.say("deck-lost", deck=name)
        if setup.decks and not any(map(kinds.kind(kept.name).has_cards, found.values())):
            talk.say("our-cards", game=talk.script.title(kept.name))

    def _keep(self, kept: Kept) -> None:
        try:
            kept.slot.write(kept.name, kept.game.setup, kept.game.log)
            self.saved = not kept.game.state.winners
        except OSError as error:
            if not self._warned:
                _log.warning("cannot save the game: %s", error)
                self._talk.say("cannot-save")
            self.saved, self._warned = False, True
