"""`tablehost play` and `tablehost resume`: wire a table to a game."""

import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TextIO

from host.errors import BadInput
from host.games.seats import check_names
from host.spelling import key, words
from host.store.saves import Slot
from host.tables.device import Device, NoDevice
from host.tables.keyboard import piped_lines
from host.tables.reports import Reports
from host.tables.typed import PipedTable, TerminalTable
from host.talk import kinds
from host.talk.session import Session, restore
from host.talk.table import Stop, Table


def play(options: Namespace) -> None:
    resumed = restore(Slot.latest()) if options.command == "resume" else None
    wishes = kinds.Wishes() if resumed else _wishes(options)
    # A fault in the cards is better met now than in the middle of a game.
    for name in kinds.names():
        kinds.kind(name).check_cards()
    if options.wake is not None and not (
        len(key(options.wake)) > 3 and len(words(options.wake)) < 5
    ):
        raise BadInput('A wake phrase needs one to four real words, such as "hey quizmaster".')
    with ExitStack() as stack, suppress(Stop):
        reports = Reports(_events(options.events, stack), prose=options.events != "-")
        session = Session(_table(options, reports, stack), wishes, options.wake)
        try:
            session.run(resumed)
        except KeyboardInterrupt:
            if session.saved:
                raise KeyboardInterrupt(
                    "Stopped and saved. To go on, run: tablehost resume"
                ) from None
            raise


def _wishes(options: Namespace) -> kinds.Wishes:
    players: tuple[str, ...] = ()
    if options.players is not None:
        players = tuple(
            " ".join(name.split()) for name in options.players.split(",") if name.strip()
        )
        check_names(players)
    return kinds.Wishes(options.game, players, options.seed, options.seconds, options.track)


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
            from host import runtime
            from host.cli import parts
            from host.hearing.ear import Ear
            from host.tables.spoken import SpokenTable

            runtime.share_memory()
            ear = Ear(parts.recogniser(options.recognizer, options.model))
            spoken = SpokenTable(reports, device, ear, parts.voice(options.voice))
            runtime.favour_sound()
            stack.enter_context(spoken.keyboard.listening(edited=edited, ends_game=False))
            stack.enter_context(spoken.running())
            return spoken
    if not sys.stdin.isatty():
        return PipedTable(reports, piped_lines())
    typed = TerminalTable(reports)
    stack.enter_context(typed.keyboard.listening(edited=edited, ends_game=True))
    return typed
