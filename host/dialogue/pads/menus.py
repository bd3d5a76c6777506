"""The commands that each pad offers now, and what a tap on one of them means."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from host.dialogue.inputs import PadCommand
from host.dialogue.output import Output
from host.dialogue.pads.prompts import Prompts
from host.dialogue.pads.start import StartTap
from host.dialogue.scene import Menu, MenuItem, MenuSection, MenusShown
from host.dialogue.table import Table, TableConfig
from host.engine.pawns import Needs
from host.engine.seats import Colour, Seats
from host.language.en.names import typed_name_refusal
from host.language.grammar import Meaning
from host.language.menu import Entry, menu_for
from host.language.wording import render

_START = Entry(command="", label="", kind="question")
"""For a tap that is in no menu, and has no player to announce."""


@dataclass(frozen=True)
class MenuState:
    """What the menus depend on."""

    seats: Seats = field(default_factory=dict)
    commands: Collection[str] = ()
    applies: Callable[[str, Colour], bool] = lambda _command, _seat: True
    needs: Callable[[Colour], Needs] = lambda _: Needs()
    undo_label: str = ""
    version: Hashable = None
    """It changes whenever the game does."""
    answering: Collection[str] = ()
    """Commands that answer the open question."""


class TappedCommand(NamedTuple):
    seat: Colour
    meaning: Meaning
    entry: Entry
    label: str
    version: Hashable


def _is_on(entry: Entry, needs: Needs) -> bool | None:
    if not entry.own:
        return None
    if entry.number:
        return needs.seconds == entry.number
    if entry.off:
        switched = [f"without-{each}" for each in needs.without or ()] + ["child"] * bool(
            needs.child
        )
        return entry.command in switched
    return None


class Menus:
    def __init__(self, table: Table, out: Output, prompts: Prompts, config: TableConfig) -> None:
        self._table, self._out, self._prompts, self._config = table, out, prompts, config
        self._state = MenuState()
        self._revision = 0
        self._entries: dict[Colour, dict[str, Entry]] = {}
        self._shown: Mapping[Colour, Menu] = {}

    def show(self, state: MenuState) -> None:
        if not self._config.invitation:
            return
        self._revision += state.version != self._state.version
        self._state = state
        sections, equipment = menu_for(self._out.script.game), self._what_the_table_has()
        self._entries, menus = {}, {}
        for seat in state.seats:
            offered = {
                title: [each for each in entries if self._is_offered(each, seat, equipment)]
                for title, entries in sections.items()
            }
            self._entries[seat] = {each.id: each for own in offered.values() for each in own}
            needs = state.needs(seat)
            parts = (
                MenuSection(title, tuple(self._item(each, needs) for each in own))
                for title, own in offered.items()
                if own
            )
            menus[seat] = Menu(self._revision, tuple(parts))
        if menus != self._shown:
            self._shown = menus
            self._table.report(MenusShown(menus))

    def read(self, given: PadCommand) -> TappedCommand | None:
        """None if it cannot be taken, and then its pad is told why."""
        if isinstance(given, StartTap):
            return self._read_start(given)
        seat, state, line = given.seat, self._state, self._out.script.line
        entry, text = self._entries.get(seat, {}).get(given.item), given.text.strip()
        if entry is None or (entry.word and not text):
            self._prompts.notify(seat, line("not-now"))
            return None
        if entry.kind == "move" and given.revision != self._revision:
            self._prompts.notify(seat, line("pad-too-late"))
            return None
        own = seat if entry.command == "rename" else None
        if entry.name and (refusal := typed_name_refusal(text, state.seats, own)):
            self._prompts.notify(seat, render(refusal))
            return None
        # Of two taps at the same instant, only the first changes the game.
        self._revision += entry.kind == "move"
        is_off = entry.off and _is_on(entry, state.needs(seat))
        details = (seat * entry.own, str(entry.number or ""), text * bool(entry.name or entry.word))
        name = entry.off if is_off else entry.command
        meaning = Meaning(name, tuple(filter(None, details)), command=True)
        return TappedCommand(seat, meaning, entry, self._label(entry), state.version)

    def still_stands(self, command: TappedCommand) -> bool:
        """For one that has had to wait. If not, its pad is told."""
        if command.entry is _START:
            return command.meaning.name in self._state.answering
        is_stale = command.entry.kind == "move" and command.version != self._state.version
        if is_stale and command.seat in self._state.seats:
            self._prompts.notify(command.seat, self._out.script.line("pad-too-late"))
        return command.seat in self._state.seats and not is_stale

    def _read_start(self, tap: StartTap) -> TappedCommand | None:
        """It can answer the offer of a saved game. Any later, another has begun the sitting."""
        if tap.item not in self._state.answering:
            return None
        return TappedCommand(tap.seat, Meaning(tap.item, command=True), _START, tap.text, None)

    def _what_the_table_has(self) -> set[str]:
        config = self._config
        has = {
            "": True,
            "voice": config.has_voice,
            "microphone": self._table.by_ear,
            "voices-told": config.tells_voices(),
            "keys": config.single_keys,
        }
        return {name for name in has if has[name]}

    def _is_offered(self, entry: Entry, seat: Colour, equipment: Collection[str]) -> bool:
        state = self._state
        is_known = entry.command in state.commands and entry.needs in equipment
        return is_known and state.applies(entry.command, seat)

    def _label(self, entry: Entry) -> str:
        return (entry.command == "undo" and self._state.undo_label) or entry.label

    def _item(self, entry: Entry, needs: Needs) -> MenuItem:
        return MenuItem(
            entry.id,
            self._label(entry),
            entry.name or entry.word,
            entry.warning,
            _is_on(entry, needs),
            is_question=entry.kind == "question",
            is_quick=entry.quick,
        )
