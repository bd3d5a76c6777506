"""Answer the players' questions about the card in play, and about the attempts so far."""

from collections.abc import Mapping

from host.dialogue.dispatcher import Command
from host.dialogue.output import Output
from host.games.ten_seconds.review import Attempted, Review
from host.games.ten_seconds.rules.cards import Challenge
from host.games.ten_seconds.rules.events import What
from host.games.ten_seconds.rules.game import Game
from host.games.ten_seconds.rules.state import Phase, State
from host.games.ten_seconds.rules.turn import CARD_IN_PLAY
from host.language.wording import listed
from host.referee.tally import Tally
from host.store import themes


class Enquiries:
    def __init__(self, out: Output, game: Game, tallies: Mapping[int, Tally]) -> None:
        """`tallies` has what was heard of each attempt, by the number of its draw."""
        self._out, self._game, self._tallies = out, game, tallies

    def commands(self) -> dict[str, Command]:
        return {
            **Review(self._out, self.attempts, self._open_card).commands(),
            "bonuses": self._bonuses,
            "time-allowed": self._time,
            "stakes": self._stakes,
            "must-i": self._must,
            "which-theme": self._theme,
        }

    def attempts(self) -> list[Attempted]:
        verdicts = (events[0] for events in self._game.verdicts())
        found = [self._attempt(each.state, each.what is What.SUCCEEDED) for each in verdicts]
        if self._game.state.turn.heard and not self._game.state.winners:
            found.append(self._attempt(self._game.state, None))
        return found

    def _attempt(self, state: State, success: bool | None) -> Attempted:
        assert state.turn.task is not None
        tally = self._tallies.get(state.draws)
        return Attempted(state.team, state.card, state.turn.task, tally, success)

    def _open_card(self) -> Challenge | None:
        state = self._game.state
        return state.card if state.phase in CARD_IN_PLAY and not state.turn.heard else None

    def _bonuses(self, *_: str) -> None:
        holders = [player.name for player in self._game.state.players if player.bonuses]
        self._out.say("bonus-holders" if holders else "no-bonus-holders", players=listed(holders))

    def _time(self, colour: str | None = None) -> None:
        state = self._game.state
        player = state.player(colour) if colour else state.holder
        seconds = state.time_allowed if player in state.team else player.seconds or state.seconds
        self._out.say("own-time", player=player.person, seconds=seconds)

    def _stakes(self) -> None:
        state = self._game.state
        if state.phase not in CARD_IN_PLAY or not state.turn.is_valued:
            self._out.say("tell-stakes")
            return
        self._out.say("stakes", player=state.holder.person, value=state.card.value)
        if state.turn.bonus or state.phase is Phase.BONUS:
            self._out.say("tell-explain-bonus")

    def _must(self) -> None:
        state = self._game.state
        name = {Phase.OFFER: "may-pass", Phase.BONUS: "may-keep"}.get(state.phase, "must-try")
        left = state.left_of(state.turn.holder).name
        name = name if self._open_card() else "tell-must-i"
        self._out.say(name, player=state.holder.person, next=left)

    def _theme(self) -> None:
        state = self._game.state
        card, task = state.turn.card, state.turn.task
        if task and task.theme:
            self._out.say("only-theme", theme=themes.name(task.theme))
        elif task and task.tell and state.turn.heard:
            self._out.speak(task.tell)
        elif card and len(card.themes) == 1:
            self._out.say("only-theme", theme=themes.name(card.themes[0]))
        elif card and not (card.themes or card.pool or card.tell):
            self._out.say("nothing-to-add", text=card.text)
        else:
            self._out.say("tell-which-theme")
