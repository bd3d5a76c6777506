"""Practice for one player: cards that the host can judge, and a personal best."""

import secrets
from contextlib import suppress
from dataclasses import replace

from host.games.chance import lot
from host.games.pawns import Opening
from host.games.ten_seconds import moves
from host.games.ten_seconds.cards import Box, Challenge
from host.games.ten_seconds.dealer import task_for
from host.games.ten_seconds.state import Phase, Player, State, Track, Turn
from host.store import boxes, people
from host.talk import kinds
from host.talk.commands import Commands, wait_until_ready
from host.talk.conversation import Changed, Conversation
from host.talk.script import Script
from host.talk.table import Fittings, Table
from host.talk.ten_seconds.judging import Judging

CARDS = 10
_ANYONE = "Player"


def _hand(box: Box, player: Player, seed: int) -> list[Challenge]:
    for cards in (box.cards, box.spares):
        alone = [
            c for c in cards if isinstance(c, Challenge) and c.players == 1 and c.suits(player)
        ]
        if fit := [card for card in alone if card.judging not in ("referee", "count", "silence")]:
            return sorted(fit, key=lambda card: lot(seed, "practice", card.id))[:CARDS]
    return []


class Practice:
    def __init__(self, table: Table, wishes: kinds.Wishes, fittings: Fittings) -> None:
        self._talk = talk = Conversation(table, Script("ten-seconds"), fittings)
        self._wishes = wishes
        name = next(iter(wishes.players), _ANYONE)
        self._player = Player(name, "red", **people.needs(name).given)
        self._seed = secrets.randbits(32) if wishes.seed is None else wishes.seed
        opening = Opening(names=(name,), seed=self._seed, decks=wishes.decks, mixed=wishes.mixed)
        self._box = boxes.ten_seconds(opening)
        self._won: list[int] = []
        """The points for each card so far."""
        self._hand = _hand(self._box, self._player, self._seed)
        talk.seats = lambda: {"red": name}
        talk.commands = Commands(talk, lambda: False).all() | {
            "rules": lambda: talk.say("practice", count=len(self._hand)),
            "counts": lambda: self._overrule(success=True),
            "does-not-count": lambda: self._overrule(success=False),
            **dict.fromkeys(("where-am-i", "where-is-everyone", "who-leads"), self._tell_score),
        }

    def run(self) -> None:
        talk, name = self._talk, self._player.name
        # A best counts only against the same test.
        counts = not (self._wishes.decks or self._wishes.seconds)
        talk.scene(title=talk.script.line("title"))
        talk.say("practice", count=len(self._hand))
        if counts and (best := people.best(name)):
            talk.say("best", player=name, points=best)
        while len(self._won) < len(self._hand):
            self._play(self._hand[len(self._won)])
            self._tell_score()
        points, best = sum(self._won), people.best(name)
        if counts:
            people.score(name, points)
            talk.say("new-best" if points > best else "best", player=name, points=max(points, best))
        talk.announce("score", player=name, points=points, best=people.best(name))
        talk.say("goodbye")
        talk.finish_talking()

    def _play(self, card: Challenge) -> None:
        talk, name = self._talk, self._player.name
        state = State(
            players=(self._player,),
            finish=1,
            track=Track(finish=1, showdown=0),
            seconds=self._wishes.seconds or 10,
            turn=Turn("red", "red", card=card),
            phase=Phase.ATTEMPT,
            draws=len(self._won),
        )
        state = replace(
            state, turn=replace(state.turn, task=task_for(state, self._box, self._seed))
        )
        recap = (talk.script.line("practice-card", text=card.text, points=card.value), card.prepare)
        talk.scene(card={"heading": f"{len(self._won) + 1} / {len(self._hand)}", "text": card.text})
        talk.open_question()
        for line in recap:
            talk.speak(line)
        wait_until_ready(talk, talk.script.line("practice-ready"), name, recap=recap)
        made: list[moves.Move] = []
        while not (made and isinstance(verdict := made[-1], moves.Judge)):
            if made and isinstance(made[-1], moves.Refer):
                state = replace(state, turn=replace(state.turn, heard=made[-1].heard))
            with suppress(Changed):
                Judging(talk, state, made.append).go_on()
        self._won.append(card.value * verdict.success)
        talk.announce("verdict", player=name, success=verdict.success)

    def _overrule(self, *, success: bool) -> None:
        if self._won:
            self._won[-1] = self._hand[len(self._won) - 1].value * success
        self._tell_score()

    def _tell_score(self) -> None:
        self._talk.say("score", points=sum(self._won))
