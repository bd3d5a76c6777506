"""Makes every page's view, from events alone."""

import itertools
import time
from collections.abc import Mapping
from dataclasses import replace

from host.dialogue import events, scene
from host.dialogue.inputs import PadText, Tap
from host.engine.seats import Colour
from host.language.wording import worded
from host.screen.view import (
    Caption,
    CaptionSource,
    InvitationView,
    PadView,
    Sand,
    Seat,
    SeatView,
    SharedView,
    TableView,
)

_MOST_CAPTIONS = 12  # More than any page shows.
_LONGEST_CAPTION = 500  # Characters, since a typed line may be of any length.


class ViewBuilder:
    def __init__(self, invitation: InvitationView) -> None:
        self._invitation = invitation
        self._shared = SharedView()
        self._prompts: dict[Colour, scene.PadPrompt] = {}
        self._caption_numbers = itertools.count(1)
        self._sand_started = 0.0

    @property
    def seats(self) -> Mapping[Colour, str]:
        return {seat.colour: seat.name for seat in self._shared.seats}

    def apply(self, event: events.Event) -> None:
        if isinstance(event, scene.Prompted):
            self._prompts = dict(event.pads)
        elif isinstance(event, events.SandStarted):
            self._sand_started = time.monotonic()
        for update in (_board_after, _card_after, _turn_after, self._captions_after):
            self._shared = update(self._shared, event)

    def accept(self, answer: Tap | PadText) -> bool:
        """Whether it answers its seat's prompt, which then closes unless it `stays_open`."""
        prompt = self._prompts.get(answer.seat)
        if prompt is None or not prompt.accepts(answer):
            return False
        if not prompt.stays_open:
            del self._prompts[answer.seat]
        return True

    def table_view(self, token: str) -> TableView:
        return TableView(token, self._shared_now(), self._invitation)

    def pad_view(self, token: str, colour: Colour | None, taken: tuple[Colour, ...]) -> PadView:
        seat = next((seat for seat in self._shared.seats if seat.colour == colour), None)
        own = SeatView(seat, self._prompts.get(seat.colour)) if seat else None
        return PadView(token, self._shared_now(), taken, own)

    def _shared_now(self) -> SharedView:
        if (sand := self._shared.sand) is None:
            return self._shared
        left = sand.seconds - (time.monotonic() - self._sand_started)
        return replace(self._shared, sand=Sand(sand.seconds, left))

    def _captions_after(self, view: SharedView, event: events.Event) -> SharedView:
        match event:
            case events.Said(text) if text:
                return self._captioned(view, "host", text)
            case events.Heard(text) if text:
                return self._captioned(view, "heard", text)
            case events.SoundChanged(working):
                text = worded("screen-sound-back" if working else "screen-sound-lost")
                return self._captioned(view, "host", text)
            case events.SandStarted():
                # What a player must remember is not to be read off the screen.
                return replace(view, captions=())
        return view

    def _captioned(self, view: SharedView, source: CaptionSource, text: str) -> SharedView:
        caption = Caption(next(self._caption_numbers), source, text[:_LONGEST_CAPTION])
        return replace(view, captions=(*view.captions, caption)[-_MOST_CAPTIONS:])


def _board_after(view: SharedView, event: events.Event) -> SharedView:
    match event:
        case scene.TitleShown(title):
            return replace(view, title=title)
        case scene.BoardShown(tiles):
            return replace(view, tiles=tiles, spaces={}, winners=None)
        case scene.SeatsShown(seats):
            return replace(view, seats=tuple(Seat(*seat) for seat in seats.items()))
        case events.Positions(positions, colours):
            seated = tuple(Seat(colour, name) for name, colour in colours.items())
            spaces = {seat.colour: positions[seat.name] for seat in seated}
            return replace(view, seats=seated, spaces=spaces, winners=None)
        case events.GameWon(winners):
            return replace(view, winners=winners)
    return view


def _card_after(view: SharedView, event: events.Event) -> SharedView:
    match event:
        case scene.BoardShown() | scene.TurnBegan():
            return _with_card(view, None)
        case scene.CardShown(card):
            return _with_card(view, card)
        case scene.TaskShown(text):
            return replace(view, task=text)
        case scene.AnswerShown(answer):
            return replace(view, answer=answer)
        case scene.CountShown(count):
            return replace(view, count=count)
        case events.Verdict(player, success):
            return replace(view, verdicts={**view.verdicts, player: success})
    return view


def _with_card(view: SharedView, card: scene.CardFace | None) -> SharedView:
    return replace(view, card=card, task=None, answer=None, count=None, verdicts={})


def _turn_after(view: SharedView, event: events.Event) -> SharedView:
    match event:
        case scene.TurnBegan(player):
            return replace(view, turn=player)
        case scene.Prompted():
            return replace(view, asked=None)
        case events.Asked(asked):
            return replace(view, asked=asked)
        case events.SandStarted(player, seconds):
            return replace(view, asked=player, sand=Sand(seconds, left=seconds))
        case scene.SandStopped() | events.SoundChanged():
            return replace(view, sand=None)
    return view
