"""Host a game of Ten Seconds."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import cast

from host.data import Record
from host.games.seats import Colour
from host.games.ten_seconds import moves
from host.games.ten_seconds.events import Event, What
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.rules import CARD_IN_PLAY
from host.games.ten_seconds.state import Phase, Player, State
from host.referee.tally import Tally
from host.referee.vocabulary import masked
from host.store import learnt
from host.talk.commands import yes_or_no
from host.talk.conversation import Changed, Command
from host.talk.hosting import Hosting, Venue
from host.talk.question import Question
from host.talk.ten_seconds.judging import Judging
from host.talk.ten_seconds.narrator import Narrator


class Host(Hosting[State, Event]):
    def __init__(self, venue: Venue, game: Game, deal: Callable[[State], Record | None]) -> None:
        self._narrator = Narrator(venue.talk)
        self._attempted: tuple[Tally, float] | None = None
        """An attempt that has been made and awaits its verdict."""
        self._reopened = False
        """Whether an undo took back the verdict, so that the referee gives the next."""
        self._just_passed = False
        self._learnt: list[str] = []
        super().__init__(venue, game, deal, self._narrator)

    def _tell(self, events: Iterable[Event]) -> None:
        self._narrator.tell(events)

    def _in_turn(self) -> Player:
        return self._state.holder

    def _record(self, move: Record) -> list[Event]:
        task, events = self._state.turn.task, super()._record(move)
        self._just_passed = isinstance(move, moves.Pass)
        if isinstance(move, moves.Judge) or self._state.turn.task != task:
            self._attempted, self._reopened = None, False
        return events

    def _ask_for_move(self) -> None:
        self._play(self._answer())

    def _answer(self) -> moves.Move:
        state, script, name = self._state, self._talk.script, self._state.holder.name
        match state.phase:
            case Phase.OFFER:
                line = script.line("offer-passed" if self._just_passed else "offer", player=name)
                replies = (
                    script.peek("accepted", player=name),
                    script.peek("passed", player=state.left_of(state.turn.holder).name),
                )
                question = Question(
                    "offer",
                    line,
                    ("offer",),
                    ("accept", "pass"),
                    replies=replies,
                    in_full=script.peek("offer", player=name),
                )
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

    def _recap(self) -> None:
        if self._state.phase in CARD_IN_PLAY:
            self._narrator.read_card(self._state)

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "whose-turn": lambda: self._narrator.whose_turn(self._state),
            "try-again": self._try_again,
            "skip": self._skip,
            "forget": self._forget,
        }

    def _undone(self, move: Record, *, verdict: bool) -> None:
        self._attempted, self._just_passed, self._reopened = None, False, verdict
        self._narrator.recall_card(self._state)
        if verdict:
            self._unlearn()
            self._talk.say("or-again")
        elif not isinstance(move, moves.Pass | moves.Accept | moves.Pick | moves.Bonus):
            self._recap()

    def _overrule(self, *, success: bool) -> None:
        since: list[Record] = []
        if not (self._attempted or self._reopened):
            verdict = self._game.last_verdict()
            if not verdict or (verdict[0].what is What.SUCCEEDED) == success:
                self._talk.say("already" if verdict else "no-verdict")
                return
            self._unlearn()
            since = self._game.reopen_verdict()
        self._talk.say("overruled-yes" if success else "overruled-no")
        self._play(moves.Judge(success=success))
        self._replay_seats(since)
        raise Changed

    def _try_again(self) -> None:
        if not (self._attempted or self._reopened):
            self._talk.say("not-now")
            return
        self._attempted, self._reopened = None, False
        self._recap()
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
