"""Say where the pawns stand, in any game."""

from typing import Any

from host.games.pawns import Pawn, Race
from host.games.seats import Colour
from host.sound import Sound
from host.spelling import listed
from host.talk.conversation import Conversation


class Board:
    def __init__(self, talk: Conversation) -> None:
        self._talk = talk
        self._leaders: list[Colour] = []
        """As last told."""

    def show_positions(self, state: Race[Any]) -> None:
        colours = {player.name: player.colour for player in state.players}
        self._talk.announce(
            "positions", positions=state.positions, colours=colours, finish=state.finish
        )

    def where_is(self, state: Race[Any], player: Pawn) -> None:
        self._talk.say("to-go", left=max(0, state.finish - player.space), **self._of(player))

    def places(self, state: Race[Any], but: Pawn | None = None) -> str:
        ranked = sorted((p for p in state.players if p != but), key=lambda player: -player.space)
        return listed([self._talk.script.line("position", **self._of(each)) for each in ranked])

    def where_is_everyone(self, state: Race[Any], but: Pawn | None = None) -> None:
        self._talk.say("sentence", parts=self.places(state, but))

    def who_is_ahead(self, state: Race[Any], player: Pawn) -> None:
        space = min((p.space for p in state.players if p.space > player.space), default=0)
        if not space:
            self._talk.say("no-one-ahead", player=player.name)
            return
        ahead = listed([each.name for each in state.players if each.space == space])
        self._talk.say("ahead", player=player.name, players=ahead, gap=space - player.space)

    def who_leads(self, state: Race[Any]) -> None:
        leaders = state.leaders
        name = {1: "leads", len(state.players): "all-level"}.get(len(leaders), "share-lead")
        self._talk.say(name, players=listed([p.name for p in leaders]), **self._of(leaders[0]))
        self._leaders = [player.colour for player in leaders]

    def _of(self, player: Pawn) -> dict[str, object]:
        space = player.space or self._talk.script.line("start")
        return {"player": player.name, "colour": player.colour, "space": space}

    def _begin_turn(self, player: Pawn) -> None:
        self._talk.acuity.check()
        self._talk.call(player.name, anew=True)
        self._talk.scene(turn=player.name, card=None)

    def _rolled(self, state: Race[Any], player: Pawn, face: int) -> None:
        overtakes = state.leaders == (player,) and self._leaders not in ([], [player.colour])
        if overtakes:
            self._leaders = [player.colour]
        self._begin_turn(player)
        self._talk.play(Sound.DIE)
        self.show_positions(state)
        name = "rolled-into-lead" if overtakes else "rolled"
        self._talk.say(
            "rolled-home" if player.space >= state.finish else name, spaces=face, **self._of(player)
        )

    def won(self, state: Race[Any]) -> None:
        winners = [state.player(colour).name for colour in state.winners]
        self._talk.play(Sound.FANFARE)
        self._talk.say("won" if len(winners) == 1 else "several-won", players=listed(winners))
        self._talk.announce("end", winners=winners)
