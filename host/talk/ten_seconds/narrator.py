"""Tell the table what happened, and where the pawns stand."""

from collections.abc import Iterable

from host.games.ten_seconds.events import Event, What
from host.games.ten_seconds.state import State
from host.sound import Sound
from host.spelling import listed
from host.store import themes
from host.talk.board import Board
from host.talk.conversation import Conversation

_PLAIN = {
    What.RESHUFFLED: "reshuffled",
    What.BONUS_KEPT: "bonus-kept",
    What.HELD_IN_SHOWDOWN: "held-in-showdown",
    What.PASSED: "passed",
    What.ACCEPTED: "accepted",
    What.OWN_COLOUR: "own-colour",
    What.CAME_BACK: "came-back",
    What.PARTNERED: "partnered",
    What.BONUS_PLAYED: "bonus-played",
    What.BONUS_SAVED: "bonus-saved",
    What.SKIPPED: "skipped",
    What.SHOWDOWN: "showdown",
}


class Narrator(Board):
    def __init__(self, talk: Conversation) -> None:
        super().__init__(talk)
        self.card: tuple[str, ...] = ()
        """The lines in which the card was last read."""

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            state = event.state
            match event.what:
                case What.ROLLED:
                    self._rolled(state, state.holder, event.spaces)
                case What.CHALLENGE:
                    self.read_card(state)
                case What.SWAPPED:
                    self._talk.say("swapped")
                    self.read_card(state)
                case What.MOVED_UP | What.MOVED_BACK:
                    self._movement_card(event)
                case What.SUCCEEDED | What.FAILED:
                    self._judged(event)
                case What.WON:
                    self.won(state)
                case what:
                    if what is What.SHOWDOWN:
                        self._begin_turn(state.holder)
                    if what is What.PASSED:
                        self._talk.open_question()
                    self._talk.say(
                        _PLAIN[what], partner=state.team[-1].name, **self._of(state.holder)
                    )
                    # Whoever is passed a card that was cut short has not heard it yet.
                    cut = what is What.PASSED and set(self.card) & set(self._talk.unsaid)
                    if cut and state.can_play(state.card):
                        self.read_card(state)

    def read_card(self, state: State) -> None:
        self.recall_card(state)
        self._talk.open_question()
        for line in self.card:
            self._talk.speak(line)

    def recall_card(self, state: State) -> None:
        if state.turn.card is None:
            return
        script, card = self._talk.script, state.card
        value = script.line("one-space" if card.value == 1 else "spaces", count=card.value)
        self.card = (script.line("card", value=value, text=card.text),)
        names = list(map(themes.name, card.themes))
        if len(names) > 1:
            self.card += (script.line("themes", themes=listed(names, "or")),)
        self._talk.scene(card={"heading": value, "text": card.text, "items": names})

    def whose_turn(self, state: State) -> None:
        drawer = state.player(state.turn.drawer)
        name = "turn" if drawer == state.holder else "turn-passed"
        self._talk.say(name, player=drawer.name, holder=state.holder.name)

    def _movement_card(self, event: Event) -> None:
        up = event.what is What.MOVED_UP
        if not event.spaces:
            self._talk.say("none-ahead" if up else "none-behind", **self._of(event.state.holder))
            return
        self.show_positions(event.state)
        self._talk.say("moved-up" if up else "moved-back", **self._of(event.state.holder))
        self.who_leads(event.state)

    def _judged(self, event: Event) -> None:
        state, success = event.state, event.what is What.SUCCEEDED
        self._talk.announce("verdict", player=state.holder.name, success=success)
        self._talk.play(Sound.STEP, event.spaces)
        self.show_positions(state)
        leads = len(state.leaders) == 1 and state.leaders[0] in state.team
        for player in state.team:
            if not success:
                name = (
                    "back"
                    if event.spaces and (player.space or len(state.team) == 1)
                    else "on-start"
                )
                name = "back-in-lead" if state.leaders == (player,) else name
            elif player.space >= state.track.finish:
                name = "home"
            else:
                name = "forward-to-lead" if state.leaders == (player,) else "forward"
            self._talk.say(name, spaces=event.spaces, **self._of(player))
        if leads:
            self._leaders = [state.leaders[0].colour]
        elif state.leaders[0].space < state.track.finish:
            self.who_leads(state)
        self._talk.verdict_given()
