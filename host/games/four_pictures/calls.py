"""The captain may call whether the crew will be right. No one waits, and it moves no pawn."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from host.dialogue.dispatcher import Command
from host.dialogue.pads.prompts import SidePrompt
from host.dialogue.scene import Button
from host.engine.seats import Colour
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.events import Event
from host.games.four_pictures.rules.state import State
from host.session.game_host import GameHost

_CALLS = {"call-right": True, "call-wrong": False}
_NOTABLE = 2  # Good calls in one game.


class CaptainsCalls:
    def __init__(self, host: GameHost[State, Event], answers_out: Collection[int]) -> None:
        """`answers_out` has the draws whose answers have been told."""
        self._host, self._talk, self._answers_out = host, host.talk, answers_out

    def commands(self) -> dict[str, Command]:
        return {name: partial(self._call, right=right) for name, right in _CALLS.items()}

    @property
    def _is_open(self) -> bool:
        state = self._host.state
        return state.takes_prediction and state.draws not in self._answers_out

    def invite(self) -> None:
        """Before the first wager. The line is said once, and is empty after that."""
        if self._is_open and not isinstance(self._host.game.log[-1], moves.Wager):
            self._talk.out.say("call-it", player=self._host.state.captain.person)

    def on_the_pad(self) -> Mapping[Colour, SidePrompt]:
        if not self._is_open:
            return {}
        line = self._talk.out.script.line
        buttons = tuple(Button(line(name)) for name in _CALLS)
        return {self._host.state.turn.captain: SidePrompt(line("pad-call"), buttons, self._tapped)}

    def _tapped(self, place: int) -> str:
        name = list(_CALLS)[place]
        if not self._is_open:
            return self._talk.out.script.line("pad-too-late")
        self._host.record(moves.Predict(right=_CALLS[name]))
        return self._talk.out.script.line("pad-called", call=self._talk.out.script.line(name))

    def _call(self, *, right: bool) -> None:
        captain, out = self._host.state.captain, self._talk.out
        is_anothers = self._talk.command.speaker not in (None, captain.colour)
        if not self._is_open or (is_anothers and self._talk.voices.knows(captain.person)):
            out.say("captain-calls")
            return
        self._host.record(moves.Predict(right=right))
        out.say("called-right" if right else "called-wrong")

    def best_caller(self, reveals: Iterable[Event]) -> Iterator[str]:
        """A line for the end of the game, if there is one to speak of."""
        good = Counter(
            each.state.captain.person for each in reveals if each.state.is_well_predicted
        )
        for player, count in good.most_common(1):
            if count >= _NOTABLE:
                yield self._talk.out.script.line("best-caller", player=player, count=count)
