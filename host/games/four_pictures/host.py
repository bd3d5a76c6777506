"""Host a game of Four Pictures."""

from collections.abc import Callable, Iterable
from itertools import combinations

from host.base.record import Record
from host.dialogue.answers.recovery import numbered
from host.dialogue.common_questions import wait_until_ready
from host.dialogue.dispatcher import Command
from host.dialogue.events import Verdict
from host.dialogue.question import Prompt, Question, options_of, player_options
from host.dialogue.scene import TaskShown, Tile
from host.engine.race import Pawn
from host.engine.seats import Colour
from host.games.four_pictures import deck, roll_call
from host.games.four_pictures.enquiries import Enquiries
from host.games.four_pictures.group import Argument, group_question
from host.games.four_pictures.narrator import Narrator, spoken
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.events import Event, What
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.state import Phase, Player, State
from host.games.four_pictures.rules.turn import CARD_IN_PLAY
from host.games.four_pictures.wagers import Wagers
from host.language.interpreter import AnswerSet
from host.language.wording import listed
from host.session.game_host import GameContext, GameHost
from host.store import seen

_SYMBOLS = {"one": "①", "two": "②", "three": "③", "solo": "?", "spotlight": "☀"}


class Host(GameHost[State, Event]):
    def __init__(
        self, context: GameContext, game: Game, deal: Callable[[State], Record | None]
    ) -> None:
        super().__init__(context, game, deal)
        self._narrator = Narrator(self.talk, self.standings)
        self._read = self._shown = 0
        """The last draw whose question has been read, and whose fingers have been shown."""
        self._answers_out: set[int] = set()
        self._tapped: set[Colour] = set()
        """Who has picked on a pad, for this card."""
        self._wagers = Wagers(self, game, self._narrator)
        self._enquiries = Enquiries(self.out, game, self._narrator)

    def ask_for_move(self) -> None:
        if self.state.phase is Phase.WAGERS:
            self._wagers.ask()
        elif self.state.phase is Phase.GROUP:
            self._take_group_answer()
        else:
            self._take_picks()

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.what is What.PICTURES:
                seen.note(event.state.card.id)
                self._read = self._shown = 0
                self._tapped.clear()
            elif event.what is What.REVEALED:
                self._answers_out.add(event.state.draws)
            self._narrator.tell(event)

    def in_turn(self) -> Player:
        return self.state.captain

    def tile(self, space: int) -> Tile:
        return Tile(kind := self.state.track.kind_at(space), _SYMBOLS[kind])

    def tell_next_roll(self, player: Pawn) -> None:
        state, script = self.state, self.out.script
        if (gap := state.finish - player.space) <= max(deck.bundled().board.die):
            self.out.say("roll-to-castle", player=player.name, gap=max(1, gap))
        else:
            kinds = (state.track.kind_at(player.space + n) for n in (1, 2, 3))
            names = [script.line(f"name-{kind}") for kind in kinds]
            self.out.say("spaces-ahead", player=player.name, kinds=listed(names))

    def recap(self) -> None:
        if self.state.phase in CARD_IN_PLAY:
            self._narrator.pictures(self.state)

    def after_undo(self, move: Record, *, was_verdict: bool) -> None:
        while isinstance(self.game.log[-1], moves.Overrule):
            self.game.undo()
            self.save()
        if was_verdict:
            self._answers_out.add(self.state.draws)
            self._narrator.show_card(self.state)
        elif not isinstance(move, moves.Pick):
            self._read = 0
            if not isinstance(move, moves.Wager):
                self.recap()

    def overrule(self, *, success: bool) -> None:
        reveal = next((e for e in self.game.last_verdict() if e.what is What.REVEALED), None)
        if reveal is None:
            self.out.say("no-verdict")
            return
        state = reveal.state
        players = [p for p in state.answerers if (p.colour in reveal.players) != success]
        if not players:
            self.out.say("already")
            return
        colours = tuple(player.colour for player in players)
        if len(players) > 1 and state.phase is Phase.PICKS:
            colours = self._ask_whose(players)
        if colours:
            verdict, *since = self.game.reopen_verdict()
            self.game.play(moves.Overrule(players=colours, right=success))
            events = self.record(verdict)
            self.out.say("overruled-yes" if success else "overruled-no")
            for colour in colours:
                self.out.emit(Verdict(state.player(colour).name, success))
            self.standings.show(state)
            self.tell(event for event in events if event.what is not What.REVEALED)
            self.replay_seats(since)
            self.talk.withdraw()

    def results(self) -> list[tuple[Colour, bool]]:
        reveals = self._enquiries.reveals()
        return [
            (p.colour, p.colour in each.players) for each in reveals for p in each.state.answerers
        ]

    def own_commands(self) -> dict[str, Command]:
        return {
            **self._enquiries.commands(),
            "coins": self._wagers.tell_coins,
            "pictures": self.recap,
            "skip": self._skip,
            "change-wager": self._change_wager,
            "give-up": self._give_up,
        }

    def _take_group_answer(self) -> None:
        out, state, script = self.out, self.state, self.out.script
        ask, needed = self._narrator.question_line(state), PICKS[state.turn.kind]
        out.emit(TaskShown(ask))
        line = script.line("options", options=listed(state.choices, "or"))
        if state.draws in self._answers_out:
            line = script.line("what-was-said")
        elif self._read != state.draws:
            if self.talk.table.by_ear:
                out.say("how-to-answer")
            if len(state.answerers) > 1:
                out.say("who-decides", player=state.answerers[0].name)
            self.talk.windows.open_early()
            out.speak(ask)
            self._read = state.draws
        hint = script.line("group-hint", count=needed, options=listed(state.choices))
        prompt = Prompt(
            line,
            hint=hint,
            simpler=script.line(
                "by-number", count=needed, numbered=numbered(script, state.choices)
            ),
            recap=(ask,),
            likely_replies=(script.peek("taken", pictures=""),),
        )
        question = group_question(self.talk, state, prompt)
        if agreed := Argument(self.talk, question, needed).settle():
            events = self.record(moves.Agree(pictures=agreed.pictures))
            if not agreed.was_said_back:
                out.say("taken", pictures=listed(agreed.pictures))
            self.tell(events)

    def _take_picks(self) -> None:
        state, script, pads = self.state, self.out.script, self.talk.config.pads()
        ask, again = self._narrator.question_line(state), state.draws in self._answers_out
        options = (
            script.line("numbered", number=number, option=spoken(state, choice))
            for number, choice in enumerate(state.choices, 1)
        )
        recap = (ask, " ".join(options))
        # Those with pads pick first, before they have heard anyone else's answer.
        player, *later = sorted(state.awaited, key=lambda each: each.colour not in pads)
        self.out.emit(TaskShown(ask))
        if not again and self._read != state.draws:
            self._read = state.draws
            for line in recap:
                self.out.speak(line)
        on_pad, first = player.colour in pads, self._tapped.issuperset(state.turn.picks)
        needs_fingers = first and not (again or on_pad or self._shown == state.draws)
        if needs_fingers and not self._fix_answers(recap):
            return
        name = "what-was-chosen" if again else "on-pad" if on_pad else "pick" if first else "next"
        prompt = Prompt(
            script.line(name, player=player.name),
            in_full=script.peek("pick", player=player.name),
            recap=(self._narrator.pictures_line(state), *recap),
            likely_replies=tuple(script.peek("next", player=each.name) for each in later[:1]),
        )
        question = roll_call.pick_question(self.talk, state, player, prompt)
        if (answer := self.talk.ask(question)) is None:
            return
        for who, choice in roll_call.calls(answer, state, player):
            if self.state.verdicts > state.verdicts:
                break
            if who in state.awaited or who.colour in state.turn.picks:
                self._tapped.update([answer.owner] if answer.owner and not answer.is_spoken else [])
                self.play(moves.Pick(player=who.colour, choice=choice))
            else:
                self.out.say("not-in-it", player=who.name)

    def _fix_answers(self, recap: tuple[str, ...]) -> bool:
        """Nothing said aloud is secret, so fingers fix the answers. False if withdrawn."""
        script = self.out.script
        if not self.talk.table.by_ear:
            self.out.say("keys")
        elif len(self.state.awaited) > 1:
            prompt = Prompt(
                script.line("fingers"), recap=recap, likely_replies=(script.peek("show"),)
            )
            if not wait_until_ready(self.talk, prompt, None, secret=True):
                return False
            self.out.say("show")
        self._shown = self.state.draws
        return True

    def _ask_whose(self, players: list[Player]) -> tuple[Colour, ...]:
        book = self.talk.book
        options = (
            *player_options({player.colour: player.name for player in players}),
            *options_of(book, "everyone", "everyone"),
            *options_of(book, "which-player", "cancel"),
        )
        prompt, answers = (
            Prompt(self.out.script.line("whose")),
            AnswerSet(("which-player", "everyone")),
        )
        if (answer := self.talk.ask(Question("player", prompt, answers, options))) is None:
            return ()
        everyone = answer.name == "everyone"
        return tuple(each.colour for each in players if everyone or each.colour in answer.details)

    def _change_wager(self, *details: str) -> None:
        if self._wagers.mend(details, answer_is_out=self.state.draws in self._answers_out):
            self._read = 0
            self.talk.withdraw()

    def _give_up(self) -> None:
        """It is scored, and saved, as a wrong answer."""
        state = self.state
        if state.phase is not Phase.GROUP:
            self.out.say("have-a-guess" if state.phase is Phase.PICKS else "tell-give-up")
        elif self.talk.confirm(self.out.script.line("give-up"), self.talk.command.meaning):
            answers = combinations(state.choices, PICKS[state.turn.kind])
            self._narrator.note_giving_up()
            self.play(moves.Agree(pictures=next(each for each in answers if each != state.answer)))
            self.talk.withdraw()

    def _skip(self) -> None:
        captain = self.state.captain.name
        if self.state.phase not in CARD_IN_PLAY:
            self.out.say("not-now")
        else:
            self.skip_if_agreed(self.out.script.line("skip", captain=captain), captain)
