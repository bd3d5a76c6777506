"""Host a game of Ten Seconds."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from host.base.record import Record
from host.dialogue.common_questions import wait_until_ready
from host.dialogue.dispatcher import Command
from host.dialogue.intent import Intent, Source
from host.dialogue.question import Controls, Prompt, Question, options_of, player_options, yes_or_no
from host.dialogue.scene import Status, TaskShown, Tile
from host.engine.pawns import Pawn
from host.engine.seats import Colour
from host.games.ten_seconds import deck
from host.games.ten_seconds.enquiries import Enquiries
from host.games.ten_seconds.judging import Judging
from host.games.ten_seconds.narrator import Narrator
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import Heard, puzzle_id
from host.games.ten_seconds.rules.dealer import count_for
from host.games.ten_seconds.rules.events import Event, What
from host.games.ten_seconds.rules.game import Game, faces
from host.games.ten_seconds.rules.state import Phase, Player, State
from host.games.ten_seconds.rules.turn import CARD_IN_PLAY
from host.language.en.vocabulary import masked
from host.language.interpreter import AnswerSet
from host.language.wording import colour_name, listed
from host.referee.tally import Tally
from host.session.game_host import GameContext, GameHost
from host.store import learnt

_RULING_WITHIN = 10.0
"""Seconds for the referee to back a player's own "that counts"."""


def _team(state: State) -> tuple[str, ...]:
    return tuple(player.person for player in state.team)


def _whose_leave(state: State) -> Player:
    """Who must agree to a new card, or to another go."""
    rightwards = (state.left_of(state.turn.holder, -n) for n in range(1, len(state.players) + 1))
    return state.referee or next(pawn for pawn in rightwards if not pawn.rival)


def _role(state: State, colour: Colour) -> str:
    if state.winners:
        return ""
    if colour == state.turn.holder:
        return "role-with-bonus" if state.turn.bonus else "role-holder"
    if colour == state.turn.partner:
        return "role-partner"
    is_taken = state.phase in CARD_IN_PLAY and state.phase not in (Phase.OFFER, Phase.PARTNER)
    if is_taken and state.referee and state.referee.colour == colour:
        return "role-referee"
    return "role-passed" if colour in state.turn.passed else ""


