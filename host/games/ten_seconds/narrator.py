"""Tell the table what happened, and where the pawns stand."""

from collections.abc import Iterable

from host.audio.sounds import Sound
from host.dialogue.conversation import Conversation
from host.dialogue.events import CardRead, Verdict
from host.dialogue.output import Output
from host.dialogue.scene import CardFace, CardShown
from host.games.ten_seconds import deck
from host.games.ten_seconds.rules.cards import Challenge
from host.games.ten_seconds.rules.events import Event, What
from host.games.ten_seconds.rules.state import Player, State
from host.language.wording import listed
from host.session.highlights import title
from host.session.standings import Standings
from host.store import themes

VERDICT_STAYS = 1.5
"""Seconds for which a screen holds a verdict, or a card that is no challenge, once it is told."""

_PLAIN = {
    What.RESHUFFLED: "reshuffled",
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


def _move_line(event: Event, player: Player, *, overtakes: bool) -> str:
    """One who attempted it alone need not be named again."""
    state, is_alone = event.state, len(event.state.team) == 1
    if event.what is What.FAILED:
        has_moved = event.spaces and (player.space or is_alone)
        return "on-start" if not has_moved else "own-back" if is_alone else "back"
    if player.space >= state.finish:
        return "home"
    return "forward-to-lead" if overtakes else "own-forward" if is_alone else "forward"


def note_reading(out: Output, card: Challenge) -> None:
    deck.SEEN.note(card.id)
    out.emit(CardRead(card.id))


class Narrator:
    def __init__(self, talk: Conversation, standings: Standings) -> None:
        self._out, self._windows, self._standings = talk.out, talk.windows, standings
        self._linger = talk.linger
        self.card: tuple[str, ...] = ()
        """The lines in which the card was last read."""
        self._read: tuple[int, str] | None = None
        """The draw and the id of that card. One that only rivals have held is not read."""
        self._lines_said = 0

    @property
    def has_just_read(self) -> bool:
        return self._lines_said == self._out.lines_said

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            state = event.state
            match event.what:
                case What.ROLLED:
                    self._standings.rolled(state, state.holder, event.spaces)
                case What.SHIFTED if event.player:
                    self._standings.shifted(state, event.player)
                case What.PASSED:
                    self._passed(state)
                case What.WON:
                    self._standings.won(state)
                case _ if state.holder.rival:
                    self._rivals_turn(event)
                case What.CHALLENGE:
                    self.read_card(state)
                case What.SWAPPED:
                    self._out.say("swapped")
                    self.read_card(state)
                case What.MOVED_UP | What.MOVED_BACK | What.BONUS_KEPT | What.HELD_IN_SHOWDOWN:
                    self._special_card(event)
                case What.SUCCEEDED | What.FAILED:
                    self._judged(event)
                case what:
                    if what is What.SHOWDOWN:
                        self._standings.begin_turn(state.holder)
                    slots = self._standings.slots(state.holder)
                    self._out.say(_PLAIN[what], partner=state.team[-1].person, **slots)

    def _passed(self, state: State) -> None:
        passer, slots = state.left_of(state.turn.holder, -1), self._standings.slots(state.holder)
        if passer.rival and state.holder.rival:
            return
        self._windows.open_early()
        self._out.say("rival-passed" if passer.rival else "passed", rival=passer.name, **slots)
        # Whoever is passed a card that was cut short has not heard it yet.
        is_unheard = self._read != (state.draws, state.card.id) or set(self.card) & set(
            self._out.unsaid
        )
        if is_unheard and not state.holder.rival and state.can_play(state.card):
            self.read_card(state)

    def _rivals_turn(self, event: Event) -> None:
        """After the roll, only what moves a pawn is told, in one sentence."""
        state, line = event.state, self._out.script.line
        slots = self._standings.slots(state.holder)
        match event.what:
            case What.SHOWDOWN:
                self._standings.begin_turn(state.holder)
                return
            case What.SUCCEEDED | What.FAILED:
                self._out.emit(Verdict(state.holder.name, event.what is What.SUCCEEDED))
                told = self._rivals_attempt(event)
            case What.MOVED_UP | What.MOVED_BACK | What.HELD_IN_SHOWDOWN:
                told = line("rival-moved" if event.spaces else "rival-stays", **slots)
            case _:
                return
        self._out.play(Sound.STEP, bool(event.spaces))
        self._standings.show(state)
        self._out.speak(told)
        self._linger(VERDICT_STAYS)

    def _rivals_attempt(self, event: Event) -> str:
        state, line = event.state, self._out.script.line
        name = "rival-failed"
        if event.what is What.SUCCEEDED:
            name = (
                "rival-leads" if self._standings.is_new_leader(state, state.holder) else "rival-won"
            )
            name = "rival-home" if state.holder.space >= state.finish else name
        if name == "rival-leads":
            self._standings.lead_was_told(state)
        if state.turn.partner:
            name = "rivals-won" if event.what is What.SUCCEEDED else "rivals-failed"
        places = [line("final-place", **self._standings.slots(each)) for each in state.team]
        kind: str = "own" if state.card.deck else state.card.kind
        kind = "passed" if self._read == (state.draws, state.card.id) else kind
        card, slots = line(f"kind-{kind}"), self._standings.slots(state.holder)
        return line(name, card=card, parts=listed(places), **slots)

    def read_card(self, state: State) -> None:
        self.recall_card(state)
        self._windows.open_early()
        if self._read != (now := (state.draws, state.card.id)) and not state.has_box:
            note_reading(self._out, state.card)
        self._read = now
        for line in self.card:
            self._out.speak(line)
        self._lines_said = self._out.lines_said

    def recall_card(self, state: State) -> None:
        if state.turn.card is None:
            return
        script, card = self._out.script, state.card
        value = script.line("one-space" if card.value == 1 else "card-spaces", count=card.value)
        names = list(map(themes.name, card.themes))
        if state.has_box:
            worth = script.line("printed-worth", value=value) if state.turn.is_valued else ""
            is_plain = card.judging == "referee" and card.players == 1
            self.card = tuple(filter(None, (worth, "" if is_plain else card.text)))
            value = value if worth else script.line("printed-card")
        else:
            worth = value if card.value == 1 else script.line("spaces", count=card.value)
            self.card = (script.line("card", value=worth, text=card.text),)
        if len(names) > 1:
            self.card += (script.line("themes", themes=listed(names, "or")),)
        self._out.emit(CardShown(CardFace(value, card.text, tuple(names))))

    def whose_turn(self, state: State) -> None:
        drawer = state.player(state.turn.drawer)
        name = "turn" if drawer == state.holder else "turn-passed"
        self._out.say(name, player=title(drawer), holder=state.holder.person)

    def _special_card(self, event: Event) -> None:
        heading, name, name_if_no_move = _SPECIAL[event.what]
        script, slots = self._out.script, self._standings.slots(event.state.holder)
        line = script.line(name if event.spaces else name_if_no_move, **slots)
        self._out.emit(CardShown(CardFace(script.line(heading), line)))
        if event.spaces:
            self._standings.show(event.state)
        self._out.speak(line)
        if event.spaces:
            self._standings.tell_lead(event.state)
        self._linger(VERDICT_STAYS)

    def _judged(self, event: Event) -> None:
        state, success = event.state, event.what is What.SUCCEEDED
        self._out.emit(Verdict(state.holder.name, success))
        self._out.play(Sound.STEP, event.spaces)
        self._standings.show(state)
        leads = len(state.leaders) == 1 and state.leaders[0] in state.team
        overtakes = leads and self._standings.is_new_leader(state, state.leaders[0])
        for player in state.team:
            name = _move_line(event, player, overtakes=overtakes and state.leaders == (player,))
            self._out.say(name, **self._standings.slots(player))
        if state.leaders[0].space < state.track.finish:
            if overtakes and success:
                self._standings.lead_was_told(state)
                self._standings.cheer_comeback(state)
            else:
                self._standings.tell_lead(state, state.team)
            self._standings.cheer_streak(state.team)
        self._linger(VERDICT_STAYS)
        self._windows.verdict_given()
