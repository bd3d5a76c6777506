"""A group question on the pads: the crew see each other's taps, and one of them confirms."""

from dataclasses import replace

from host.dialogue.conversation import Conversation
from host.dialogue.intent import Intent
from host.dialogue.question import Control, Question, Timing, Together
from host.dialogue.scene import Button
from host.engine.seats import Colour
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.state import State
from host.language.grammar import Meaning

_LEAN = "lean"


class Leanings:
    def __init__(self, talk: Conversation) -> None:
        self._talk = talk
        self._tapped: dict[Colour, tuple[str, ...]] = {}

    def new_card(self) -> None:
        self._tapped = {}

    def ask(self, state: State, question: Question) -> Intent | None:
        """A tap on a picture is part of the argument, and so ends any wait for quiet."""
        while answer := self._talk.ask(self._with_buttons(question, state)):
            if answer.name != _LEAN or not answer.speaker:
                break
            self._tap(answer.speaker, answer.details[0], PICKS[state.turn.kind])
            question = replace(question, timing=Timing(asks_back=False, already_asked=True))
        return answer

    def _tap(self, colour: Colour, name: str, needed: int) -> None:
        """A second tap takes it back, and one too many replaces the oldest."""
        own = self._tapped.get(colour, ())
        kept = tuple(each for each in own if each != name)
        self._tapped[colour] = kept if name in own else (*own, name)[-needed:]

    def _own(self, colour: Colour, state: State) -> tuple[str, ...]:
        return tuple(name for name in state.choices if name in self._tapped.get(colour, ()))

    def _with_buttons(self, question: Question, state: State) -> Question:
        crew, pads = [player.colour for player in state.deciders], self._talk.config.pads()
        # Where the deciding player has no pad, the next one who has confirms for them.
        confirmer = next((colour for colour in crew if colour in pads), crew[0])
        buttons = {c: self._buttons(c, state, confirms=c in (crew[0], confirmer)) for c in crew}
        places = {c: tuple(map(state.choices.index, self._own(c, state))) for c in crew}
        slots = {"count": PICKS[state.turn.kind], "player": state.player(confirmer).person}
        controls = replace(
            question.controls,
            buttons=buttons,
            heading=self._talk.out.script.line("pad-group" if crew[1:] else "pad-alone", **slots),
            together=Together((state.phase, state.draws), (confirmer,), leanings=places),
        )
        return replace(question, controls=controls)

    def _buttons(self, colour: Colour, state: State, *, confirms: bool) -> tuple[Control, ...]:
        own, label = self._own(colour, state), self._talk.out.script.line("pad-confirm")
        pictures = tuple(
            Control(Button(name, "choice", is_chosen=name in own), Meaning(_LEAN, (name,)))
            for name in state.choices
        )
        is_whole = len(own) == PICKS[state.turn.kind]
        confirm = Control(Button(label, "confirm", is_enabled=is_whole), Meaning("final", own))
        return (*pictures, confirm) if confirms else pictures
