"""`tablehost doctor`: check each part, and say how to mend it."""

import tempfile
import threading
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from host import aloud
from host.cli import log, parts
from host.cli.wishes import settings_of
from host.errors import Trouble
from host.hearing import checkup
from host.hearing.checkup import Finding
from host.sound import RATE, VOICE_RATE, Samples, resampled, silence
from host.store import models, places
from host.tables.device import Device
from host.tables.portaudio import NoDevice
from host.talk.quiz import quiz
from host.voice.cast import SYSTEM
from host.voice.voice import Voice

_SLOW = 0.6
_LABELS = {True: "OK", False: "Fault", None: "Not sure"}
_ECHO_TEST = (
    "Please stay quiet for a moment, while I listen to my own voice.",
    "If you can hear me, the speaker works. Let me hear how much of me reaches the microphone.",
)


class _Take:
    """Plays one sound, and records for as long."""

    def __init__(self, sound: Samples) -> None:
        self._left, self.done = sound, threading.Event()
        self.heard: list[Samples] = []

    def exchange(self, heard: Samples) -> Samples:
        part, self._left = self._left[: len(heard)], self._left[len(heard) :]
        self.heard.append(heard[: len(part)])
        if not len(self._left):
            self.done.set()
        return np.pad(part, (0, len(heard) - len(part)))

    def miss(self, heard: Samples) -> None: ...

    def catch_up(self) -> None: ...

    def slip(self) -> None: ...


class _Doctor:
    def __init__(self, options: Namespace) -> None:
        self._options, self._settings = options, settings_of(options, places.home())
        self._device: Device | None = None
        self._voice: Voice | None = None
        self._can_hear = True

    def findings(self) -> Iterator[Finding]:
        before = [*self._models(), self._folder()]
        yield from self._open()
        yield from before
        yield Finding(True, f"Faults and timings are logged in {log.path()}")
        try:
            yield from self._room()
        except Trouble as cause:
            self._device = None
            yield Finding(False, f"While I listened, {cause}. Plug it in again.")
        if self._can_hear and self._voice:
            yield self._speed(self._voice)

    def say(self, text: str) -> None:
        with suppress(Trouble):
            if self._device and self._voice:
                self._play(self._device, self._rendered(text))
                return
        aloud.speak(text)

    def _models(self) -> Iterator[Finding]:
        ear, voice = (
            parts.model_for(self._options.recognizer, self._options.model),
            self._settings.voice,
        )
        for name in filter(
            models.catalogue().__contains__, [*parts.with_scout(ear), f"piper-{voice}"]
        ):
            if models.is_intact(name):
                yield Finding(True, f"The model {name} is intact.")
                continue
            self._can_hear &= name != ear
            voice = SYSTEM if name.startswith("piper") else voice
            state = "damaged" if models.folder_of(name).is_dir() else "missing"
            yield Finding(False, f"The model {name} is {state}. Run: tablehost models fetch {name}")
        try:
            self._voice = parts.voice(voice)
        except Trouble as cause:
            yield Finding(False, str(cause))

    def _folder(self) -> Finding:
        try:
            places.home().mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=places.home(), buffering=0) as file:
                file.write(bytes(100_000))
        except OSError as error:
            return Finding(
                False,
                f"Games cannot be saved in {places.home()}: {error.strerror}. "
                "Make room, or set TABLEHOST_HOME to another folder.",
            )
        return Finding(True, "Games can be saved.")

    def _open(self) -> Iterator[Finding]:
        options = self._options
        device = Device(options.mic, options.speaker, bluetooth=options.bluetooth)
        device.follow(self._settings)
        try:
            device.settle()
        except NoDevice as cause:
            yield Finding(
                False,
                f"No sound device: {cause}. Plug in a speaker and a microphone, and see: "
                "tablehost devices. Until then, play with --text.",
            )
            return
        self._device = device
        yield Finding(True, f"The speaker is {device.speaker}.")
        if not device.microphones:
            yield Finding(False, "There is no microphone. Plug one in, or play with --keys.")

    def _room(self) -> Iterator[Finding]:
        if not (device := self._device) or not device.microphones:
            return
        if self._voice:
            played = np.concatenate([*map(self._rendered, _ECHO_TEST), silence(0.5, VOICE_RATE)])
            heard = self._play(device, played)
            sent = resampled(played, VOICE_RATE, RATE)
            yield from checkup.echo(*(each[: min(len(heard), len(sent))] for each in (heard, sent)))
        print(prompt := "Now count to five, from where you will sit.", flush=True)
        self.say(prompt)
        aloud.finish()
        yield checkup.level(self._play(device, silence(5, VOICE_RATE)))

    def _speed(self, voice: Voice) -> Finding:
        ear = parts.recogniser(self._options.recognizer, self._options.model)
        word, times = resampled(voice.render("Yes, please.", 1.0), VOICE_RATE, RATE), []
        for _ in range(3):
            began = time.monotonic()
            ear.recognise(word, quiz("yes-no").expectation)
            times.append(time.monotonic() - began)
        text = f"Hearing an answer takes {min(times):.1f} seconds."
        if min(times) < _SLOW:
            return Finding(True, text)
        return Finding(False, f"{text} Close other programs, or use --model base or --model tiny.")

    def _rendered(self, text: str) -> Samples:
        assert self._voice is not None
        samples = self._voice.render(text, self._settings.pace)
        loudness = 0.5 * min(self._settings.volume, 1.8) / max(float(np.abs(samples).max()), 1e-3)
        return np.append(samples * loudness, silence(0.3, VOICE_RATE))

    def _play(self, device: Device, sound: Samples) -> Samples:
        take = _Take(resampled(sound, VOICE_RATE, device.rate))
        device.run(take, take.done)
        return resampled(np.concatenate(take.heard), device.rate, RATE)


def doctor(options: Namespace) -> int:
    patient, found = _Doctor(options), Counter[bool | None]()
    for good, text in patient.findings():
        print(f"{_LABELS[good]}: {text}", flush=True)
        patient.say(text)
        found[good] += 1
    well = "All is well, if you could hear me." if found[None] else "All is well."
    summary = f"Faults to mend: {faults}." if (faults := found[False]) else well
    print(summary, flush=True)
    patient.say(summary)
    return min(faults, 1)
