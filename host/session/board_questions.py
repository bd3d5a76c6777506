"""Answer the players' questions about the board and the score, in any game."""

from collections.abc import Callable
from typing import Any, Protocol

from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.engine.pawns import Pawn
from host.engine.race import Race
from host.engine.seats import Colour
from host.session.highlights import title
from host.session.standings import Standings


class Hosting(Protocol):
    """As much of a `GameHost` as the answers take."""

    talk: Conversation
    standings: Standings

    @property
    def state(self) -> Race[Any]: ...

    def in_turn(self) -> Pawn: ...

    def addressed(self) -> Pawn: ...

    def asker(self) -> Pawn: ...

    def tell_next_roll(self, player: Pawn) -> None: ...

    def results(self) -> list[tuple[Colour, bool]]: ...


class BoardQuestions:
    def __init__(self, host: Hosting) -> None:
        self._host, self._out, self._standings = host, host.talk.out, host.standings

    def commands(self) -> dict[str, Command]:
        host, standings = self._host, self._standings

        def of_one(tell: Callable[[Race[Any], Pawn], None]) -> Command:
            return lambda *colour: tell(host.state, self._meant(*colour))

        return {
            "where-am-i": self._where_am_i,
            "where-is": of_one(standings.where_is),
            "where-is-everyone": lambda: standings.where_is_everyone(host.state),
            "board": self._describe,
            "to-go": of_one(standings.where_is),
            "ahead": of_one(standings.who_is_ahead),
            "behind": of_one(standings.who_is_behind),
            "ranking": lambda: standings.ranking(host.state),
            "tally": self._tally,
            "game-length": self._length,
            "next-roll": lambda *colour: host.tell_next_roll(self._meant(*colour)),
            "who-leads": lambda: standings.who_leads(host.state),
            "whose-turn": lambda: self._out.say("turn", player=title(host.in_turn())),
            "rules": lambda: self._out.say("rules", finish=host.state.finish),
        }

    def _meant(self, colour: str | None = None) -> Pawn:
        return self._host.state.player(colour) if colour else self._host.asker()

    def _describe(self) -> None:
        host = self._host
        self._out.say("printed-finish" if host.state.has_box else "board", finish=host.state.finish)
        self._where_am_i()
        self._standings.who_is_ahead(host.state, host.asker())
        host.tell_next_roll(host.asker())

    def _tally(self, colour: str | None = None) -> None:
        results = self._host.results()
        for player in [self._meant(colour)] if colour else self._host.state.humans:
            own = [success for who, success in results if who == player.colour]
            name = "only-a-rival" if player.rival else "tally"
            self._out.say(name, player=title(player), right=sum(own), count=len(own))

    def _length(self) -> None:
        state = self._host.state
        self._out.say("until-finish", finish=state.finish)
        self._standings.where_is(state, state.leaders[0])

    def _where_am_i(self) -> None:
        """If the host cannot tell who asked: the player it is talking to first, then the rest."""
        host = self._host
        self._standings.where_is(host.state, host.asker())
        if not host.talk.command.speaker and host.state.humans[1:]:
            self._standings.where_is_everyone(host.state, but=host.addressed())
