"""Host a game of Four Pictures."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from host.data import Record
from host.games.four_pictures import moves
from host.games.four_pictures.cards import PICKS
from host.games.four_pictures.events import Event, What
from host.games.four_pictures.game import Game
from host.games.four_pictures.rules import CARD_IN_PLAY
from host.games.four_pictures.state import Phase, Player, State
from host.games.seats import Colour
from host.spelling import listed
from host.store import decks, seen
from host.talk.commands import wait_until_ready
from host.talk.conversation import Changed, Command
from host.talk.four_pictures import picks
from host.talk.four_pictures.group import Argument, group_question
from host.talk.four_pictures.narrator import Narrator, spoken
from host.talk.grammar import Meaning
from host.talk.hosting import Hosting, Venue
from host.talk.question import Question


class Host(Hosting[State, Event]):
    def __init__(self, venue: Venue, game: Game, deal: Callable[[State], Record | None]) -> None:
        self._narrator = Narrator(venue.talk)
        self._read = self._shown = 0
        """The last draw whose question has been read, and whose fingers have been shown."""
        self._answers_out: set[int] = set()
        self._tapped: set[str] = set()
        """Who has picked on a pad, for this card."""
        super().__init__(venue, game, deal, self._narrator)

    def _tell(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.what is What.PICTURES:
                seen.note(event.state.card.id)
                self._read = self._shown = 0
                self._tapped.clear()
            elif event.what is What.REVEALED:
                self._answers_out.add(event.state.draws)
            self._narrator.tell([event])

    def _in_turn(self) -> Player:
        return self._state.captain

    def _marks(self) -> list[str]:
        track = self._state.track
        return ["", *map(track.kind_at, range(1, track.castle)), "castle"]

    def _next_roll(self, player: Player) -> None:
        state, script = self._state, self._talk.script
        if (gap := state.finish - player.space) <= max(decks.four_pictures().board.die):
            self._talk.say("roll-to-castle", player=player.name, gap=max(1, gap))
        else:
            kinds = [
                script.line(f"name-{state.track.kind_at(player.space + n)}") for n in (1, 2, 3)
            ]
            self._talk.say("spaces-ahead", player=player.name, kinds=listed(kinds))

    def _recap(self) -> None:
        if self._state.phase in CARD_IN_PLAY:
            self._narrator.pictures(self._state)

    def _ask_for_move(self) -> None:
        if self._state.phase is Phase.WAGERS:
            self._take_wagers()
        elif self._state.phase is Phase.GROUP:
            self._take_group_answer()
        else:
            self._take_picks()

    def _awaited(self) -> list[Player]:
        """Those with pads pick first, before they have heard anyone else's answer."""
        pads = self._talk.fittings.pads() if self._state.phase is Phase.PICKS else ()
        return sorted(self._state.awaited, key=lambda player: player.colour not in pads)

    def _call(self, question: Question, asked: Player) -> list[tuple[Player, str]]:
        """Others may answer in the same breath, or on their pads."""
        state = self._state
        awaited = state.awaited

        def settles(answer: Meaning) -> bool:
            """Whoever names a player may be about to name the next."""
            return answer.details[0] == "" or len(answer.details) >= 2 * len(awaited)

        recap = (self._narrator.pictures_line(state), *question.recap)
        given = self._talk.ask(
            replace(
                question,
                player=asked.name,
                digits=1,
                recap=recap,
                combine=picks.each_players,
                settles=settles,
                longest=8.0,
                is_move=True,
                secret=True,
            )
        ).details
        own = self._talk.answered.seat or asked.colour
        players = (state.player(colour or own) for colour in given[::2])
        return list(zip(players, given[1::2], strict=True))

    def _take_wagers(self) -> None:
        talk, state = self._talk, self._state
        player, waiting = state.awaited[0], len(state.awaited)
        first = waiting == sum(len(each.coins) > 1 for each in state.crew)
        line = talk.script.line("wager" if first else "next", player=player.name)
        coins = tuple(map(str, sorted(player.coins)))
        replies = tuple(talk.script.peek("wager-taken", player=player.name, coin=c) for c in coins)
        groups = ("wager", "coin", "roll-call")
        in_full = talk.script.peek("wager-again", player=player.name)
        buttons = {each.colour: tuple(map(str, sorted(each.coins))) for each in state.awaited}
        question = Question(
            "wager", line, groups, coins, replies=replies, in_full=in_full, buttons=buttons
        )
        for who, said in self._call(question, player):
            ends = {"highest": max(who.coins, default=0), "lowest": min(who.coins, default=0)}
            coin = int(said) if said.isdigit() else ends.get(said, 0)
            if who == state.captain:
                talk.say("captain-sits-out", captain=who.name)
            elif coin not in who.coins:
                talk.say(
                    "no-such-coin" if said == "no-such" else "coin-spent", coins=self._coins_of(who)
                )
            elif self._state.phase is Phase.WAGERS:
                self._play(moves.Wager(player=who.colour, coin=coin))
                self._narrator.hidden_wagers |= talk.answered.typed
                if not talk.answered.typed:
                    talk.say("wager-taken", player=who.name, coin=coin)

    def _take_group_answer(self) -> None:
        talk, state = self._talk, self._state
        ask, needed = self._narrator.question_line(state), PICKS[state.turn.kind]
        talk.scene(task=ask)
        line = talk.script.line("options", options=listed(state.choices, "or"))
        if state.draws in self._answers_out:
            line = talk.script.line("what-was-said")
        elif self._read != state.draws:
            if talk.table.by_ear:
                talk.say("how-to-answer")
            if len(state.answerers) > 1:
                talk.say("who-decides", player=state.answerers[0].name)
            talk.open_question()
            talk.speak(ask)
            self._read = state.draws
        hint = talk.script.line("group-hint", count=needed, options=listed(state.choices))
        question = group_question(state, line, hint, (ask,))
        argument = Argument(
            talk, replace(question, replies=(talk.script.peek("taken", pictures=""),)), needed
        )
        pictures = argument.settle()
        events = self._record(moves.Agree(pictures=pictures))
        if not argument.said_back:
            talk.say("taken", pictures=listed(pictures))
        self._tell(events)

    def _take_picks(self) -> None:
        talk, state = self._talk, self._state
        ask, again = self._narrator.question_line(state), state.draws in self._answers_out
        options = tuple(spoken(state, choice) for choice in state.choices)
        numbered = [
            talk.script.line("numbered", number=n, option=o) for n, o in enumerate(options, 1)
        ]
        recap, awaited, pads = (ask, " ".join(numbered)), self._awaited(), talk.fittings.pads()
        talk.scene(task=ask)
        if not again and self._read != state.draws:
            self._read = state.draws
            for line in recap:
                talk.speak(line)
        on_pad, first = awaited[0].colour in pads, self._tapped.issuperset(state.turn.picks)
        if first and not (again or on_pad or self._shown == state.draws):
            self._fix_answers(recap)
        name = "what-was-chosen" if again else "on-pad" if on_pad else "pick" if first else "next"
        groups = ("seat", "roll-call") if state.turn.about_players else ("roll-call",)
        question = Question(
            "final" if state.turn.final else state.turn.kind,
            talk.script.line(name, player=awaited[0].name),
            groups,
            options,
            recap=recap,
            in_full=talk.script.peek("pick", player=awaited[0].name),
            replies=tuple(talk.script.peek("next", player=each.name) for each in awaited[1:2]),
            buttons={each.colour: options for each in awaited},
            phrases=(picks.seat_phrases if state.turn.about_players else picks.picture_phrases)(
                state.choices
            ),
        )
        for who, choice in self._call(question, awaited[0]):
            if self._state.verdicts > state.verdicts:
                break
            if who in state.awaited or who.colour in state.turn.picks:
                self._tapped.update(filter(None, [talk.answered.seat]))
                self._play(moves.Pick(player=who.colour, choice=choice))
            else:
                talk.say("not-in-it", player=who.name)

    def _fix_answers(self, recap: tuple[str, ...]) -> None:
        """Nothing said aloud is secret, so answers are fixed on fingers before any is called."""
        talk, state = self._talk, self._state
        if not talk.table.by_ear:
            talk.say("keys")
        elif len(state.awaited) > 1:
            replies = (talk.script.peek("show"),)
            line = talk.script.line("fingers")
            wait_until_ready(talk, line, None, recap=recap, replies=replies, secret=True)
            talk.say("show")
        self._shown = state.draws

    def _coins_of(self, player: Player) -> str:
        coins = listed([str(coin) for coin in sorted(player.coins)])
        return self._talk.script.line(
            "coins" if coins else "no-coins", player=player.name, coins=coins
        )

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "coins": self._coins,
            "pictures": self._recap,
            "skip": self._skip,
        }

    def _coins(self, colour: str | None = None) -> None:
        """A coin that lies face down still counts as held, or this would give it away."""
        asked = self._talk.question
        if colour or (asked and asked.name == "wager"):
            self._talk.speak(self._coins_of(self._state.player(colour or self._addressed().colour)))
        else:
            self._talk.speak(" ".join(map(self._coins_of, self._state.players)))

    def _skip(self) -> None:
        captain = self._state.captain.name
        if self._state.phase not in CARD_IN_PLAY:
            self._talk.say("not-now")
        else:
            self._skip_if_agreed(self._talk.script.line("skip", captain=captain), captain)

    def _undone(self, move: Record, *, verdict: bool) -> None:
        while isinstance(self._game.log[-1], moves.Overrule):
            self._game.undo()
            self._keep(self._game)
        if verdict:
            self._answers_out.add(self._state.draws)
            self._narrator.show_card(self._state)
        elif not isinstance(move, moves.Pick):
            self._read = 0
            if not isinstance(move, moves.Wager):
                self._recap()

    def _overrule(self, *, success: bool) -> None:
        reveal = next((e for e in self._game.last_verdict() if e.what is What.REVEALED), None)
        if reveal is None:
            self._talk.say("no-verdict")
            return
        state = reveal.state
        players = [p for p in state.answerers if (p.colour in reveal.players) != success]
        if not players:
            self._talk.say("already")
            return
        colours = tuple(player.colour for player in players)
        if len(players) > 1 and state.phase is Phase.PICKS:
            colours = self._whose(players)
        if colours:
            verdict, *since = self._game.reopen_verdict()
            self._game.play(moves.Overrule(players=colours, right=success))
            events = self._record(verdict)
            self._talk.say("overruled-yes" if success else "overruled-no")
            for player in (state.player(colour) for colour in colours):
                self._talk.announce("verdict", player=player.name, success=success)
            self._narrator.show_positions(state)
            self._tell(event for event in events if event.what is not What.REVEALED)
            self._replay_seats(since)
            raise Changed

    def _whose(self, players: list[Player]) -> tuple[Colour, ...]:
        options = (*(player.name for player in players), "everyone", "never mind")
        question = Question(
            "player", self._talk.script.line("whose"), ("which-player", "everyone"), options
        )
        answer = self._talk.ask(question)
        everyone = answer.name == "everyone"
        return tuple(each.colour for each in players if everyone or each.colour in answer.details)
