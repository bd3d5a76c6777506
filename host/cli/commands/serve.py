"""`tablehost serve`: a table for the local sound device, or one for each satellite."""

import threading
import time
from argparse import Namespace
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from host.audio.links.device import Device
from host.audio.links.link import Link
from host.base import runtime
from host.base.errors import Trouble
from host.cli import loading
from host.cli.fetching import until_fetched
from host.cli.optional_models import SentenceLoader, SpeakerLoader
from host.cli.options import events_of, game_options, settings_of
from host.cli.rooms.links import links_of
from host.cli.rooms.room import Room
from host.cli.rooms.screens import check_flags, open_room_screens, with_screen
from host.dialogue.table import TableConfig
from host.games import registry
from host.language.wording import worded
from host.store.settings import Settings
from host.tables import aloud
from host.tables.reports import Reports
from host.tables.spoken import SpokenTable
from host.voice.cache import VoiceCache

_IDLE_TIMEOUT = 600.0
"""Seconds without an answer, after which a game is put away."""
_CLOSE_WITHIN = 3.0
"""Seconds for all the rooms together."""


def _tell(failure: Trouble) -> None:
    """At boot the network may not be up yet. It is said aloud only the first time."""
    aloud.tell(worded("serve-retrying", cause=failure))
    aloud.disable()


def _follow(link: Link, settings: Settings) -> None:
    if isinstance(link, Device):
        link.prefer_microphone(settings.microphone)


def serve(options: Namespace) -> None:
    check_flags(options)
    games, chosen = registry.games(), game_options(options)
    # Only now, so that nobody types a key and is then told of a wrong flag.
    links = links_of(options)
    failures: SimpleQueue[Exception] = SimpleQueue()
    sentences, speakers = SentenceLoader(), SpeakerLoader()

    def config(name: str, link: Link, folder: Path) -> TableConfig:
        made = TableConfig(
            folder,
            settings_of(options, folder),
            options.wake,
            has_voice=True,
            voices=loading.voices_on_disk,
            microphones=lambda: link.microphones if isinstance(link, Device) else [],
            idle_timeout=_IDLE_TIMEOUT,
            acuity=hearing.between_turns,
            sentence_model=sentences,
            tells_voices=speakers.is_ready,
        )
        return with_screen(made, screens.get(name))

    def table(link: Link, folder: Path, reports: Reports) -> SpokenTable:
        made = SpokenTable(
            reports, link, hearing.recogniser, voices.voice, partial(_follow, link), speakers
        )
        made.apply_settings(settings := settings_of(options, folder))
        until_fetched(voices.voice(settings.voice).load, _tell)
        return made

    with ExitStack() as stack:
        events = events_of(options, stack)
        folders = {name: folder for name, (_, folder) in links.items()}
        screens = open_room_screens(options, folders, stack)
        runtime.share_memory()
        hearing = until_fetched(partial(loading.hearing, options.recognizer, options.model), _tell)
        voices, rooms = VoiceCache(loading.voice), {}
        for name, place in links.items():
            reports = Reports(events, prose=False, table=name)
            room = Room(name, reports, partial(table, *place, reports), failures.put)
            if screen := screens.get(name):
                room.show_on(screen)
            arguments = (games, chosen, partial(config, name, *place))
            rooms[room] = threading.Thread(target=room.host, args=arguments, daemon=True)
        sentences.prepare()
        speakers.prepare()
        runtime.prioritise_audio()
        aloud.tell(
            worded("serve-ready", wake=games.phrasebook.wake_phrase(options.wake)), spoken=""
        )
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
            deadline = time.monotonic() + _CLOSE_WITHIN
            for thread in filter(threading.Thread.is_alive, rooms.values()):
                thread.join(max(0, deadline - time.monotonic()))
