"""Host a game of Ten Seconds."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from host.data import Record
from host.games.ten_seconds import moves
from host.games.ten_seconds.cards import Heard
from host.games.ten_seconds.events import Event, What
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.rules import CARD_IN_PLAY
from host.games.ten_seconds.state import Phase, Player, State
from host.referee.vocabulary import masked
from host.spelling import listed
from host.store import decks, learnt
from host.talk.commands import wait_until_ready, yes_or_no
from host.talk.conversation import Changed, Command
from host.talk.hosting import Hosting, Venue
from host.talk.question import Question
from host.talk.ten_seconds.judging import Judging
from host.talk.ten_seconds.narrator import Narrator


class Host(Hosting[State, Event]):
    def __init__(self, venue: Venue, game: Game, deal: Callable[[State], Record | None]) -> None:
        self._narrator = Narrator(venue.talk)
        self._just_passed = False
        self._learnt: dict[int, list[tuple[str, str]]] = {}
        """By the number of the verdict that taught them."""
        super().__init__(venue, game, deal, self._narrator)

    def _tell(self, events: Iterable[Event]) -> None:
        self._narrator.tell(events)

    def _in_turn(self) -> Player:
        return self._state.holder

    def _record(self, move: Record) -> list[Event]:
        self._just_passed = isinstance(move, moves.Pass)
        return super()._record(move)

    def _marks(self) -> list[str]:
        track = self._state.track
        return [
            "showdown" if track.is_showdown(space) else track.colour_at(space) or ""
            for space in range(track.finish + 1)
        ]

    def _next_roll(self, player: Player) -> None:
        track, faces = self._state.track, sorted(set(decks.ten_seconds().board.die))
        own = [face for face in faces if track.colour_at(player.space + face) == player.colour]
        name = "roll-to-colour" if own else "no-roll-to-colour"
        self._talk.say(
            "no-roll" if track.is_showdown(player.space) else name,
            player=player.name,
            colour=player.colour,
            faces=listed(list(map(str, own)), "or"),
        )

    def _ask_for_move(self) -> None:
        if self._state.phase is not Phase.ATTEMPT:
            self._play(self._answer())
            return
        events: list[Event] = []
        judging = Judging(self._talk, self._state, lambda move: events.extend(self._record(move)))
        judging.go_on()
        if judging.learnt:
            self._learnt[self._state.verdicts] = judging.learnt
        self._tell(events)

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
            case _:
                self._prepare()
                return moves.Ready()

    def _ask(self, question: Question) -> str:
        recap = (*self._narrator.card, *question.recap)
        answer = self._talk.ask(
            replace(question, player=self._state.holder.name, recap=recap, is_move=True)
        )
        return answer.details[0] if answer.details else answer.name

    def _ask_for_partner(self) -> moves.Pick:
        state, script = self._state, self._talk.script
        options = tuple(player.name for player in state.partners)
        replies = tuple(
            script.peek("partnered", player=state.holder.name, partner=p) for p in options
        )
        line = script.line("partner", player=state.holder.name)
        question = Question("partner", line, ("partner",), options, replies=replies)
        self._talk.close_question()
        while (colour := self._ask(question)) not in [each.colour for each in state.partners]:
            self._talk.say("not-yourself")
        return moves.Pick(partner=colour)

    def _prepare(self) -> None:
        talk, prepare, name = self._talk, self._state.card.prepare, self._state.holder.name
        talk.open_question()
        talk.speak(prepare)
        line, recap = talk.script.line("ready", player=name), (*self._narrator.card, prepare)
        replies = (talk.script.peek("countdown"), talk.script.peek("count-along"))
        wait_until_ready(talk, line, name, recap=recap, replies=replies)

    def _unlearn(self) -> None:
        """What a verdict taught goes when the verdict does."""
        for word, theme in self._learnt.pop(self._state.verdicts + 1, []):
            learnt.forget(word, theme)

    def _forget(self, word: str) -> None:
        if learnt.knows(word):
            name = "forgotten" if learnt.forget(word) else "cannot-forget"
        else:
            name = "never-learnt"
        self._talk.say(name, word=masked(word))

    def _bonuses(self, *_: str) -> None:
        holders = [player.name for player in self._state.players if player.bonuses]
        self._talk.say("bonus-holders" if holders else "no-bonus-holders", players=listed(holders))

    def _recap(self) -> None:
        if self._state.phase in CARD_IN_PLAY:
            self._narrator.read_card(self._state)

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "whose-turn": lambda: self._narrator.whose_turn(self._state),
            "try-again": self._try_again,
            "skip": self._skip,
            "forget": self._forget,
            "bonuses": self._bonuses,
        }

    def _undone(self, move: Record, *, verdict: bool) -> None:
        self._just_passed = False
        self._narrator.recall_card(self._state)
        if verdict:
            self._record(moves.Refer(heard=Heard()))
            self._unlearn()
            self._talk.say("or-again")
        elif not isinstance(move, moves.Pass | moves.Accept | moves.Pick | moves.Bonus):
            self._recap()

    def _overrule(self, *, success: bool) -> None:
        since: list[Record] = []
        if self._state.turn.heard is None or self._state.winners:
            verdict = self._game.last_verdict()
            if not verdict or (verdict[0].what is What.SUCCEEDED) == success:
                self._talk.say("already" if verdict else "no-verdict")
                return
            since = self._game.reopen_verdict()
            self._unlearn()
        events = self._record(moves.Judge(success=success))
        self._talk.say("overruled-yes" if success else "overruled-no")
        self._tell(events)
        self._replay_seats(since)
        raise Changed

    def _try_again(self) -> None:
        if self._state.turn.heard is None or self._state.winners:
            self._talk.say("not-now")
            return
        self._record(moves.Retake())
        self._recap()
        raise Changed

    def _skip(self) -> None:
        state = self._state
        if state.phase not in CARD_IN_PLAY or state.turn.heard:
            self._talk.say("not-now")
            return
        referee = (state.referee or state.left_of(state.turn.holder, -1)).name
        line = self._talk.script.line("skip", referee=referee, player=state.holder.name)
        self._skip_if_agreed(line, referee)
