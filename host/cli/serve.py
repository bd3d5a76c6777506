"""`tablehost serve`: a table for the local sound device, or one for each satellite."""

import threading
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from host import aloud, runtime
from host.cli import parts
from host.cli.wishes import events_of, settings_of, wishes_of
from host.errors import BadInput
from host.store import places
from host.tables.device import NO_MICROPHONE, Device
from host.tables.link import Link
from host.tables.reports import Reports
from host.tables.satellite import Address, Satellite
from host.tables.spoken import SpokenTable
from host.talk.standby import stand_by
from host.talk.table import Fittings
from host.voice.cast import Cast

_IDLE = 600.0
_MOST_TABLES = 16


class _Closing(BaseException):
    """Gets past the loop that outlasts every game."""


def _links(options: Namespace) -> dict[str, tuple[Link, Path]]:
    addresses = [Address.of(uri) for uri in options.satellite]
    if len({each.room for each in addresses}) < len(addresses) or len(addresses) > _MOST_TABLES:
        raise BadInput(f"Give each satellite once, and {_MOST_TABLES} at most.")
    if options.mic == NO_MICROPHONE:
        raise BadInput("A host that waits to be woken needs a microphone. Leave out --mic none.")
    if not addresses:
        device = Device(options.mic, options.speaker, bluetooth=options.bluetooth)
        return {"local": (device, places.home())}
    if options.mic or options.speaker:
        raise BadInput("A satellite chooses its own devices. Leave out --mic and --speaker.")
    return {
        str(each): (Satellite(each, bluetooth=options.bluetooth), places.room(each.room))
        for each in addresses
    }


def _fittings(options: Namespace, link: Link, room: Path) -> Fittings:
    return Fittings(
        room,
        settings_of(options, room),
        options.wake,
        voices=parts.voices_on_disk,
        microphones=lambda: link.microphones if isinstance(link, Device) else [],
        patience=_IDLE,
    )


def serve(options: Namespace) -> None:
    links, wishes = _links(options), wishes_of(options)
    failures: SimpleQueue[Exception] = SimpleQueue()

    def host(table: SpokenTable, fittings: Callable[[], Fittings]) -> None:
        try:
            with suppress(_Closing), table.running():
                stand_by(table, wishes, fittings)
        except Exception as error:
            failures.put(error)

    with ExitStack() as stack:
        events = events_of(options, stack)
        runtime.share_memory()
        ear, cast = parts.steady_recogniser(options.recognizer, options.model), Cast(parts.voice)
        tables = {}
        for name, (link, room) in links.items():
            table = SpokenTable(Reports(events, prose=False, table=name), link, ear, cast.voice)
            if isinstance(link, Device):
                table.on_manner = link.follow
            table.set_manner(settings := settings_of(options, room))
            cast.voice(settings.voice).load()
            fittings = partial(_fittings, options, link, room)
            tables[table] = threading.Thread(target=host, args=(table, fittings), daemon=True)
        runtime.favour_sound()
        aloud.tell(f"Ready. To begin, say: {options.wake or 'hey host'}, let's play.", spoken="")
        aloud.disable()
        try:
            for thread in tables.values():
                thread.start()
            while True:
                with suppress(Empty):
                    raise failures.get(timeout=1)
        finally:
            for table in tables:
                table.post(_Closing())
            for thread in filter(threading.Thread.is_alive, tables.values()):
                thread.join(3)
