"""A table with a speaker, and mostly a microphone.

Four threads meet here. The link moves samples, the ear recognises, the renderer makes speech, and
the conversation takes what they post, in `wait`.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue

import numpy as np

from host.audio import sounds
from host.audio.links.link import Link, keep_running
from host.audio.playlist import Clip, Playlist
from host.audio.samples import Samples, silence
from host.audio.sounds import Sound
from host.base.errors import Message
from host.dialogue.events import Said
from host.dialogue.inputs import Closed, Input, Notice
from host.hearing.ear import Ear
from host.hearing.expectation import Expectation
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.recognisers.shared import SharedRecogniser
from host.hearing.speakers.encoder import EncoderSource
from host.hearing.utterance import Attempt, Hypothesis, Utterance
from host.language.wording import worded
from host.store.settings import Settings
from host.tables.duplex import Duplex
from host.tables.ear_thread import EarThread
from host.tables.keyboard import Keyboard
from host.tables.own_words import is_own, is_read_out
from host.tables.reports import Reports
from host.voice.renderer import Renderer
from host.voice.voice import Voice

Action = Callable[[], None]

_READING_SPEED = 15
"""Letters a second, of a screen reader."""
_LONGEST_READ = 8.0
"""Seconds that are allowed for reading what comes before a countdown."""


class _NoEar:
    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Hypothesis, ...]:
        return ()


def _is_busy(recogniser: Recogniser | None) -> bool:
    return isinstance(recogniser, SharedRecogniser) and recogniser.pending > 0


class SpokenTable:
    has_clock = True

    def __init__(
        self,
        reports: Reports,
        link: Link,
        recogniser: Recogniser | None,
        voices: Callable[[str], Voice] | None,
        on_settings: Callable[[Settings], None] = lambda _: None,
        encoder: EncoderSource = lambda: None,
    ) -> None:
        """With no voices, lines are only shown, and the sounds still play."""
        self.report, self._reports = reports.report, reports
        self.by_ear = recogniser is not None
        self._on_settings = on_settings
        self._link, self._voices, self._playlist = link, voices, Playlist(link.rate)
        hold = self._playlist.hold if link.is_live else lambda seconds: None
        self._ear = Ear(recogniser or _NoEar(), hold, encoder)
        self._renderer = Renderer(self._playlist)
        self._ear_thread = EarThread(
            self._ear, link.rate, self._hear, partial(_is_busy, recogniser)
        )
        self._inbox: SimpleQueue[Input | str | BaseException | Action] = SimpleQueue()
        self.post = self._inbox.put
        self.keyboard = Keyboard(self.post)
        self._closing = threading.Event()
        self._sand_runs = self._is_closed = False
        self._attempt_has_gap = False
        self._heard_until = 0.0
        self._duplex = Duplex(
            link.rate, self._playlist, self._ear_thread, self._closing, self._regain, self._miss
        )
        self._lost: Message | None = None
        """Why there is no sound."""
        self._causes_told: set[str] = set()
        self._shown: deque[tuple[str, float]] = deque([("", 0.0)], 8)
        """Lines for a screen reader, each with the time by which it will have been read."""

    @contextmanager
    def running(self) -> Iterator[None]:
        linking = partial(keep_running, self._link, self._duplex, self._closing, self._lose)
        jobs = (linking, self._renderer.work, self._ear_thread.work)
        threads = [threading.Thread(target=self._guarded, args=(job,), daemon=True) for job in jobs]
        for thread in threads:
            thread.start()
        try:
            yield
            time.sleep(self._link.delay)
        finally:
            self._closing.set()
            self._renderer.close()
            self._ear_thread.close()
            deadline = time.monotonic() + 2
            for thread in threads:
                thread.join(max(0, deadline - time.monotonic()))

    def now(self) -> float:
        return self._ear_thread.given / self._link.rate

    def heard_until(self) -> float:
        return self._heard_until

    def last_speech(self) -> float:
        return max(self._ear.last_speech, self._ear_thread.skipped_until)

    def say(self, line: str) -> None:
        report = partial(self.report, Said(line))
        if self._voices:
            self._renderer.say(line, partial(self.post, report))
        else:
            begins = max(self.now(), min(self._shown[-1][1], self.now() + _LONGEST_READ))
            self._shown.append((line, begins + len(line) / _READING_SPEED / self._renderer.pace))
            self.cue(report)

    def count_down(self, line: str) -> None:
        if self._voices:
            self.say(line)
            return
        rate, letters = self._link.rate, sum(len(each) for each, _ in list(self._shown)[-3:])
        reading = min(letters / _READING_SPEED / self._renderer.pace, _LONGEST_READ)
        self._playlist.add(Clip(silence(reading, rate)))
        self.say(line)
        pip = np.append(sounds.made(Sound.WARNING, rate), silence(0.5, rate))
        self._playlist.add(Clip(np.tile(pip, 3)))

    def play(self, sound: Sound) -> None:
        gap = 0.15 if sound in (Sound.DIE, Sound.TURN, Sound.FANFARE) else 0.0
        self._playlist.add(Clip(sounds.made(sound, self._link.rate), gap=gap))

    def cue(self, action: Action) -> None:
        self._playlist.add(Clip.cue(partial(self.post, action)))

    def wait_out_echo(self) -> None:
        self._playlist.add(
            Clip(np.zeros(1, np.float32), gap=max(self._link.delay, self._ear.delay))
        )

    def linger(self, seconds: float) -> None:
        self._playlist.add(Clip(np.zeros(1, np.float32), gap=seconds))

    def hush(self) -> list[str]:
        return list(dict.fromkeys(clip.line for clip in self._playlist.clear() if clip.line))

    def prerender(self, lines: Iterable[str]) -> None:
        self._renderer.prerender(lines if self._voices else ())

    def apply_settings(self, settings: Settings) -> None:
        self._renderer.set_pace(settings.pace)
        self._playlist.set_volume(settings.volume)
        if self._voices:
            self._renderer.set_voice(self._voices(settings.voice))
        self._on_settings(settings)

    def expect(self, expected: Expectation) -> None:
        self._ear_thread.then(partial(self._ear.expect, expected))

    def keep_secret(self, secret: bool) -> None:
        self.keyboard.hide(secret)

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None:
        def turn() -> None:
            self._sand_runs, self._attempt_has_gap = True, False
            begin = partial(self._ear.begin_attempt, expected, seconds, self._link.delay)
            self._ear_thread.then(begin)

        self._playlist.add(Clip(sounds.hourglass(seconds, self._link.rate), turn))
        if expected:
            # Its index is built on first use, which had better be during the countdown.
            _ = expected.beginnings

    def stop_hourglass(self) -> None:
        self._playlist.clear()
        self._sand_runs = False

    def tick(self, times: int) -> None:
        rate = self._link.rate
        self._playlist.overlay(
            np.tile(np.append(sounds.made(Sound.TICK, rate), silence(0.06, rate)), times)
        )

    def wait(self, until: float) -> Input | None:
        """While the sound is lost, the clock stands still and no answer is taken."""
        while not self._is_closed:
            try:
                post = self._inbox.get(timeout=0.1)
            except Empty:
                # Read before the inbox is checked, since the ear posts and then moves it on.
                reached = self._ear_thread.heard_until
                if self._inbox.empty():
                    self._heard_until = reached
                    if reached >= until:
                        return None
                continue
            if isinstance(post, BaseException):
                raise post
            if callable(post):
                post()
                return None
            if isinstance(post, Closed):
                self._is_closed = True
            elif self._lost and not isinstance(post, Notice):
                self._reports.show(worded("prose-no-sound"))
            elif isinstance(post, str):
                return Utterance.of_text(post, self.now())
            elif not isinstance(post, Attempt):
                return post
            elif self._sand_runs:
                post = replace(post, deaf=post.deaf or self._attempt_has_gap)
                return self._with_typing(post) if post.over else post
        return Closed()

    def _with_typing(self, attempt: Attempt) -> Attempt:
        self._sand_runs = False
        begun = (Utterance.of_text(text) for text in [self.keyboard.take_unfinished()] if text)
        return replace(attempt, utterances=(*attempt.utterances, *begun))

    def _hear(self, signal: Utterance | Attempt | Notice) -> None:
        if isinstance(signal, Utterance):
            said, shown = self._playlist.said, list(self._shown)
            if not (is_own(signal, said, self._ear.delay) or is_read_out(signal, shown)):
                self.post(signal)
        elif self.by_ear:
            self.post(signal)
        elif isinstance(signal, Attempt):
            self.post(Attempt(over=signal.over))

    def _lose(self, cause: Message) -> None:
        if not self._lost:
            self._causes_told.clear()
            self.post(partial(self._reports.lost, cause))
        elif cause.id not in self._causes_told:
            self.post(partial(self._reports.still_lost, cause))
        self._lost = cause
        self._causes_told.add(cause.id)

    def _miss(self) -> None:
        """An attempt goes on, but cannot now be failed without the referee. A question that was
        waiting for its answer is put again."""
        if self._sand_runs:
            self._attempt_has_gap = True
        elif self._playlist.is_idle and not self._lost:
            self.post(Notice.MENDED)

    def _regain(self) -> None:
        if self._lost:
            self._lost = None
            self.post(self._reports.found)
            self.post(Notice.BACK)

    def _guarded(self, job: Action) -> None:
        try:
            job()
        except Exception as error:
            self.post(error)
