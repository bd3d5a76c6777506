"""What each seat alone may see. Every secret that reaches a page passes through here."""

import itertools
from collections.abc import Mapping
from dataclasses import replace

from host.dialogue import events, scene
from host.dialogue.inputs import PadText, Tap
from host.engine.seats import Colour
from host.screen.view import Caption, Seat, SeatView


def _unchosen(prompt: scene.PadPrompt) -> scene.PadPrompt:
    blank = (replace(each, is_chosen=False) if each.is_chosen else each for each in prompt.buttons)
    return replace(prompt, buttons=tuple(blank))


class SeatViews:
    def __init__(self) -> None:
        self._prompts: Mapping[Colour, scene.PadPrompt] = {}
        self._chosen: Mapping[Colour, str] = {}
        self._secrets: Mapping[Colour, str] = {}
        self._menus: Mapping[Colour, scene.Menu] = {}
        self._notices: dict[Colour, Caption] = {}
        self._notice_numbers = itertools.count(1)
        self._answered: dict[Colour, int] = {}
        """The id of the last prompt that each has closed, which the dialogue may not know yet."""
        self._inherited_secrets: dict[Colour, str] = {}
        self._inherited_choices: set[Colour] = set()
        """Seats whose pads came in this turn, and have yet to choose for themselves."""

    def apply(self, event: events.Event) -> None:
        match event:
            case scene.Prompted(pads, chosen=chosen):
                self._prompts, self._chosen = pads, chosen
            case scene.StatusShown(secrets=secrets):
                self._secrets = secrets
            case scene.MenusShown(menus):
                self._menus = menus
            case scene.PadNotified(seat, text):
                self._notices[seat] = Caption(next(self._notice_numbers), "host", text)
            case scene.TurnBegan():
                self._notices = {}
                self._inherited_secrets, self._inherited_choices = {}, set()
            case scene.BoardShown():
                self._secrets = {}

    def accept(self, answer: Tap | PadText) -> bool:
        """Whether it answers its seat's prompt, which then closes unless it `stays_open`."""
        prompt = self._open_prompt(answer.seat)
        if prompt is None or not prompt.accepts(answer):
            return False
        if not prompt.stays_open:
            self._answered[answer.seat] = prompt.question_id
        elif isinstance(answer, Tap) and answer.seat in self._inherited_choices:
            # The old choice must not show while the dialogue takes the new one.
            self._prompts = {**self._prompts, answer.seat: _unchosen(prompt)}
            self._inherited_choices.remove(answer.seat)
        self._notices.pop(answer.seat, None)
        return True

    def hand_over(self, colour: Colour) -> None:
        """Anyone may take an empty seat, so a new pad is not shown what was chosen before it."""
        self._inherited_secrets[colour] = self._secrets.get(colour, "")
        self._inherited_choices.add(colour)

    def view(self, seat: Seat) -> SeatView:
        colour = seat.colour
        secret, prompt = self._secrets.get(colour, ""), self._open_prompt(colour)
        if prompt and colour in self._inherited_choices:
            prompt = _unchosen(prompt)
        return SeatView(
            seat,
            prompt,
            self._chosen.get(colour, ""),
            "" if secret == self._inherited_secrets.get(colour) else secret,
            self._menus.get(colour, scene.Menu()),
            self._notices.get(colour),
        )

    def _open_prompt(self, colour: Colour) -> scene.PadPrompt | None:
        prompt = self._prompts.get(colour)
        return prompt if prompt and prompt.question_id != self._answered.get(colour) else None