class Host(GameHost[State, Event]):
    def __init__(
        self, context: GameContext, game: Game, deal: Callable[[State], Record | None]
    ) -> None:
        super().__init__(context, game, deal)
        self._narrator = Narrator(self.talk, self.standings)
        self._just_passed = False
        self._learnt: dict[int, list[tuple[str, str]]] = {}
        """By the number of the verdict that taught them."""
        self._tallies: dict[int, Tally] = {}
        self._enquiries = Enquiries(self.out, game, self._tallies)

    def ask_for_move(self) -> None:
        if self.state.phase is Phase.ATTEMPT:
            self._judge()
            return
        if self.state.phase is Phase.ROLL:
            self.ask_for_roll(faces(self.state))
            return
        questions = {
            Phase.OFFER: self._ask_offer,
            Phase.PARTNER: self._ask_partner,
            Phase.BONUS: self._ask_bonus,
            Phase.PREPARE: self._ask_ready,
        }
        if move := questions[self.state.phase]():
            self.play(move)

    def tell(self, events: Iterable[Event]) -> None:
        self._narrator.tell(events)

    def in_turn(self) -> Player:
        return self.state.holder

    def record(self, move: Record) -> list[Event]:
        self._just_passed = isinstance(move, moves.Pass)
        if self._just_passed:
            self.talk.early.forget()
        if isinstance(move, moves.Reveal) and self.state.card.pool:
            deck.SEEN.note(puzzle_id(move.task))
        return super().record(move)

    def tile(self, space: int) -> Tile:
        track = self.state.track
        return (
            Tile("showdown", "!")
            if track.is_showdown(space)
            else Tile(track.colour_at(space) or "")
        )

    def key(self) -> tuple[Tile, ...]:
        line = self.out.script.line
        return Tile("red", label=line("key-colour")), Tile("showdown", "!", line("key-showdown"))

    def status(self, colour: Colour) -> Status:
        state, line = self.state, self.out.script.line
        player, role = state.player(colour), _role(state, colour)
        count = len(player.bonuses)
        in_words = line("status-bonuses", count=count) if count else ""
        return Status(role and line(role), (line("bonus-token"),) * count, in_words, "bonus")

    def applies(self, command: str, colour: Colour) -> bool:
        if command == "skip":
            return self.state.phase in CARD_IN_PLAY and not self.state.turn.heard
        if command == "try-again" and self.state.turn.heard:
            return True
        return super().applies(command, colour)

    def retell_verdict(self) -> None:
        self._enquiries.commands()["last-verdict"]()

    def tell_next_roll(self, player: Pawn) -> None:
        track, is_own = self.state.track, self.state.rolls_own_die and not player.rival
        die = faces(self.state) if is_own else sorted(set(deck.bundled().board.die))
        own = [face for face in die if track.colour_at(player.space + face) == player.colour]
        name = "roll-to-colour" if own else "no-roll-to-colour"
        self.out.say(
            "no-roll" if track.is_showdown(player.space) else name,
            player=player.name,
            colour=colour_name(player.colour),
            faces=listed(list(map(str, own)), "or"),
        )
        ahead = range(player.space + 1, track.finish)
        if space := next((each for each in ahead if track.colour_at(each) == player.colour), None):
            self.out.say("next-own-space", colour=colour_name(player.colour), space=space)

    def recap(self) -> None:
        if self.state.phase in CARD_IN_PLAY and not self.state.holder.rival:
            self._narrator.read_card(self.state)

    def after_undo(self, move: Record, *, was_verdict: bool) -> None:
        self._just_passed = False
        self._narrator.recall_card(self.state)
        if self.state.phase is Phase.ATTEMPT and (was_verdict or isinstance(move, moves.Judge)):
            self.record(moves.Refer(heard=Heard()))
            self._unlearn()
            self.out.say("or-again")
        elif not isinstance(move, moves.Pass | moves.Accept | moves.Pick | moves.Bonus):
            self.recap()

    def overrule(self, *, success: bool) -> None:
        since: list[Record] = []
        if self.state.turn.heard is None or self.state.winners:
            verdict = self.game.last_verdict()
            if not verdict or (verdict[0].what is What.SUCCEEDED) == success:
                self.out.say("already" if verdict else "no-verdict")
                return
            if success and not self._is_backed(verdict[0].state):
                return
            since = self.game.reopen_verdict()
            self._unlearn()
        elif success and (referee := self._referee_over_speaker(self.state)):
            self.out.say("not-your-call", referee=referee)
            return
        events = self.record(moves.Judge(success=success))
        self.out.say("overruled-yes" if success else "overruled-no")
        self.tell(events)
        self.replay_seats(since)
        self.talk.withdraw()

    def _referee_over_speaker(self, judged: State) -> str | None:
        """The referee, if the command came from one whose attempt it was, and not from them."""
        referee = judged.referee.person if judged.referee else None
        sides = {player.colour for player in judged.team}
        is_own = self.talk.command.speaker in sides - {judged.judge.colour}
        is_tapped = self.talk.command.source is Source.PAD
        is_sure = referee and (is_tapped or self.talk.voices.knows(referee))
        return referee if is_own and is_sure else None

    def _is_backed(self, judged: State) -> bool:
        """Whether "that counts" stands. For a player's own attempt, the referee must agree."""
        if not (referee := self._referee_over_speaker(judged)):
            return True
        line = self.out.script.line("own-ruling", referee=referee, team=listed(_team(judged)))
        question = yes_or_no(self.talk.book, "referee", Prompt(line), referee, "referee")
        answer = self.talk.ask(replace(question, timing=self.talk.unless_tapped(_RULING_WITHIN)))
        if answer and answer.name != "yes":
            self.out.say("not-confirmed")
        return answer is not None and answer.name == "yes"

    def results(self) -> list[tuple[Colour, bool]]:
        judged = (each for each in self._enquiries.attempts() if each.success is not None)
        return [(player.colour, bool(each.success)) for each in judged for player in each.team]

    def own_commands(self) -> dict[str, Command]:
        return {
            "whose-turn": lambda: self._narrator.whose_turn(self.state),
            "try-again": self._try_again,
            "skip": self._skip,
            "forget": self._forget,
            **self._enquiries.commands(),
        }

    def _judge(self) -> None:
        standing = self.talk.withdrawal
        self.talk.catch_up()
        if self.talk.withdrawal is not standing:
            return
        events: list[Event] = []
        judging = Judging(
            self.talk, self.state, lambda move: events.extend(self.record(move)), self._tallies
        )
        judging.step()
        if judging.learnt:
            self._learnt[self.state.verdicts] = judging.learnt
        self.tell(events)

    def _ask_holder(self, question: Question) -> Intent | None:
        prompt = replace(question.prompt, recap=self._narrator.card)
        holder = self.state.holder.person
        return self.talk.ask(replace(question, prompt=prompt, player=holder, is_move=True))

    def _ask_offer(self) -> moves.Move | None:
        state, script, name = self.state, self.out.script, self.state.holder.person
        # A roll has just named the player, unless it named a team, or something came between.
        is_named = isinstance(self.game.log[-1], moves.Draw) and self._narrator.has_just_read
        line = "offer-to-drawer" if is_named and not state.holder.members else "offer"
        line, level = "offer-passed" if self._just_passed else line, state.level_for(state.holder)
        count = count_for(state.card, level) if state.holder.child else 0
        prompt = Prompt(
            script.line("offer-fewer" if count else line, player=name, count=count),
            in_full=script.peek("offer", player=name),
            likely_replies=(
                script.peek("accepted", person=name),
                script.peek("passed", person=state.left_of(state.turn.holder).person),
            ),
        )
        options = options_of(self.talk.book, "offer", "accept", "pass")
        controls = Controls(yes_no=("accept", "pass"))
        question = Question("offer", prompt, AnswerSet(("offer",)), options, controls=controls)
        if answer := self._ask_holder(question):
            return moves.Accept() if answer.name == "accept" else moves.Pass()
        return None

    def _ask_partner(self) -> moves.Move | None:
        script, name = self.out.script, self.state.holder.person
        partners = {player.colour: player.person for player in self.state.partners}
        replies = tuple(script.peek("partnered", person=name, partner=p) for p in partners.values())
        line, in_full = (script.line(each, player=name) for each in ("partner", "partner-again"))
        prompt = Prompt(line, in_full, likely_replies=replies)
        question = Question("partner", prompt, AnswerSet(("partner",)), player_options(partners))
        self.talk.windows.cancel()
        while answer := self._ask_holder(question):
            if (colour := answer.details[0]) in partners:
                return moves.Pick(partner=colour)
            self.out.say("not-a-rival" if self.state.player(colour).rival else "not-yourself")
        return None

    def _ask_bonus(self) -> moves.Move | None:
        script = self.out.script
        replies = (script.peek("bonus-played"), script.peek("bonus-saved"))
        name = self.state.holder.person
        line, in_full = (script.line(each, player=name) for each in ("bonus", "bonus-again"))
        prompt = Prompt(line, in_full, likely_replies=replies)
        answer = self._ask_holder(yes_or_no(self.talk.book, "bonus", prompt, None, "bonus"))
        return moves.Bonus(played=answer.name == "yes") if answer else None

    def _ask_ready(self) -> moves.Move | None:
        script, prepare, name = self.out.script, self.state.card.prepare, self.state.holder.person
        self.out.emit(TaskShown(prepare))
        self.talk.windows.open_early()
        self.out.speak(prepare)
        prompt = Prompt(
            script.line("ready", player=name),
            script.line("ready-again", player=name),
            recap=(*self._narrator.card, prepare),
            likely_replies=(script.peek("countdown"), script.peek("count-along")),
        )
        is_ready = wait_until_ready(self.talk, prompt, name, team=_team(self.state))
        return moves.Ready() if is_ready else None

    def _unlearn(self) -> None:
        """What a verdict taught goes when the verdict does."""
        for word, theme in self._learnt.pop(self.state.verdicts + 1, []):
            learnt.forget(word, theme)

    def _forget(self, word: str) -> None:
        if learnt.knows(word):
            name = "forgotten" if learnt.forget(word) else "cannot-forget"
        else:
            name = "never-learnt"
        self.out.say(name, word=masked(word))

    def _try_again(self) -> None:
        """A verdict that has been given is taken back only if its referee agrees."""
        line, since = self.out.script.line, list[Record]()
        given = self.talk.command
        if self.state.turn.heard and not self.state.winners:
            if given.is_inferred and not self.talk.confirm(line("run-again"), given.meaning):
                return
        elif self.state.phase is Phase.ATTEMPT and not self.game.ends_in_verdict:
            # It has broken the attempt off, and so that is taken again.
            return
        elif verdict := self.game.last_verdict():
            then = verdict[0].state
            if not self._may_go_again(then):
                return
            since = self.game.reopen_verdict()
            self._unlearn()
        else:
            self.out.say("no-verdict")
            return
        self.record(moves.Retake())
        self.standings.show(self.state)
        self.replay_seats(since)
        self.recap()
        self.talk.withdraw()

    def _may_go_again(self, then: State) -> bool:
        talk, line, given = self.talk, self.out.script.line, self.talk.command
        if len(self.state.people) == 1:
            return not given.is_inferred or talk.confirm(line("run-again"), given.meaning)
        referee = _whose_leave(then).person
        asked = referee if referee in self.state.names else None
        question = line("go-again", referee=referee, player=then.holder.person)
        return talk.confirm(question, given.meaning, asked, _team(then))

    def _skip(self) -> None:
        state = self.state
        if state.phase not in CARD_IN_PLAY or state.turn.heard or state.phase is Phase.WORTH:
            self.out.say("not-now")
            return
        referee = _whose_leave(state).person
        line = self.out.script.line("skip", referee=referee, player=state.holder.person)
        self.skip_if_agreed(line, referee, _team(state))
