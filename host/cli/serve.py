"""`tablehost serve`: a table for the local sound device, or one for each satellite."""

import threading
from argparse import Namespace
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from host import aloud, runtime
from host.cli import parts
from host.cli.fetching import until_fetched
from host.cli.room import Room
from host.cli.wishes import events_of, settings_of, wishes_of
from host.errors import BadInput
from host.store import places
from host.tables.device import NO_MICROPHONE, Device
from host.tables.link import Link
from host.tables.reports import Reports
from host.tables.satellite import Address, Satellite
from host.tables.spoken import SpokenTable
from host.talk.phrasebook import wake_phrase
from host.talk.table import Fittings
from host.voice.cast import Cast

_IDLE = 600.0
_MOST_TABLES = 16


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


def _tell(failure: Exception) -> None:
    """At boot the network may not be up yet. It is said aloud only the first time."""
    aloud.tell(f"{failure} I'll keep trying.")
    aloud.disable()


def serve(options: Namespace) -> None:
    links, wishes = _links(options), wishes_of(options)
    failures: SimpleQueue[Exception] = SimpleQueue()

    def fittings(link: Link, folder: Path) -> Fittings:
        return Fittings(
            folder,
            settings_of(options, folder),
            options.wake,
            voices=parts.voices_on_disk,
            microphones=lambda: link.microphones if isinstance(link, Device) else [],
            patience=_IDLE,
            acuity=hearing.between_turns,
        )

    def table(link: Link, folder: Path, reports: Reports) -> SpokenTable:
        made = SpokenTable(reports, link, hearing.recogniser, cast.voice)
        if isinstance(link, Device):
            made.on_manner = link.follow
        made.set_manner(settings := settings_of(options, folder))
        until_fetched(cast.voice(settings.voice).load, _tell)
        return made

    with ExitStack() as stack:
        events = events_of(options, stack)
        runtime.share_memory()
        hearing = until_fetched(partial(parts.hearing, options.recognizer, options.model), _tell)
        cast, rooms = Cast(parts.voice), {}
        for name, place in links.items():
            reports = Reports(events, prose=False, table=name)
            room = Room(name, reports, partial(table, *place, reports), failures.put)
            arguments = (wishes, partial(fittings, *place))
            rooms[room] = threading.Thread(target=room.host, args=arguments, daemon=True)
        runtime.favour_sound()
        aloud.tell(f"Ready. To begin, say: {wake_phrase(options.wake)}, let's play.", spoken="")
        aloud.disable()
        hearing.start_upgrade()
        try:
            for thread in rooms.values():
                thread.start()
            while True:
                with suppress(Empty):
                    raise failures.get(timeout=1)
        finally:
            for room in rooms:
                room.close()
            for thread in filter(threading.Thread.is_alive, rooms.values()):
                thread.join(3)
