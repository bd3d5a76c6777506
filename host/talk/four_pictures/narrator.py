"""Tell the table what happened. Only `_revealed` and what follows it may touch a secret."""

from collections import defaultdict
from collections.abc import Iterable

from host.games.four_pictures.events import Event, What
from host.games.four_pictures.state import State
from host.sound import Sound
from host.spelling import listed
from host.talk.board import Board
from host.talk.conversation import Conversation

_PLAIN = {
    What.RESHUFFLED: "reshuffled",
    What.COINS_RETURNED: "coins-returned",
    What.SKIPPED: "skipped",
}


def spoken(state: State, choice: str) -> str:
    return state.player(choice).name if state.turn.about_players else choice


class Narrator(Board):
    def __init__(self, talk: Conversation) -> None:
        super().__init__(talk)
        self.hidden_wagers = False
        """Whether any wager of this turn was typed, and so is still to be told."""

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            state = event.state
            players = [state.player(colour) for colour in event.players]
            names = listed([player.name for player in players])
            match event.what:
                case What.ROLLED:
                    self._rolled(state, state.captain, event.spaces)
                case What.FINAL:
                    self._talk.say("final", players=names)
                case What.PICTURES:
                    self.hidden_wagers = False
                    if not state.turn.final:
                        self._talk.say(f"kind-{state.turn.kind}", captain=state.captain.name)
                    self.pictures(state)
                case What.LAST_COIN:
                    for player in players:
                        self._talk.say("last-coin", player=player.name, coin=min(player.coins))
                case What.REVEALED:
                    self._revealed(event)
                case What.REWARDED:
                    self._rewarded(event)
                case What.SENT_BACK:
                    self.show_positions(state)
                    self._talk.say("sent-back", players=names, **self._of(players[0]))
                    self._talk.verdict_given()
                case What.WON:
                    self.show_positions(state)
                    self.won(state)
                case what:
                    self._talk.say(_PLAIN[what])

    def pictures_line(self, state: State) -> str:
        return self._talk.script.line("pictures", pictures=listed(list(state.card.pictures)))

    def pictures(self, state: State) -> None:
        self._talk.announce("pictures", pictures=state.card.pictures)
        self.show_card(state)
        self._talk.speak(self.pictures_line(state))

    def show_card(self, state: State) -> None:
        kind = "final" if state.turn.final else state.turn.kind
        heading = self._talk.script.line(f"name-{kind}")
        # A list, because JSON readers may reorder names that are numbers.
        shown, alone = list(state.card.pictures.items()), state.turn.kind in ("solo", "spotlight")
        self._talk.scene(card={"heading": heading, "pictures": shown, "numbered": alone})

    def question_line(self, state: State) -> str:
        card, turn = state.card, state.turn
        if turn.kind != "spotlight":
            return card.fact(turn.kind).ask
        question = card.spotlight_player if turn.about_players else card.spotlight
        return question.replace("{captain}", state.captain.name)

    def _revealed(self, event: Event) -> None:
        talk, state, turn = self._talk, event.state, event.state.turn
        if turn.wagers and (self.hidden_wagers or not talk.table.by_ear):
            wagers = [
                talk.script.line("wager-of", player=p.name, coin=turn.wagers[p.colour])
                for p in state.answerers
            ]
            talk.say("sentence", parts=listed(wagers))
        answer = listed([spoken(state, choice) for choice in state.answer])
        together = turn.kind not in ("solo", "spotlight")
        if not together:
            self._who_chose_what(state)
        talk.scene(answer=[spoken(state, choice) for choice in state.answer])
        talk.play(Sound.CHIME, bool(event.players))
        if turn.kind == "spotlight":
            talk.say("captain-chose", captain=state.captain.name, answer=answer)
        else:
            talk.say(
                "right" if together and event.players else "wrong" if together else "it-is",
                answer=answer,
            )
            talk.say("why", why=state.card.fact(turn.kind).why)
        for player in state.answerers:
            talk.announce("verdict", player=player.name, success=player.colour in event.players)

    def _who_chose_what(self, state: State) -> None:
        choosers = defaultdict(list)
        for player in state.answerers:
            choosers[state.turn.picks[player.colour][0]].append(player.name)
        for choice, names in choosers.items():
            self._talk.say("chose-picture", players=listed(names), choice=spoken(state, choice))

    def _rewarded(self, event: Event) -> None:
        talk, state = self._talk, event.state
        movers = [state.player(colour) for colour in event.players]
        if movers:
            talk.play(Sound.STEP, 2)
            self.show_positions(state)
            steps = [
                talk.script.line("also-to" if at else "moves-to", **self._of(player))
                for at, player in enumerate(p for p in movers if p.space < state.finish)
            ]
            if steps:
                talk.say("sentence", parts=listed(steps))
            if home := [player.name for player in movers if player.space >= state.finish]:
                talk.say("to-castle" if len(home) == 1 else "all-to-castle", players=listed(home))
        else:
            talk.say("no-one-moves")
        if movers and not state.on_castle:
            self.who_leads(state)
        talk.verdict_given()
