"""Wire a table to its screen and pads: one for `play`, and one for each room of `serve`."""

from argparse import Namespace
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from host.base.errors import BadInput
from host.cli.rooms.ports import MAX_PORT, ports_from
from host.dialogue.scene import TableStarting
from host.dialogue.table import Invitation, TableConfig
from host.games import registry
from host.language.wording import listed, worded
from host.store.players import pads
from host.tables import aloud

if TYPE_CHECKING:
    from host.screen.server import Screen


def check_flags(options: Namespace) -> None:
    if options.lan and options.screen is None:
        raise BadInput("lan-needs-screen")
    if options.address and options.screen is None:
        raise BadInput("address-needs-screen")


def open_screen(options: Namespace, folder: Path, stack: ExitStack) -> "Screen":
    """For the only table. Its pages of an earlier run come back only to a resumed game."""
    before = pads.read(folder) if options.command == "resume" else None
    screen = _screen(options, options.screen, folder, before)
    stack.enter_context(screen.running())
    id_ = "screen-at" if options.lan else "screen-at-loopback"
    aloud.tell(worded(id_, address=screen.address), spoken="")
    _tell_other_addresses(options, screen)
    return screen


def open_room_screens(
    options: Namespace, folders: Mapping[str, Path], stack: ExitStack
) -> dict[str, "Screen"]:
    """By the name of each room. There are none without --screen."""
    if (first := options.screen) is None:
        return {}
    if (numbers := ports_from(first, count := len(folders))) is None:
        raise BadInput("screen-ports-run-out", count=count, last=first + count - 1, most=MAX_PORT)
    ports = dict(zip(folders, numbers, strict=True))
    before = {name: pads.read(folder) for name, folder in folders.items()}
    screens: dict[str, Screen] = {}
    # A new room comes last, so that it is not given the port or the code that another had.
    for name in sorted(folders, key=lambda each: not before[each].port):
        codes = [each.code for each in screens.values()]
        screen = screens[name] = _screen(options, ports[name], folders[name], before[name], codes)
        screen.watch(TableStarting())
        stack.enter_context(screen.running())
    for screen in screens.values():
        # All are told before any is waited for.
        stack.callback(screen.stop)
    for name in folders:
        id_ = "room-screen-at" if options.lan else "room-screen-at-loopback"
        aloud.tell(worded(id_, name=name, address=screens[name].address), spoken="")
    _tell_other_addresses(options, screen)
    return screens


def with_screen(config: TableConfig, screen: "Screen | None") -> TableConfig:
    if screen is None:
        return config
    return replace(
        config,
        pads=screen.presence.pads,
        is_watched=screen.presence.is_watched,
        invitation=Invitation(f"{screen.address}/pad", screen.code),
    )


def _screen(
    options: Namespace,
    port: int,
    folder: Path,
    before: pads.Admitted | None,
    other_codes: Collection[str] = (),
) -> "Screen":
    # Its libraries are slow to load, and most tables have no screen.
    from host.screen.server import Screen

    return Screen(
        port,
        lan=options.lan,
        address=options.address,
        stylesheets=[game.stylesheet for game in registry.games() if game.stylesheet],
        before=before,
        keep=partial(pads.keep, folder),
        other_codes=other_codes,
    )


def _tell_other_addresses(options: Namespace, screen: "Screen") -> None:
    if screen.other_addresses and not options.address:
        others = listed([str(each) for each in screen.other_addresses], "or")
        aloud.tell(worded("screen-other-addresses", others=others), spoken="")
