"""Host a game of Ten Seconds: find what the rules wait for, and get it from chance or the table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import cast

from host.errors import BadInput
from host.games.seats import Colour
from host.games.ten_seconds import moves
from host.games.ten_seconds.events import Event
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.rules import CARD_IN_PLAY
from host.games.ten_seconds.state import Phase, State
from host.referee.tally import Tally
from host.referee.vocabulary import masked
from host.store import learnt
from host.talk.commands import Commands, yes_or_no
from host.talk.conversation import Changed, Command, Conversation
from host.talk.names import Seats
from host.talk.question import Question
from host.talk.seating import Seating
from host.talk.ten_seconds.judging import Judging
from host.talk.ten_seconds.narrator import Narrator

_LINGER = 8.0
"""Seconds after the win in which the table can still overrule it."""


class Host:
    def __init__(
        self,
        talk: Conversation,
        common: Commands,
        deal: Callable[[State], moves.Move | None],
        game: Game,
        keep: Callable[[Game], None],
    ) -> None:
        self._talk, self._deal, self._game, self._keep = talk, deal, game, keep
        self._narrator = Narrator(talk)
        self._untold: list[Event] = []
        self._attempted: tuple[Tally, float] | None = None
        """An attempt that has been made and awaits its verdict."""
        self._reopened = False
        """Whether an undo took back the verdict, so that the referee gives the next."""
        self._just_passed = False
        self._learnt: list[str] = []
        talk.seats = self.seats
        talk.commands = common.all() | Seating(talk, self).commands() | self._commands()

    @property
    def _state(self) -> State:
        return self._game.state

    def run(self, *, resumed: bool = False) -> None:
        self._narrator.show_positions(self._state)
        if resumed:
            self._talk.say("welcome-back", game=self._talk.script.line("title"))
            self._narrator.where_is_everyone(self._state)
            self._read_card_again()
        while True:
            with suppress(Changed):
                if self._state.phase is Phase.WON:
                    line = self._talk.script.line("finished")
                    self._talk.ask(
                        Question("finished", line, ("finished",), ("goodbye",), patience=_LINGER)
                    )
                    return
                self._play(self._deal(self._state) or self._ask_for_move())

    def _play(self, move: moves.Move) -> None:
        if isinstance(move, moves.Judge):
            self._talk.announce("verdict", player=self._state.holder.name, success=move.success)
        self._narrator.tell(self._record(move))

    def _record(self, move: moves.Move) -> list[Event]:
        turn = self._state.turn
        events = self._game.play(move)
        self._keep(self._game)
        self._just_passed = isinstance(move, moves.Pass)
        if isinstance(move, moves.Judge) or self._state.turn.task != turn.task:
            self._attempted, self._reopened = None, False
        return events

    def _ask_for_move(self) -> moves.Move:
        state, script, name = self._state, self._talk.script, self._state.holder.name
        match state.phase:
            case Phase.OFFER:
                line = script.line("offer-passed" if self._just_passed else "offer", player=name)
                replies = (
                    script.peek("accepted", player=name),
                    script.peek("passed", player=state.left_of(state.turn.holder).name),
                )
                question = Question("offer", line, ("offer",), ("accept", "pass"), replies=replies)
                return moves.Accept() if self._ask(question) == "accept" else moves.Pass()
            case Phase.PARTNER:
                return self._ask_for_partner()
            case Phase.BONUS:
                question = yes_or_no("bonus", script.line("bonus", player=name), name, "bonus")
                replies = (script.peek("bonus-played"), script.peek("bonus-saved"))
                return moves.Bonus(played=self._ask(replace(question, replies=replies)) == "yes")
            case Phase.PREPARE:
                self._wait_until_ready()
                return moves.Ready()
            case _:
                return moves.Judge(success=self._judge())

    def _ask(self, question: Question) -> str:
        recap = (*self._narrator.card, *question.recap)
        answer = self._talk.ask(
            replace(
                question,
                player=self._state.holder.name,
                recap=recap,
                is_move=question.name != "ready",
            )
        )
        return answer.details[0] if answer.details else answer.name

    def _ask_for_partner(self) -> moves.Pick:
        state, script = self._state, self._talk.script
        options = tuple(player.name for player in state.others)
        replies = tuple(
            script.peek("partnered", player=state.holder.name, partner=p) for p in options
        )
        line = script.line("partner", player=state.holder.name)
        question = Question("partner", line, ("partner",), options, replies=replies)
        self._talk.close_question()
        while (colour := self._ask(question)) == state.holder.colour:
            self._talk.say("not-yourself")
        return moves.Pick(partner=cast(Colour, colour))

    def _wait_until_ready(self) -> None:
        talk, prepare = self._talk, self._state.card.prepare
        talk.open_question()
        talk.speak(prepare)
        line = talk.script.line("ready", player=self._state.holder.name)
        replies = (talk.script.peek("countdown"), talk.script.peek("count-along"))
        question = Question(
            "ready", line, ("ready",), ("ready",), recap=(prepare,), replies=replies
        )
        while self._ask(question) != "ready":
            question = replace(question, line=talk.script.line("no-hurry"), remind=False)

    def _judge(self) -> bool:
        judging = Judging(self._talk, self._state)
        if self._reopened:
            return judging.ask_referee()
        self._attempted = self._attempted or judging.attempt()
        success = judging.verdict(*self._attempted)
        self._learnt = judging.learnt
        return success

    def _unlearn(self) -> None:
        """What a verdict taught goes when the verdict does."""
        while self._learnt:
            learnt.forget(self._learnt.pop())

    def _forget(self, word: str) -> None:
        self._talk.say("forgotten" if learnt.forget(word) else "never-learnt", word=masked(word))

    def _read_card_again(self) -> None:
        if self._state.phase in CARD_IN_PLAY:
            self._narrator.read_card(self._state)

    def _commands(self) -> dict[str, Command]:
        tell = self._narrator
        return {
            "where-am-i": self._where_am_i,
            "where-is": lambda colour: tell.where_is(self._state, self._state.player(colour)),
            "where-is-everyone": lambda: tell.where_is_everyone(self._state),
            "who-leads": lambda: tell.who_leads(self._state),
            "whose-turn": lambda: tell.whose_turn(self._state),
            "rules": lambda: self._talk.say("rules", finish=self._state.track.finish),
            "undo": self._undo,
            "counts": lambda: self._overrule(success=True),
            "does-not-count": lambda: self._overrule(success=False),
            "try-again": self._try_again,
            "skip": self._skip,
            "forget": self._forget,
        }

    def _where_am_i(self) -> None:
        """The host cannot tell who asked: the player it is talking to first, then the rest."""
        state, asked = self._state, self._talk.question and self._talk.question.player
        player = next((each for each in state.players if each.name == asked), state.holder)
        self._narrator.where_is(state, player)
        self._narrator.where_is_everyone(state, but=player)

    def _undo(self) -> None:
        undone = self._game.undo()
        if undone is None:
            self._talk.say("nothing-to-undo")
            return
        self._keep(self._game)
        self._attempted, self._just_passed = None, False
        self._reopened = isinstance(undone, moves.Judge)
        self._talk.say("undone")
        self._narrator.show_positions(self._state)
        if isinstance(undone, moves.Judge | moves.Join | moves.Leave):
            self._narrator.where_is_everyone(self._state)
        if self._reopened:
            self._unlearn()
            self._talk.say("or-again")
        elif not isinstance(undone, moves.Pass | moves.Accept | moves.Pick | moves.Bonus):
            self._read_card_again()
        self._narrator.recall_card(self._state)
        raise Changed

    def _overrule(self, *, success: bool) -> None:
        verdict = self._game.last_verdict
        if self._attempted or self._reopened:
            self._talk.say("overruled-yes" if success else "overruled-no")
            self._play(moves.Judge(success=success))
            raise Changed
        if verdict is None or verdict.success == success:
            self._talk.say("already" if verdict else "no-verdict")
            return
        self._unlearn()
        changes_of_seat = self._game.reopen_verdict()
        self._talk.say("overruled-yes" if success else "overruled-no")
        self._play(moves.Judge(success=success))
        for change in changes_of_seat:
            # It may have been made too late, now that the game is won.
            with suppress(BadInput):
                self._play(change)
        raise Changed

    def _try_again(self) -> None:
        if not (self._attempted or self._reopened):
            self._talk.say("not-now")
            return
        self._attempted, self._reopened = None, False
        self._read_card_again()
        raise Changed

    def _skip(self) -> None:
        state = self._state
        if state.phase not in CARD_IN_PLAY or self._attempted or self._reopened:
            self._talk.say("not-now")
            return
        referee = (state.referee or state.team[-1]).name
        line = self._talk.script.line("skip", referee=referee, player=state.holder.name)
        if self._talk.ask(yes_or_no("referee", line, referee)).name == "yes":
            self._play(moves.Skip())
            raise Changed
        self._talk.say("not-skipped")

    def seats(self) -> Seats:
        return {player.colour: player.name for player in self._state.players}

    def join(self, name: str) -> None:
        self._untold = self._record(moves.Join(name=name))

    def leave(self, colour: Colour) -> None:
        self._untold = self._record(moves.Leave(player=colour))

    def adjust(self, colour: Colour, **changes: str | int | bool) -> None:
        self._untold = self._record(moves.Adjust.model_validate({"player": colour, **changes}))

    def tell_changes(self) -> None:
        self._narrator.show_positions(self._state)
        self._narrator.tell(self._untold)
        self._untold = []
