"""`tablehost play`, `resume` and `practice`: wire a table to a game."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

from host.base.errors import Message
from host.cli.optional_models import SentenceLoader, SpeakerLoader
from host.cli.options import events_of, game_options, settings_of
from host.cli.rooms import screens
from host.dialogue.conversation import Conversation
from host.dialogue.inputs import PadInput
from host.dialogue.table import Table, TableConfig
from host.games import registry
from host.language.wording import worded
from host.session.saved_game import restore
from host.session.session import Session
from host.store import places
from host.store.saves import SaveFile
from host.tables import aloud
from host.tables.keyboard import Keyboard, Style
from host.tables.lines import SharedPipe, piped_lines
from host.tables.paced import PacedTable
from host.tables.reports import Reports
from host.tables.typed import PipedTable, TerminalTable


def play(options: Namespace) -> None:
    screens.check_flags(options)
    games, chosen = registry.games(), game_options(options)
    resumed = (
        restore(SaveFile.latest(places.home()), games) if options.command == "resume" else None
    )
    with ExitStack() as stack:
        wiring = _Wiring(options, stack)
        talk = Conversation(wiring.table, games.phrasebook, wiring.config)
        if options.command == "practice":
            games[str(chosen.game)].run_practice(talk, chosen)
            return
        session = Session(talk, games, chosen)
        try:
            session.run(resumed)
        except KeyboardInterrupt:
            if session.is_saved:
                raise KeyboardInterrupt(Message("saved-on-interrupt")) from None
            raise


class _Wiring:
    def __init__(self, options: Namespace, stack: ExitStack) -> None:
        self._options, self._stack = options, stack
        events, settings = events_of(options, stack), settings_of(options, places.home())
        self._reports = Reports(events, prose=options.events != "-", plain=options.no_voice)
        self._sentences = SentenceLoader()
        self.config = TableConfig(
            settings=settings,
            wake=options.wake,
            single_keys=options.keys,
            sentence_model=self._sentences,
        )
        self._post: Callable[[PadInput], None] = lambda _: None
        if options.screen is not None:
            self._serve_screen()
        self.table = (None if options.text else self._spoken()) or self._typed()
        aloud.disable()

    def _serve_screen(self) -> None:
        screen = screens.open_screen(self._options, self.config.folder, self._stack)
        # The table is made later, once its models are loaded.
        screen.send_inputs_to(lambda given: self._post(given))
        self._reports.add_watcher(screen.watch)
        self.config = screens.with_screen(self.config, screen)

    def _listen_to(self, keyboard: Keyboard, *, ends_game: bool) -> None:
        options = self._options
        shown = sys.stdin.isatty() and sys.stdout.isatty() and options.events != "-"
        style: Style = (
            "keys" if options.keys else "edited" if shown and not options.no_voice else "lines"
        )
        self._reports.add_watcher(keyboard.watch)
        self._stack.enter_context(keyboard.listening(style, ends_game=ends_game))

    def _spoken(self) -> Table | None:
        from host.audio.links.device import Device
        from host.audio.links.portaudio import NoDevice

        options, settings = self._options, self.config.settings
        device = Device(options.mic, options.speaker, bluetooth=options.bluetooth)
        device.prefer_microphone(settings.microphone)
        try:
            device.probe()
        except NoDevice as cause:
            aloud.tell(worded("typed-instead", cause=cause))
            return None
        from host.base import runtime
        from host.cli import loading
        from host.tables.spoken import SpokenTable
        from host.voice.cache import VoiceCache

        self._tell_of(device.microphones, several=device.has_several_microphones)
        runtime.share_memory()
        hearing = loading.hearing(options.recognizer, options.model) if device.microphones else None
        ear = hearing.recogniser if hearing else None
        voices = None if options.no_voice else VoiceCache(loading.voice)
        speakers = SpeakerLoader()
        table = SpokenTable(
            self._reports,
            device,
            ear,
            voices.voice if voices else None,
            lambda changed: device.prefer_microphone(changed.microphone),
            speakers if hearing else lambda: None,
        )
        table.apply_settings(settings)
        if voices:
            voices.voice(settings.voice).load()
        self.config = replace(
            self.config,
            has_voice=voices is not None,
            voices=loading.voices_on_disk if voices else list,
            microphones=lambda: device.microphones,
        )
        if hearing:
            self._sentences.prepare()
            speakers.prepare()
            self.config = replace(self.config, tells_voices=speakers.is_ready)
        runtime.prioritise_audio()
        aloud.disable()
        if hearing:
            self.config = replace(self.config, acuity=hearing.between_turns)
            hearing.start_upgrade()
        self._post = table.post
        self._listen_to(table.keyboard, ends_game=not (table.by_ear or options.screen is not None))
        self._stack.enter_context(table.running())
        return table

    def _tell_of(self, microphones: list[str], *, several: bool) -> None:
        if not microphones and not self._options.mic:
            aloud.tell(worded("playing-without-microphone"))
        elif several and not (places.home() / "saves").exists():
            aloud.tell(worded("which-microphone", name=microphones[0]))

    def _typed(self) -> Table:
        if sys.stdin.isatty() or self._options.keys:
            table = (TerminalTable if self._options.screen is None else PacedTable)(self._reports)
            self._post = table.post
            self._listen_to(table.keyboard, ends_game=True)
            return table
        if self._options.screen is None:
            return PipedTable(self._reports, piped_lines())
        pipe = SharedPipe()
        self._post = pipe.post
        return PipedTable(self._reports, iter(pipe))
