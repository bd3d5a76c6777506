"""Tell the table what happened, and where the pawns stand."""

from collections.abc import Iterable

from host.audio.sounds import Sound
from host.dialogue.conversation import Conversation
from host.dialogue.events import Verdict
from host.dialogue.scene import CardFace, CardShown
from host.games.ten_seconds.rules.events import Event, What
from host.games.ten_seconds.rules.state import State
from host.language.wording import listed
from host.session.standings import Standings
from host.store import themes

VERDICT_STAYS = 1.5
"""Seconds for which a screen holds a verdict, or a card that is no challenge, once it is told."""

_PLAIN = {
    What.RESHUFFLED: "reshuffled",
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
_SPECIAL = {
    What.MOVED_UP: ("card-move-up", "moved-up", "none-ahead"),
    What.MOVED_BACK: ("card-move-back", "moved-back", "none-behind"),
    What.HELD_IN_SHOWDOWN: ("card-move-up", "", "held-in-showdown"),
    What.BONUS_KEPT: ("card-bonus", "", "bonus-kept"),
}
"""The heading of each card that is no challenge, and its line if the pawn moves, and if not."""


class Narrator:
    def __init__(self, talk: Conversation, standings: Standings) -> None:
        self._out, self._windows, self._standings = talk.out, talk.windows, standings
        self._linger = talk.linger
        self.card: tuple[str, ...] = ()
        """The lines in which the card was last read."""

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            state = event.state
            match event.what:
                case What.ROLLED:
                    self._standings.rolled(state, state.holder, event.spaces)
                case What.CHALLENGE:
                    self.read_card(state)
                case What.SWAPPED:
                    self._out.say("swapped")
                    self.read_card(state)
                case What.MOVED_UP | What.MOVED_BACK | What.BONUS_KEPT | What.HELD_IN_SHOWDOWN:
                    self._special_card(event)
                case What.SUCCEEDED | What.FAILED:
                    self._judged(event)
                case What.WON:
                    self._standings.won(state)
                case what:
                    if what is What.SHOWDOWN:
                        self._standings.begin_turn(state.holder)
                    if what is What.PASSED:
                        self._windows.open_early()
                    self._out.say(
                        _PLAIN[what],
                        partner=state.team[-1].name,
                        **self._standings.slots(state.holder),
                    )
                    # Whoever is passed a card that was cut short has not heard it yet.
                    cut = what is What.PASSED and set(self.card) & set(self._out.unsaid)
                    if cut and state.can_play(state.card):
                        self.read_card(state)

    def read_card(self, state: State) -> None:
        self.recall_card(state)
        self._windows.open_early()
        for line in self.card:
            self._out.speak(line)

    def recall_card(self, state: State) -> None:
        if state.turn.card is None:
            return
        script, card = self._out.script, state.card
        value = script.line("one-space" if card.value == 1 else "spaces", count=card.value)
        self.card = (script.line("card", value=value, text=card.text),)
        names = list(map(themes.name, card.themes))
        if len(names) > 1:
            self.card += (script.line("themes", themes=listed(names, "or")),)
        self._out.emit(CardShown(CardFace(value, card.text, tuple(names))))

    def whose_turn(self, state: State) -> None:
        drawer = state.player(state.turn.drawer)
        name = "turn" if drawer == state.holder else "turn-passed"
        self._out.say(name, player=drawer.name, holder=state.holder.name)

    def _special_card(self, event: Event) -> None:
        heading, name, name_if_no_move = _SPECIAL[event.what]
        script, slots = self._out.script, self._standings.slots(event.state.holder)
        line = script.line(name if event.spaces else name_if_no_move, **slots)
        self._out.emit(CardShown(CardFace(script.line(heading), line)))
        if event.spaces:
            self._standings.show(event.state)
        self._out.speak(line)
        if event.spaces:
            self._standings.who_leads(event.state)
        self._linger(VERDICT_STAYS)

    def _judged(self, event: Event) -> None:
        state, success = event.state, event.what is What.SUCCEEDED
        self._out.emit(Verdict(state.holder.name, success))
        self._out.play(Sound.STEP, event.spaces)
        self._standings.show(state)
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
            self._out.say(name, spaces=event.spaces, **self._standings.slots(player))
        if leads:
            self._standings.lead_was_told(state)
        elif state.leaders[0].space < state.track.finish:
            self._standings.who_leads(state)
        self._linger(VERDICT_STAYS)
        self._windows.verdict_given()
