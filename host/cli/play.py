"""`tablehost play` and `tablehost resume`: wire a table to a game."""

import secrets
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TextIO

from host.errors import BadInput
from host.games.seats import check_names
from host.spelling import key, words
from host.store import decks, learnt
from host.store.saves import Slot
from host.tables.device import Device, NoDevice
from host.tables.keyboard import piped_lines
from host.tables.reports import Reports
from host.tables.typed import PipedTable, TerminalTable
from host.talk.table import Stop, Table
from host.talk.ten_seconds.session import Session, restore
from host.talk.ten_seconds.setup import Wishes


def play(options: Namespace) -> None:
    slot = Slot.latest() if options.command == "resume" else Slot()
    start = restore(slot) if options.command == "resume" else _wishes(options)
    box = decks.ten_seconds()
    learnt.terms()  # A fault in them is better met now than in the middle of a turn.
    if options.wake is not None and not (
        len(key(options.wake)) > 3 and len(words(options.wake)) < 5
    ):
        raise BadInput('A wake phrase needs one to four real words, such as "hey quizmaster".')
    with ExitStack() as stack, suppress(Stop):
        reports = Reports(_events(options.events, stack), prose=options.events != "-")
        session = Session(_table(options, reports, stack), box, slot, options.wake)
        try:
            session.begin(start) if isinstance(start, Wishes) else session.resume(start)
        except KeyboardInterrupt:
            if session.saved:
                raise KeyboardInterrupt(
                    "Stopped and saved. To go on, run: tablehost resume"
                ) from None
            raise


def _wishes(options: Namespace) -> Wishes:
    players: tuple[str, ...] = ()
    if options.players is not None:
        players = tuple(
            " ".join(name.split()) for name in options.players.split(",") if name.strip()
        )
        check_names(players)
    seed = secrets.randbits(32) if options.seed is None else options.seed
    return Wishes(seed, players, options.seconds, options.track)


def _events(name: str | None, stack: ExitStack) -> TextIO | None:
    if name in (None, "-"):
        return sys.stdout if name else None
    try:
        return stack.enter_context(Path(str(name)).open("w", encoding="utf-8"))
    except OSError as error:
        raise BadInput(
            f"Cannot write events to {name}: {error.strerror}. Name another file."
        ) from error


def _table(options: Namespace, reports: Reports, stack: ExitStack) -> Table:
    edited = sys.stdin.isatty() and sys.stdout.isatty() and options.events != "-"
    if not options.text:
        try:
            device = Device()
        except NoDevice as cause:
            print(f"No sound device: {cause}. Let's play typed instead.", file=sys.stderr)
        else:
            from host.cli import parts
            from host.hearing.ear import Ear
            from host.tables.spoken import SpokenTable

            ear = Ear(parts.recogniser(options.recognizer, options.model))
            spoken = SpokenTable(reports, device, ear, parts.voice(options.voice))
            stack.enter_context(spoken.keyboard.listening(edited=edited, ends_game=False))
            stack.enter_context(spoken.running())
            return spoken
    if not sys.stdin.isatty():
        return PipedTable(reports, piped_lines())
    typed = TerminalTable(reports)
    stack.enter_context(typed.keyboard.listening(edited=edited, ends_game=True))
    return typed
