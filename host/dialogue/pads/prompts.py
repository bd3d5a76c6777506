"""What each pad is asked, and what its taps mean."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from host.dialogue.inputs import PadText, Tap
from host.dialogue.output import Output
from host.dialogue.question import Control, Question
from host.dialogue.scene import Button, OpenQuestion, PadNotified, PadPrompt, Prompted, SeatsShown
from host.dialogue.table import Table
from host.engine.seats import Colour, Seats


class SidePrompt(NamedTuple):
    """For a pad that the open question is not for. A tap on it interrupts nothing."""

    heading: str
    buttons: tuple[Button, ...]
    tapped: Callable[[int], str]
    """It is given the button's place, and returns what to tell that pad."""


class Prompts:
    """A question appears in step with the talk. From then on it changes, and goes, at once."""

    def __init__(self, table: Table, out: Output) -> None:
        self._table, self._out = table, out
        self._open = Prompted()
        self._topic: Hashable = None
        self._opened_as = self._reached = 0
        """The ids with which the topic was first asked, and of the latest that the talk reached."""
        self._controls: Mapping[Colour, tuple[Control, ...]] = {}
        self._chosen: Mapping[Colour, str] = {}
        self._seats = SeatsShown({})
        self._offered: Mapping[Colour, SidePrompt] = {}

    @property
    def names(self) -> set[str]:
        """Of every pawn, and every member of a team."""
        return set(self._seats.seats.values()).union(*self._seats.teams.values())

    def show_seats(self, seats: SeatsShown) -> None:
        """At once, since a tap is put down to the colour that its pad was last given."""
        if seats != self._seats or list(seats.seats) != list(self._seats.seats):
            self._seats = seats
            self._table.report(seats)

    def offer(self, sides: Mapping[Colour, SidePrompt]) -> None:
        """Beside the next question."""
        self._offered = sides

    def ask(self, question: Question, question_id: int, seats: Seats, *, is_nested: bool) -> None:
        controls, line = question.controls, question.prompt.in_full or question.prompt.line
        heading, asked = controls.heading or line or "?", question.buttons(seats)
        prompts = {
            seat: PadPrompt(
                question_id,
                heading,
                tuple(each.button for each in own),
                controls.text.label if controls.text else "",
                stays_open=bool(controls.together or controls.text),
                style=controls.style,
            )
            for seat, own in asked.items()
            if own or controls.text
        }
        shown = OpenQuestion(
            controls.caption or heading,
            question.screen_labels,
            tuple(colour for colour in seats if seats[colour] == question.player),
            covers_card=is_nested or controls.covers_card,
        )
        if together := controls.together:
            shown = replace(
                shown,
                awaited=together.awaited,
                answered=together.answered,
                leanings=together.leanings,
            )
        topic = together.topic if together else (question.name, question.player)
        sides = {
            seat: PadPrompt(question_id, side.heading, side.buttons, stays_open=True)
            for seat, side in self._offered.items()
        }
        self._controls = {seat: asked[seat] for seat in prompts}
        prompts = sides | prompts
        self.show(topic, question_id, Prompted(prompts, shown, bool(question.answers.read_open)))

    def show(
        self, topic: Hashable, question_id: int, prompted: Prompted, *, at_once: bool = False
    ) -> None:
        """While the topic and a pad's buttons stay, so does its id: a tap on its way counts."""
        if topic != self._topic:
            self._topic, self._opened_as, self._open = topic, question_id, Prompted()
        kept = {seat: self._kept(seat, prompt) for seat, prompt in prompted.pads.items()}
        self._open = replace(prompted, pads=kept)
        self._reached = question_id if at_once else self._reached
        self._publish()
        if self._reached < self._opened_as:
            self._table.cue(partial(self._reach, self._opened_as))

    def close(self, chosen: Mapping[Colour, str] | None = None) -> None:
        self._topic, self._chosen = None, chosen or {}
        self._open = Prompted(takes_text=self._open.takes_text)
        self._publish()

    def notify(self, seat: Colour, line: str) -> None:
        self._table.report(PadNotified(seat, line))

    def takes(self, given: Tap | PadText) -> bool:
        """Whether it fits what its pad is asked now. If not, the pad is told."""
        prompt = self._open.pads.get(given.seat)
        if prompt is None or not prompt.accepts(given):
            self.notify(given.seat, self._out.script.line("pad-too-late"))
            return False
        return isinstance(given, PadText) or prompt.buttons[given.option].is_enabled

    def control(self, tap: Tap) -> Control | None:
        if not self.takes(tap):
            return None
        if tap.seat in self._controls:
            return self._controls[tap.seat][tap.option]
        self.notify(tap.seat, self._offered[tap.seat].tapped(tap.option))
        return None

    def _kept(self, seat: Colour, prompt: PadPrompt) -> PadPrompt:
        before = self._open.pads.get(seat, prompt)
        is_same = before.options == prompt.options
        return replace(prompt, question_id=before.question_id) if is_same else prompt

    def _reach(self, question_id: int) -> None:
        if question_id > self._reached:
            self._reached = question_id
            self._chosen = {} if self._open.question else self._chosen
            self._publish()

    def _publish(self) -> None:
        is_due = self._reached >= self._opened_as
        shown = self._open if is_due else Prompted(takes_text=self._open.takes_text)
        self._table.report(replace(shown, chosen=self._chosen))
