"""`tablehost play`, `resume` and `practice`: wire a table to a game."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace

from host import aloud
from host.cli.wishes import events_of, settings_of, wishes_of
from host.errors import BadInput
from host.speech import Utterance
from host.spelling import listed
from host.store import places
from host.store.saves import Slot
from host.tables.keyboard import Keyboard, SharedPipe, Style, piped_lines
from host.tables.reports import Reports
from host.tables.typed import PipedTable, TerminalTable
from host.talk.session import Session, restore
from host.talk.table import Fittings, Stop, Table
from host.talk.ten_seconds.practice import Practice


def play(options: Namespace) -> None:
    if options.lan and options.screen is None:
        raise BadInput("--lan opens the table screen to your network. Give --screen with it.")
    if options.address and options.screen is None:
        raise BadInput("--address is for the table screen. Give --screen and --lan with it.")
    wishes = wishes_of(options)
    resumed = restore(Slot.latest(places.home())) if options.command == "resume" else None
    with ExitStack() as stack, suppress(Stop):
        wiring = _Wiring(options, stack)
        if options.command == "practice":
            Practice(wiring.table, wishes, wiring.fittings).run()
            return
        session = Session(wiring.table, wishes, wiring.fittings)
        try:
            session.run(resumed)
        except KeyboardInterrupt:
            if session.saved:
                raise KeyboardInterrupt(
                    "Stopped and saved. To go on, run: tablehost resume"
                ) from None
            raise


class _Wiring:
    def __init__(self, options: Namespace, stack: ExitStack) -> None:
        self._options, self._stack = options, stack
        events, settings = events_of(options, stack), settings_of(options, places.home())
        self._reports = Reports(events, prose=options.events != "-", plain=options.no_voice)
        self.fittings = Fittings(settings=settings, wake=options.wake, keyed=options.keys)
        self._post: Callable[[Utterance], None] = lambda _: None
        if options.screen is not None:
            self._serve_screen()
        self.table = (None if options.text else self._spoken()) or self._typed()
        aloud.disable()

    def _serve_screen(self) -> None:
        from host.screen.server import Screen

        screen = Screen(self._options.screen, lan=self._options.lan, address=self._options.address)
        screen.post = lambda said: self._post(said)
        self._stack.enter_context(screen.running())
        self._reports.watchers.append(screen.watch)
        invitation = (f"{screen.address}/pad", screen.code)
        self.fittings = replace(self.fittings, pads=screen.pads, invitation=invitation)
        reach = "" if self._options.lan else " (for phones and TVs, add --lan)"
        aloud.tell(f"The table screen is at http://{screen.address}/{reach}", spoken="")
        if screen.other_addresses and not self._options.address:
            others = listed([str(each) for each in screen.other_addresses], "or")
            aloud.tell(f"If phones cannot reach it, give --address with {others}.", spoken="")

    def _listen_to(self, keyboard: Keyboard, *, ends_game: bool) -> None:
        options = self._options
        shown = sys.stdin.isatty() and sys.stdout.isatty() and options.events != "-"
        style: Style = (
            "keys" if options.keys else "edited" if shown and not options.no_voice else "lines"
        )
        self._reports.watchers.append(keyboard.watch)
        self._stack.enter_context(keyboard.listening(style, ends_game=ends_game))

    def _spoken(self) -> Table | None:
        from host.tables.device import Device
        from host.tables.portaudio import NoDevice

        options, settings = self._options, self.fittings.settings
        device = Device(options.mic, options.speaker, bluetooth=options.bluetooth)
        device.follow(settings)
        try:
            device.settle()
        except NoDevice as cause:
            aloud.tell(f"No sound device: {cause}. Let's play typed instead.")
            return None
        from host import runtime
        from host.cli import parts
        from host.tables.spoken import SpokenTable
        from host.voice.cast import Cast

        self._tell_of(device.microphones, several=device.has_several_microphones)
        runtime.share_memory()
        hearing = parts.hearing(options.recognizer, options.model) if device.microphones else None
        ear = hearing.recogniser if hearing else None
        cast = None if options.no_voice else Cast(parts.voice)
        table = SpokenTable(self._reports, device, ear, cast.voice if cast else None)
        table.on_manner = device.follow
        table.set_manner(settings)
        if cast:
            cast.voice(settings.voice).load()
        self.fittings = replace(
            self.fittings,
            voices=parts.voices_on_disk if cast else list,
            microphones=lambda: device.microphones,
        )
        runtime.favour_sound()
        aloud.disable()
        if hearing:
            self.fittings = replace(self.fittings, acuity=hearing.between_turns)
            hearing.start_upgrade()
        self._post = table.post
        self._listen_to(table.keyboard, ends_game=not (table.by_ear or options.screen is not None))
        self._stack.enter_context(table.running())
        return table

    def _tell_of(self, microphones: list[str], *, several: bool) -> None:
        if not microphones and not self._options.mic:
            aloud.tell("There is no microphone. Type your answers, or start again with --keys.")
        elif several and not (places.home() / "saves").exists():
            aloud.tell(f"The microphone is {microphones[0]}. For another, say: next microphone.")

    def _typed(self) -> Table:
        if sys.stdin.isatty() or self._options.keys:
            table = TerminalTable(self._reports, paced=self._options.screen is not None)
            self._post = table.post
            self._listen_to(table.keyboard, ends_game=True)
            return table
        if self._options.screen is None:
            return PipedTable(self._reports, piped_lines())
        pipe = SharedPipe()
        self._post = pipe.post
        return PipedTable(self._reports, iter(pipe))
