"""`tablehost doctor`: check each part, and say how to mend it."""

import tempfile
import threading
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from host.audio.links.device import Device
from host.audio.links.portaudio import NoDevice
from host.audio.samples import RATE, VOICE_RATE, Samples, resampled, silence
from host.base.errors import Message, Trouble
from host.cli import loading, log, optional_models
from host.cli.hear_questions import quiz
from host.cli.options import settings_of
from host.hearing import checkup
from host.hearing.checkup import Finding
from host.language.wording import render, worded
from host.store import models, places
from host.tables import aloud
from host.voice.cache import SYSTEM
from host.voice.voice import Voice

_SLOW_SECONDS = 0.6  # To recognise a short answer. Any longer is a fault.
_TIMED_RUNS = 3  # The fastest counts, since the first also warms the model up.
_LISTEN_SECONDS = 5  # While the user counts to five.
_ECHO_TAIL_SECONDS = 0.5  # Recorded after the test's speech, for an echo that comes late.
_LINE_GAP_SECONDS = 0.3  # Of silence after each line.
_PEAK = 0.5  # Of full scale, for speech at a volume of 1.
_MAX_VOLUME = 1.8  # Keeps that peak from clipping.
_TEST_FILE_BYTES = 100_000  # Written to learn whether a game can be saved.
_LABELS = {True: "doctor-ok", False: "doctor-fault", None: "doctor-not-sure"}
_ECHO_TEST = ("doctor-stay-quiet", "doctor-echo-test")


class _PlayAndRecord:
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

    def on_playback_stall(self, heard: Samples) -> None: ...

    def wait_for_backlog(self) -> None: ...

    def on_delay_change(self) -> None: ...

    def try_pause(self, seconds: float) -> bool:
        return False


class _Checks:
    def __init__(self, options: Namespace) -> None:
        self._options, self._settings = options, settings_of(options, places.home())
        self._device: Device | None = None
        self._voice: Voice | None = None
        self._can_hear = True

    def findings(self) -> Iterator[Finding]:
        before = [*self._models(), self._folder()]
        yield from self._open()
        yield from before
        yield Finding(True, Message("doctor-log", path=log.path()))
        try:
            yield from self._room()
        except Trouble as cause:
            self._device = None
            yield Finding(False, Message("doctor-device-lost", cause=cause))
        if self._can_hear and self._voice:
            yield self._speed(self._voice)

    def say(self, text: str) -> None:
        with suppress(Trouble):
            if self._device and self._voice:
                self._play(self._device, self._rendered(text))
                return
        aloud.speak(text)

    def _models(self) -> Iterator[Finding]:
        recogniser = loading.model_for(self._options.recognizer, self._options.model)
        voice = self._settings.voice
        wanted = [*loading.required_models(recogniser), f"piper-{voice}", *optional_models.NAMES]
        for name in (name for name in wanted if name in models.catalogue()):
            if models.is_intact(name):
                yield Finding(True, Message("doctor-model-intact", name=name))
                continue
            self._can_hear &= name != recogniser
            voice = SYSTEM if name.startswith("piper") else voice
            on_disk = models.folder_of(name).is_dir()
            id_ = "doctor-model-damaged" if on_disk else "doctor-model-missing"
            yield Finding(False, Message(id_, name=name))
        try:
            self._voice = loading.voice(voice)
        except Trouble as cause:
            yield Finding(False, cause.message)

    def _folder(self) -> Finding:
        try:
            places.home().mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=places.home(), buffering=0) as file:
                file.write(bytes(_TEST_FILE_BYTES))
        except OSError as error:
            message = Message("doctor-cannot-save", folder=places.home(), cause=error.strerror)
            return Finding(False, message)
        return Finding(True, Message("doctor-can-save"))

    def _open(self) -> Iterator[Finding]:
        options = self._options
        device = Device(options.mic, options.speaker, bluetooth=options.bluetooth)
        device.prefer_microphone(self._settings.microphone)
        try:
            device.probe()
        except NoDevice as cause:
            yield Finding(False, Message("doctor-no-device", cause=cause))
            return
        self._device = device
        yield Finding(True, Message("doctor-speaker", name=device.speaker))
        if not device.microphones:
            yield Finding(False, Message("doctor-no-microphone"))

    def _room(self) -> Iterator[Finding]:
        if not (device := self._device) or not device.microphones:
            return
        if self._voice:
            lines = [self._rendered(worded(id_)) for id_ in _ECHO_TEST]
            played = np.concatenate([*lines, silence(_ECHO_TAIL_SECONDS, VOICE_RATE)])
            heard = self._play(device, played)
            sent = resampled(played, VOICE_RATE, RATE)
            yield from checkup.echo(*(each[: min(len(heard), len(sent))] for each in (heard, sent)))
        print(prompt := worded("doctor-count-to-five"), flush=True)
        self.say(prompt)
        aloud.finish()
        yield checkup.level(self._play(device, silence(_LISTEN_SECONDS, VOICE_RATE)))

    def _speed(self, voice: Voice) -> Finding:
        recogniser = loading.recogniser(self._options.recognizer, self._options.model)
        answer = resampled(voice.render(worded("doctor-test-answer"), 1.0), VOICE_RATE, RATE)
        times = []
        for _ in range(_TIMED_RUNS):
            began = time.monotonic()
            recogniser.recognise(answer, quiz("yes-no").expectation)
            times.append(time.monotonic() - began)
        speed = Message("doctor-speed", seconds=min(times))
        if min(times) < _SLOW_SECONDS:
            return Finding(True, speed)
        return Finding(False, Message("doctor-too-slow", speed=speed))

    def _rendered(self, text: str) -> Samples:
        assert self._voice is not None
        samples = self._voice.render(text, self._settings.pace)
        peak = _PEAK * min(self._settings.volume, _MAX_VOLUME)
        gain = peak / max(float(np.abs(samples).max()), 1e-3)
        return np.append(samples * gain, silence(_LINE_GAP_SECONDS, VOICE_RATE))

    def _play(self, device: Device, sound: Samples) -> Samples:
        recording = _PlayAndRecord(resampled(sound, VOICE_RATE, device.rate))
        device.run(recording, recording.done)
        return resampled(np.concatenate(recording.heard), device.rate, RATE)


def doctor(options: Namespace) -> int:
    checks, found = _Checks(options), Counter[bool | None]()
    for good, message in checks.findings():
        text = render(message)
        print(worded(_LABELS[good], finding=text), flush=True)
        checks.say(text)
        found[good] += 1
    well = "doctor-well-if-heard" if found[None] else "doctor-well"
    summary = worded("doctor-faults", count=faults) if (faults := found[False]) else worded(well)
    print(summary, flush=True)
    checks.say(summary)
    return min(faults, 1)
