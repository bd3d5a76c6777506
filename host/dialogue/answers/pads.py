"""What each pad is asked, and what its taps mean."""

from collections.abc import Mapping
from dataclasses import replace

from host.dialogue.inputs import PadText, SitDown, Tap
from host.dialogue.output import Output
from host.dialogue.question import Option, Question
from host.dialogue.scene import PadPrompt, Prompted, SeatsShown
from host.engine.seats import Colour, Seats


class Pads:
    def __init__(self, out: Output) -> None:
        self._out = out
        self._prompts: dict[Colour, PadPrompt] = {}
        self._buttons: Mapping[Colour, tuple[Option, ...]] = {}
        self._waiting: list[SitDown] = []

    def ask(self, question: Question, question_id: int, seats: Seats) -> None:
        controls, prompt = question.controls, question.prompt
        heading = controls.heading or prompt.in_full or prompt.line or "?"
        buttons = {seat: options for seat, options in question.buttons(seats).items() if options}
        prompts = {
            seat: PadPrompt(
                question_id, heading, tuple(each.label for each in options), style=controls.style
            )
            for seat, options in buttons.items()
        }
        self._out.emit(SeatsShown(dict(seats)))
        self.show(prompts, takes_text=question.answers.read_open is not None)
        self._buttons = buttons

    def answered(self, question: Question, by: Colour | None) -> None:
        """Those who answer in secret, side by side, keep their buttons."""
        side_by_side = by and question.secret and question.controls.buttons
        others = {seat: each for seat, each in self._prompts.items() if side_by_side and seat != by}
        self.show(others, takes_text=question.answers.read_open is not None)

    def show(self, prompts: Mapping[Colour, PadPrompt], *, takes_text: bool = False) -> None:
        """A prompt that is unchanged keeps its id, so that a tap on its way still counts."""
        self._prompts = {seat: self._kept(seat, prompt) for seat, prompt in prompts.items()}
        self._out.emit(Prompted(self._prompts, takes_text))

    def _kept(self, seat: Colour, prompt: PadPrompt) -> PadPrompt:
        before = self._prompts.get(seat, prompt)
        return before if replace(before, question_id=prompt.question_id) == prompt else prompt

    def is_current(self, given: Tap | PadText) -> bool:
        """Whether it fits what its pad is asked now."""
        return given.seat in self._prompts and self._prompts[given.seat].accepts(given)

    def option(self, tap: Tap) -> Option | None:
        return self._buttons[tap.seat][tap.option] if self.is_current(tap) else None

    def put_off(self, newcomer: SitDown) -> None:
        """Until the next question, since the sand is running."""
        self._waiting.append(newcomer)

    def next_newcomer(self) -> SitDown | None:
        return self._waiting.pop(0) if self._waiting else None
