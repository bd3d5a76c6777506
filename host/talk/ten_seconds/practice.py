"""Practice for one player: cards that the host can judge, and a personal best."""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from host.errors import BadInput
from host.games.chance import lot
from host.games.pawns import Opening
from host.games.ten_seconds import moves
from host.games.ten_seconds.cards import Box, Challenge
from host.games.ten_seconds.dealer import task_for
from host.games.ten_seconds.state import Phase, Player, State, Track, Turn
from host.store import boxes, learnt, people
from host.talk import kinds
from host.talk.commands import Commands, another, wait_until_ready
from host.talk.conversation import Changed, Conversation
from host.talk.roster import Lobby
from host.talk.script import Script
from host.talk.seating import Seating
from host.talk.table import Fittings, Table
from host.talk.ten_seconds.judging import Judging

CARDS = 10
_ANYONE = "Player"


class _Result(NamedTuple):
    card: Challenge
    won: bool | None
    """None for a card that was skipped."""
    learnt: tuple[tuple[str, str], ...] = ()


def _pile(box: Box, player: Player, seed: int) -> list[Challenge]:
    for cards in (box.cards, box.spares):
        alone = [
            c for c in cards if isinstance(c, Challenge) and c.players == 1 and c.suits(player)
        ]
        if fit := [card for card in alone if card.judging not in ("referee", "count", "silence")]:
            return sorted(fit, key=lambda card: lot(seed, "practice", card.id))
    raise BadInput("Every card that I can judge takes speech or hands. Play a game instead.")


class Practice:
    def __init__(self, table: Table, wishes: kinds.Wishes, fittings: Fittings) -> None:
        self._talk = talk = Conversation(table, Script("ten-seconds"), fittings)
        self._wishes, self._name = wishes, next(iter(wishes.players), _ANYONE)
        self._lobby = Lobby()
        self._lobby.join(self._name, people.needs(self._name))
        self._seed = secrets.randbits(32) if wishes.seed is None else wishes.seed
        opening = Opening(names=(), seed=self._seed, decks=wishes.decks, mixed=wishes.mixed)
        self._box = boxes.ten_seconds(opening)
        self._results: list[_Result] = []
        self._card: Challenge | None = None
        self._common = Commands(talk, lambda: False)
        self._referred: Turn | None = None
        """The attempt whose verdict was taken back, and is to be asked for again."""
        talk.seats = self._lobby.seats
        talk.commands = self._common.all() | {
            **Seating(talk, self._lobby).need_commands(),
            "help": lambda: talk.say("practice-help"),
            "rules": lambda: talk.say("practice", count=len(self._hand())),
            "counts": lambda: self._overrule(success=True),
            "does-not-count": lambda: self._overrule(success=False),
            "undo": self._undo,
            "skip": self._skip,
            **dict.fromkeys(("where-am-i", "where-is-everyone", "who-leads"), self._tell_score),
        }

    @property
    def _player(self) -> Player:
        return Player(self._name, "red", **self._lobby.pawn("red").needs.given)

    @property
    def _points(self) -> int:
        return sum(result.card.value for result in self._results if result.won)

    def _hand(self) -> list[Challenge]:
        """The cards to come depend on the player's needs, which may change."""
        played = [result.card for result in self._results]
        pile = _pile(self._box, self._player, self._seed)
        return [*played, *(card for card in pile if card not in played)][:CARDS]

    def run(self) -> None:
        talk = self._talk
        talk.scene(title=talk.script.line("title"))
        self._common.tell_fittings()
        while self._round():
            self._results, self._seed = [], self._seed + 1
        talk.say("goodbye")
        talk.finish_talking()

    def _round(self) -> bool:
        """Returns whether another is wanted. Until then, the last card can be overruled."""
        talk, best = self._talk, people.best(self._name)
        talk.say("practice", count=len(self._hand()))
        if self._counts and best:
            talk.say("best", player=self._name, points=best)
        while True:
            with suppress(Changed):
                if len(self._results) < len(hand := self._hand()):
                    self._play(hand[len(self._results)], len(hand))
                    continue
                self._conclude(best)
                return talk.ask(another(talk.script.line("practice-again"))).name == "yes"

    @property
    def _counts(self) -> bool:
        """A best counts only against the same test."""
        return not (self._wishes.decks or self._wishes.seconds)

    def _conclude(self, before: int) -> None:
        talk, name, points = self._talk, self._name, self._points
        self._card = None
        if self._counts:
            is_stored = people.set_best(name, max(points, before))
            talk.say("new-best" if points > before else "best", player=name, points=before)
            if points > before and not is_stored:
                talk.say("not-stored")
        talk.announce("score", player=name, points=points, best=people.best(name))

    def _play(self, card: Challenge, of: int) -> None:
        talk, self._card = self._talk, card
        talk.acuity.check()
        state = State(
            players=(self._player,),
            finish=1,
            track=Track(finish=1, showdown=0),
            seconds=self._wishes.seconds or 10,
            turn=Turn("red", "red", card=card),
            phase=Phase.ATTEMPT,
            draws=len(self._results),
        )
        talk.scene(card={"heading": f"{state.draws + 1} / {of}", "text": card.text})
        turn, self._referred = self._referred, None
        if turn is None:
            turn = replace(state.turn, task=task_for(state, self._box, self._seed))
            self._read(card)
        made: list[moves.Move] = []
        while not (made and isinstance(verdict := made[-1], moves.Judge)):
            if made and isinstance(made[-1], moves.Refer):
                turn = replace(turn, heard=made[-1].heard)
            talk.checkpoint = lambda: partial(self._refer_again, turn)  # noqa: B023
            (judging := Judging(talk, replace(state, turn=turn), made.append)).go_on()
        self._results.append(_Result(card, verdict.success, tuple(judging.learnt)))
        talk.announce("verdict", player=self._name, success=verdict.success)
        self._tell_score()

    def _read(self, card: Challenge) -> None:
        talk = self._talk
        recap = (talk.script.line("practice-card", text=card.text, points=card.value), card.prepare)
        talk.open_question()
        for line in recap:
            talk.speak(line)
        wait_until_ready(talk, talk.script.line("practice-ready"), self._name, recap=recap)

    def _take_back(self) -> Challenge:
        result = self._results.pop()
        for word, theme in result.learnt:
            learnt.forget(word, theme)
        return result.card

    def _refer_again(self, turn: Turn) -> None:
        self._take_back()
        self._referred = turn
        self._talk.say("undone")

    def _overrule(self, *, success: bool) -> None:
        if not self._results or self._results[-1].won is None:
            self._talk.say("was-skipped" if self._results else "no-verdict")
            return
        if self._results[-1].won != success:
            self._results.append(_Result(self._take_back(), success))
        self._tell_score()
        if self._card is None:
            raise Changed

    def _undo(self) -> None:
        """A verdict is turned round, and a skipped card comes back."""
        if not self._results:
            self._talk.say("nothing-to-undo")
        elif self._results[-1].won is None:
            self._take_back()
            self._talk.say("undone")
            raise Changed
        else:
            self._overrule(success=not self._results[-1].won)

    def _skip(self) -> None:
        """It scores nothing."""
        if self._card is None:
            self._talk.say("not-now")
            return
        self._results.append(_Result(self._card, None))
        raise Changed

    def _tell_score(self) -> None:
        self._talk.say("score", points=self._points)
