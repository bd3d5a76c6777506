"""Host a game of Four Pictures."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import combinations

from host.base.record import Record
from host.dialogue.answers.recovery import numbered
from host.dialogue.dispatcher import Command
from host.dialogue.events import Verdict
from host.dialogue.pads.prompts import SidePrompt
from host.dialogue.question import Prompt, Question, options_of, player_options
from host.dialogue.scene import Status, Tile
from host.engine.chance import ORDINARY_DIE
from host.engine.pawns import Pawn
from host.engine.seats import Colour
from host.games.four_pictures import deck, faces
from host.games.four_pictures.answers.group import Argument, group_question
from host.games.four_pictures.answers.leanings import Leanings
from host.games.four_pictures.answers.picking import Picking
from host.games.four_pictures.answers.wagers import Wagers
from host.games.four_pictures.calls import CaptainsCalls
from host.games.four_pictures.enquiries import Enquiries
from host.games.four_pictures.narrator import Narrator
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.events import Event, What
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.state import Phase, Player, State
from host.games.four_pictures.rules.turn import ASKED, CARD_IN_PLAY
from host.language.interpreter import AnswerSet
from host.language.wording import listed
from host.session.game_host import GameContext, GameHost


class Host(GameHost[State, Event]):
    def __init__(
        self, context: GameContext, game: Game, deal: Callable[[State], Record | None]
    ) -> None:
        super().__init__(context, game, deal)
        self._narrator = Narrator(self.talk, self.standings)
        self._questions_out: set[int] = set()
        self._answers_out: set[int] = set()
        self._wagers = Wagers(self, game, self._narrator)
        self._picking = Picking(self, self._narrator, self._wagers)
        self._leanings = Leanings(self.talk)
        self._enquiries = Enquiries(self.out, game, self._narrator)
        self._calls = CaptainsCalls(self, self._answers_out)

    def ask_for_move(self) -> None:
        if self.state.phase is Phase.ROLL:
            self.ask_for_roll(ORDINARY_DIE)
            return
        if self.state.phase is Phase.WAGERS:
            self._calls.invite()
            self._wagers.ask(can_change=self.state.draws not in self._questions_out)
            return
        self._questions_out.add(self.state.draws)
        if self.state.phase is Phase.GROUP:
            self._take_group_answer()
        else:
            self._picking.ask(is_answer_out=self.state.draws in self._answers_out)

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.what is What.PICTURES:
                self._picking.new_card()
                self._leanings.new_card()
            elif event.what is What.REVEALED:
                self._answers_out.add(event.state.draws)
            self._narrator.tell(event)

    def in_turn(self) -> Player:
        return self.state.captain

    def tile(self, space: int) -> Tile:
        return Tile(kind := self.state.track.kind_at(space), faces.SYMBOLS[kind])

    def key(self) -> tuple[Tile, ...]:
        return faces.key(self.out.script)

    def status(self, colour: Colour) -> Status:
        return faces.status(self.out.script, self.state, self.state.player(colour))

    def secret(self, colour: Colour) -> str:
        return faces.secret(self.out.script, self.state, self.state.player(colour))

    def side_prompts(self) -> Mapping[Colour, SidePrompt]:
        return self._calls.on_the_pad()

    def highlights(self) -> Iterable[str]:
        return self._calls.best_caller(self._enquiries.reveals())

    def applies(self, command: str, colour: Colour) -> bool:
        state = self.state
        own = {
            "skip": state.phase in CARD_IN_PLAY,
            "pictures": state.phase in CARD_IN_PLAY,
            "change-wager": state.phase in ASKED
            and colour in state.turn.wagers
            and not state.turn.picks,
            "give-up": state.phase is Phase.GROUP and colour in state.turn.wagers,
        }
        own |= dict.fromkeys(self._calls.commands(), colour in self._calls.on_the_pad())
        return own.get(command, super().applies(command, colour))

    def retell_verdict(self) -> None:
        self._narrator.reveal_again(self._enquiries.reveals()[-1])

    def tell_next_roll(self, player: Pawn) -> None:
        state, script = self.state, self.out.script
        if (gap := state.finish - player.space) <= max(deck.bundled().board.die):
            self.out.say("roll-to-castle", player=player.name, gap=max(1, gap))
        else:
            kinds = (state.track.kind_at(player.space + n) for n in (1, 2, 3))
            names = [script.line(f"name-{kind}") for kind in kinds]
            self.out.say("spaces-ahead", player=player.name, kinds=listed(names))

    def recap(self) -> None:
        if self.state.phase in CARD_IN_PLAY and self.state.turn.card:
            self._narrator.pictures(self.state)

    def allows_tapped_undo(self) -> bool:
        game, draws = self.game, self.state.draws
        move = game.log[game.choices[-1]]
        if game.ends_in_verdict:
            state, name = self._enquiries.reveals()[-1].state, "undo-after-answer"
        elif isinstance(move, moves.Pick) and draws in self._answers_out:
            state, name = self.state, "undo-after-answer"
        elif isinstance(move, moves.Wager) and draws in self._questions_out:
            state, name = self.state, "undo-after-question"
        else:
            return True
        # The captain rules, unless they are in the Final Challenge too.
        tapper, staked = self.asker().colour, state.on_castle if state.turn.final else ()
        judge = min(
            (each for each in (state.captain, *state.players) if not each.rival),
            key=lambda each: (each in staked, each in staked and each.colour == tapper),
        )
        line = self.out.script.line(name, player=judge.person)
        return judge.colour == tapper or self.talk.confirm(
            line, self.talk.command.meaning, judge.person
        )

    def after_undo(self, move: Record, *, was_verdict: bool) -> None:
        while self.game.log and isinstance(self.game.log[-1], moves.Overrule):
            self.game.undo()
            self.save()
        if was_verdict:
            self._answers_out.add(self.state.draws)
            self._narrator.show_card(self.state)
        elif not isinstance(move, moves.Pick):
            self._narrator.forget_reading()
            if not isinstance(move, moves.Wager):
                self.recap()

    def overrule(self, *, success: bool) -> None:
        reveal = next((e for e in self.game.last_verdict() if e.what is What.REVEALED), None)
        if reveal is None:
            self.out.say("no-verdict")
            return
        state = reveal.state
        is_alone = state.phase is not Phase.GROUP
        ruled = (p for p in state.answerers if not (p.rival and is_alone))
        players = [p for p in ruled if (p.colour in reveal.players) != success]
        if not players:
            self.out.say("already")
            return
        colours = tuple(player.colour for player in players)
        if len(players) > 1 and is_alone:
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
            **self._calls.commands(),
            "coins": self._wagers.tell_coins,
            "pictures": self.recap,
            "skip": self._skip,
            "change-wager": self._change_wager,
            "give-up": self._give_up,
        }

    def _take_group_answer(self) -> None:
        out, state, script = self.out, self.state, self.out.script
        ask, needed = self._narrator.question_line(state), PICKS[state.turn.kind]
        self._narrator.show_question(state)
        line = in_full = self._narrator.options_line(state)
        if state.draws in self._answers_out:
            line = in_full = script.line("what-was-said")
        elif self._narrator.reads(state):
            if self.talk.table.by_ear:
                out.say("how-to-answer")
            if len(state.deciders) > 1:
                out.say("who-decides", player=state.deciders[0].person)
            if state.deciders != state.answerers:
                out.say("rivals-go-along")
            self.talk.windows.open_early()
            if not self._narrator.repeats_pictures(state):
                line = script.line("options-at-first", options=listed(state.choices, "or"))
            out.speak(ask)
        hint = script.line("group-hint", count=needed, options=listed(state.choices))
        prompt = Prompt(
            line,
            in_full,
            hint=hint,
            simpler=script.line(
                "by-number" if faces.is_numbered(state) else "by-letter",
                count=needed,
                numbered=numbered(script, state.choices, faces.marks(state)),
            ),
            recap=(ask,),
            likely_replies=(script.peek("right"),),
        )
        question, ask_with_pads = (
            group_question(self.talk, state, prompt),
            partial(self._leanings.ask, state),
        )
        if agreed := Argument(self.talk, question, needed, ask_with_pads).settle():
            events, pictures = (
                self.record(moves.Agree(pictures=agreed.pictures)),
                listed(agreed.pictures),
            )
            if agreed.confirmed_by:
                self.talk.channels.interrupt()
                out.say(
                    "confirmed", player=state.player(agreed.confirmed_by).name, pictures=pictures
                )
            elif not agreed.was_said_back and set(agreed.pictures) != set(state.answer):
                # So that the table can tell a wrong answer from a misheard one.
                out.say("taken", pictures=pictures)
            self.tell(events)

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
        is_out = self.state.draws in self._answers_out
        self._wagers.mend(details, self.talk.command, answer_is_out=is_out)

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
        captain = self.state.umpire.person
        if self.state.phase not in CARD_IN_PLAY:
            self.out.say("not-now")
        else:
            self.skip_if_agreed(self.out.script.line("skip", captain=captain), captain)
