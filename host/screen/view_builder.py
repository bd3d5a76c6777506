"""Makes every page's view, from events alone."""

import itertools
import time
from collections.abc import Mapping
from dataclasses import replace

from host.dialogue import events, scene
from host.dialogue.inputs import PadText, Tap
from host.engine.seats import MOST_PEOPLE, Colour
from host.language.wording import worded
from host.screen.arrivals import Arrivals
from host.screen.seat_views import SeatViews
from host.screen.view import (
    Caption,
    CaptionSource,
    InvitationView,
    PadView,
    Sand,
    Seat,
    SharedView,
    Standby,
    TableView,
)

_MOST_CAPTIONS = 30  # Enough to read a whole lesson back.
_LONGEST_CAPTION = 500  # Characters, since a typed line may be of any length.


class ViewBuilder:
    def __init__(self, invitation: InvitationView) -> None:
        self._invitation = invitation
        self._shared = SharedView()
        self._own = SeatViews()
        self._caption_numbers = itertools.count(1)
        self._sand_started = 0.0
        self.arrivals = Arrivals()

    @property
    def standby(self) -> Standby | None:
        return self._shared.standby

    @property
    def seats(self) -> Mapping[Colour, str]:
        return {seat.colour: seat.name for seat in self._shared.seats}

    @property
    def sitters(self) -> Mapping[str, Colour]:
        """The names that a pad may take: a player's, a member's, or a whole team's."""
        seats = (seat for seat in self._shared.seats if not seat.is_rival)
        return {name: seat.colour for seat in seats for name in (seat.name, *seat.members)}

    @property
    def is_full(self) -> bool:
        people = (len(seat.members) or not seat.is_rival for seat in self._shared.seats)
        return sum(people) >= MOST_PEOPLE

    def apply(self, event: events.Event) -> None:
        if isinstance(event, events.SandStarted):
            self._sand_started = time.monotonic()
        if isinstance(event, scene.TableStarting | scene.StandbyShown):
            # The next sitting numbers its prompts from the start.
            self._own = SeatViews()
        self._own.apply(event)
        for update in (_room_after, _board_after, _card_after, _turn_after, self._captions_after):
            self._shared = update(self._shared, event)

    def accept(self, answer: Tap | PadText) -> bool:
        return self._own.accept(answer)

    def hand_over(self, colour: Colour) -> None:
        self._own.hand_over(colour)

    def stop(self) -> None:
        self.apply(scene.Prompted())
        self.apply(scene.MenusShown({}))
        self._shared = replace(self._shared, sand=None, has_stopped=True)

    def table_view(self, token: str) -> TableView:
        return TableView(token, self._shared_now(), self._invitation)

    def pad_view(self, token: str, colour: Colour | None, taken: tuple[Colour, ...]) -> PadView:
        seat = next((seat for seat in self._shared.seats if seat.colour == colour), None)
        own = self._own.view(seat) if seat else None
        name, invitation = self.arrivals.name(token), self._invitation if self.standby else None
        return PadView(token, self._shared_now(), taken, own, name, invitation)

    def _shared_now(self) -> SharedView:
        if standby := self._shared.standby:
            return replace(self._shared, standby=replace(standby, arrivals=self.arrivals.names))
        if (sand := self._shared.sand) is None:
            return self._shared
        left = sand.seconds - (time.monotonic() - self._sand_started)
        return replace(self._shared, sand=Sand(sand.seconds, left))

    def _captions_after(self, view: SharedView, event: events.Event) -> SharedView:
        match event:
            case events.Said(text) if text:
                return self._captioned(view, "host", text)
            case events.Heard() | events.SoundChanged() if (
                view.standby and not view.standby.is_woken
            ):
                return view
            # A tap has a speaker, and shows in what it brings about.
            case events.Heard(text, typed, speaker) if text and not (typed and speaker):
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


def _room_after(view: SharedView, event: events.Event) -> SharedView:
    match event:
        case scene.TableStarting():
            # A new table reports its own loss of sound, and not the end of the old one's.
            return SharedView(standby=Standby(), has_stopped=view.has_stopped)
        case scene.StandbyShown(wake, starts):
            standby = Standby(wake, starts)
            return SharedView(
                standby=standby, has_sound=view.has_sound, has_stopped=view.has_stopped
            )
        case events.Woken() if view.standby:
            return replace(view, standby=replace(view.standby, is_woken=True), captions=())
        case scene.StandbyEnded():
            return replace(view, standby=None)
        case events.SoundChanged(working):
            return replace(view, has_sound=working)
    return view


def _board_after(view: SharedView, event: events.Event) -> SharedView:
    match event:
        case scene.TitleShown(title):
            return replace(view, title=title)
        case scene.BoardShown(tiles, key):
            return replace(view, tiles=tiles, key=key, spaces={}, statuses={}, standings=())
        case scene.SeatsShown(seats, teams, rivals):
            shown = (Seat(c, name, teams.get(c, ()), c in rivals) for c, name in seats.items())
            return replace(view, seats=tuple(shown))
        case scene.StatusShown(statuses):
            return replace(view, statuses=statuses)
        case events.Positions(positions, colours):
            return replace(view, spaces={colours[name]: positions[name] for name in colours})
        case scene.StandingsShown(places):
            return replace(view, standings=places)
    return view


def _card_after(view: SharedView, event: events.Event) -> SharedView:
    match event:
        case scene.BoardShown():
            return replace(_with_card(view, None), previous="")
        case scene.TurnBegan():
            return _with_card(view, None)
        case scene.StandingsShown(places) if places:
            return _with_card(view, None)
        case scene.CardShown(card) if not view.standings:
            return _with_card(view, card)
        case scene.TaskShown(text):
            return replace(view, task=text, previous=view.previous if text is None else "")
        case scene.RevealShown(reveal):
            return replace(view, reveal=reveal)
        case scene.CountShown(count):
            return replace(view, count=count)
        case events.Verdict(player, success):
            judged = {seat.colour: success for seat in view.seats if seat.name == player}
            return replace(view, verdicts={**view.verdicts, **judged})
    return view


def _with_card(view: SharedView, card: scene.CardFace | None) -> SharedView:
    previous = view.reveal.summary if view.reveal else view.previous
    cleared = replace(view, task=None, reveal=None, count=None, verdicts={})
    return replace(cleared, card=card, previous=previous)


def _turn_after(view: SharedView, event: events.Event) -> SharedView:
    match event:
        case scene.BoardShown():
            return replace(view, turn=None, die=None)
        case scene.TurnBegan(player):
            return replace(view, turn=player, die=None)
        case scene.DieRolled(face):
            return replace(view, die=face)
        case scene.Prompted(question=question):
            return replace(view, question=question)
        case events.SandStarted(seconds=seconds):
            return replace(view, sand=Sand(seconds, left=seconds))
        case scene.SandStopped() | events.SoundChanged():
            return replace(view, sand=None)
    return view
