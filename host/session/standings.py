"""Say where the pawns stand, in any game."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import Any

from host.audio.sounds import Sound
from host.dialogue.conversation import Conversation
from host.dialogue.events import GameWon, Positions
from host.dialogue.scene import DieRolled, Place, StandingsShown, TurnBegan
from host.engine.pawns import Pawn
from host.engine.race import Race
from host.engine.seats import Colour
from host.language.wording import colour_name, listed
from host.session import highlights
from host.session.highlights import States, title


def _places(state: Race[Any]) -> tuple[Place, ...]:
    """The winners come first, though others may stand on the finish too."""
    level = {p.colour: (p.colour not in state.winners, -p.space) for p in state.players}
    levels = sorted(set(level.values()))
    places = (
        Place(
            levels.index(level[p.colour]) + 1, p.name, p.colour, p.space, p.colour in state.winners
        )
        for p in state.players
    )
    return tuple(sorted(places, key=lambda place: place.rank))


class Standings:
    def __init__(
        self, talk: Conversation, states: Callable[[], States], remarks: Callable[[], Iterable[str]]
    ) -> None:
        """`states` gives the game so far, and `remarks` the lines that close it."""
        self._talk, self._out, self._states, self._remarks = talk, talk.out, states, remarks
        self._leaders: list[Colour] = []
        """As last told."""
        self._is_over = False
        """Whether the closing standings are on show."""

    def slots(self, player: Pawn) -> dict[str, object]:
        """For a line about a player: {player}, {colour}, {space}, and the {person} who is up."""
        space = player.space or self._out.script.line("start")
        return {
            "player": title(player),
            "person": player.person,
            "colour": colour_name(player.colour),
            "space": space,
        }

    def show(self, state: Race[Any]) -> None:
        colours = {player.name: player.colour for player in state.players}
        self._out.emit(Positions(state.positions, colours, state.finish))
        if self._is_over:
            self._is_over = bool(state.winners)
            self._out.emit(StandingsShown(_places(state) if state.winners else ()))

    def where_is(self, state: Race[Any], player: Pawn) -> None:
        self._out.say("to-go", left=max(0, state.finish - player.space), **self.slots(player))

    def places(self, state: Race[Any], but: Pawn | None = None) -> str:
        ranked = sorted((p for p in state.players if p != but), key=lambda player: -player.space)
        return listed([self._out.script.line("position", **self.slots(each)) for each in ranked])

    def where_is_everyone(self, state: Race[Any], but: Pawn | None = None) -> None:
        self._out.say("sentence", parts=self.places(state, but))

    def who_is_ahead(self, state: Race[Any], player: Pawn) -> None:
        space = min((p.space for p in state.players if p.space > player.space), default=0)
        if not space:
            self._out.say("no-one-ahead", player=player.name)
            return
        ahead = listed([each.name for each in state.players if each.space == space])
        self._out.say("ahead", player=player.name, players=ahead, gap=space - player.space)

    def who_is_behind(self, state: Race[Any], player: Pawn) -> None:
        space = max((p.space for p in state.players if p.space < player.space), default=None)
        if space is None:
            self._out.say("no-one-behind", player=player.name)
            return
        behind = listed([each.name for each in state.players if each.space == space])
        self._out.say("behind", player=player.name, players=behind, gap=player.space - space)

    def ranking(self, state: Race[Any]) -> None:
        for rank, level in groupby(_places(state), key=lambda place: place.rank):
            peers = [state.player(place.colour) for place in level]
            slots = {"players": listed(list(map(title, peers))), **self.slots(peers[0])}
            self._out.say("place", place=self._out.script.line(f"place-{rank}"), **slots)

    def who_leads(self, state: Race[Any]) -> None:
        leaders = state.leaders
        if state.winners:
            self.ranking(state)
            return
        name = {1: "leads", len(state.players): "all-level"}.get(len(leaders), "share-lead")
        self._out.say(name, players=listed(list(map(title, leaders))), **self.slots(leaders[0]))
        self.lead_was_told(state)

    def tell_lead(self, state: Race[Any], placed: Collection[Pawn] = ()) -> None:
        """Once a pawn has taken it alone, and after every move for a player who cannot see.

        The spaces of those `placed` have just been told.
        """
        leader = state.leaders[0]
        if self.is_new_leader(state, leader):
            self._out.say("takes-lead" if leader in placed else "leads", **self.slots(leader))
            self.lead_was_told(state)
            self.cheer_comeback(state)
        elif any("sight" in person.without for person in state.people):
            self.who_leads(state)

    def cheer_comeback(self, state: Race[Any]) -> None:
        """For a pawn that has just taken the lead."""
        leader, *level = state.leaders
        if not level and leader.space < state.finish and highlights.made_up(self._states(), leader):
            self._out.say("comeback")

    def cheer_streak(self, players: Iterable[Pawn]) -> None:
        """For the longest among those who have just succeeded."""
        if best := max(players, key=lambda each: each.streak, default=None):
            self._out.speak(highlights.streak_remark(self._out.script, best))

    def is_new_leader(self, state: Race[Any], player: Pawn) -> bool:
        return state.leaders == (player,) and self._leaders != [player.colour]

    def lead_was_told(self, state: Race[Any]) -> None:
        self._leaders = [player.colour for player in state.leaders]

    def begin_turn(self, player: Pawn) -> None:
        self._talk.acuity.check()
        self._talk.call(player.person, anew=True)
        self._out.emit(TurnBegan(player.name))

    def await_roll(self, player: Pawn) -> None:
        """The question rings for its player itself."""
        self._talk.acuity.check()
        self._out.emit(TurnBegan(player.name))

    def rolled(self, state: Race[Any], player: Pawn, face: int) -> None:
        """It begins their turn."""
        overtakes = bool(self._leaders) and self.is_new_leader(state, player)
        if overtakes:
            self.lead_was_told(state)
        if player.rival or not state.rolls_own_die:
            self.begin_turn(player)
            self._out.emit(DieRolled(face))
            self._out.play(Sound.DIE)
        else:
            self._out.emit(DieRolled(face))
        self.show(state)
        name = "rolled-into-lead" if overtakes else "rolled"
        name = "rolled-home" if player.space >= state.finish else name
        self._out.say(name, spaces=face, **self.slots(player))
        if overtakes:
            self.cheer_comeback(state)

    def shifted(self, state: Race[Any], colour: Colour) -> None:
        self._out.play(Sound.STEP)
        self.show(state)
        self._out.say("shifted", **self.slots(state.player(colour)))

    def won(self, state: Race[Any]) -> None:
        winners = tuple(state.player(colour).name for colour in state.winners)
        self._is_over = True
        self._out.emit(StandingsShown(_places(state)))
        self._out.play(Sound.FANFARE)
        titles = listed([title(state.player(colour)) for colour in state.winners])
        self._out.say("won" if len(winners) == 1 else "several-won", players=titles)
        others = (state.player(each.colour) for each in _places(state) if not each.is_winner)
        if parts := [self._out.script.line("final-place", **self.slots(each)) for each in others]:
            self._out.say("final-places", parts=listed(parts))
        for line in self._remarks():
            self._out.speak(line)
        self._out.emit(GameWon(winners))
        self._talk.windows.verdict_given()
