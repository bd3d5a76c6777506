"""A table with a microphone and a speaker.

Four threads meet here. The audio callback moves samples, the ear recognises, the speaker
renders, and the conversation takes what they post, in `wait`.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from queue import Empty, SimpleQueue

import numpy as np
import soxr

from host.errors import Trouble
from host.hearing.ear import Ear
from host.hearing.own_words import is_own
from host.sound import RATE, Samples, Sound, silence
from host.speech import Attempt, Expectation, Utterance
from host.tables.device import Link
from host.tables.keyboard import Keyboard
from host.tables.reports import Reports
from host.talk.table import Notice
from host.voice import sounds
from host.voice.playlist import Clip, Playlist
from host.voice.speaker import Speaker
from host.voice.voice import Voice

Action = Callable[[], None]

_STALLED = 5.0
_DEAF_AFTER = 25.0
_BEHIND = 15
"""Blocks waiting for the ear, from which it skips what can be skipped."""


class SpokenTable:
    by_ear = True

    def __init__(self, reports: Reports, link: Link, ear: Ear, voice: Voice) -> None:
        self.report = reports.report
        self._link, self._ear = link, ear
        self._playlist = Playlist(link.rate)
        self._speaker = Speaker(voice, self._playlist)
        self._inbox: SimpleQueue[Utterance | Attempt | Notice | str | BaseException | Action] = (
            SimpleQueue()
        )
        self._to_ear: SimpleQueue[tuple[Samples, Samples] | Action | None] = SimpleQueue()
        self.keyboard = Keyboard(self._inbox.put)
        self._samples = 0
        self._last_block = time.monotonic()
        self._sand_runs = False

    @contextmanager
    def running(self) -> Iterator[None]:
        jobs = (self._speaker.work, self._listen)
        threads = [threading.Thread(target=self._guarded, args=(job,), daemon=True) for job in jobs]
        for thread in threads:
            thread.start()
        try:
            with self._link.running(self._exchange):
                self._last_block = time.monotonic()
                yield
                time.sleep(self._link.delay)
        finally:
            self._speaker.close()
            self._to_ear.put(None)
            for thread in threads:
                thread.join(3)

    def now(self) -> float:
        return self._samples / self._link.rate

    def last_speech(self) -> float:
        return self._ear.last_speech

    def say(self, line: str) -> None:
        self._speaker.say(line, self._posting(partial(self.report, "say", text=line)))

    def play(self, sound: Sound) -> None:
        gap = 0.15 if sound in (Sound.DIE, Sound.TURN, Sound.FANFARE) else 0.0
        self._playlist.add(Clip(sounds.made(sound, self._link.rate), gap=gap))

    def cue(self, action: Action) -> None:
        self._playlist.add(Clip.cue(self._posting(action)))

    def hush(self) -> list[str]:
        return list(dict.fromkeys(clip.line for clip in self._playlist.clear() if clip.line))

    def rehearse(self, lines: Iterable[str]) -> None:
        self._speaker.rehearse(lines)

    def set_manner(self, pace: float, volume: float) -> None:
        self._speaker.pace, self._playlist.volume = pace, volume

    def expect(self, expected: Expectation) -> None:
        self._to_ear.put(partial(self._ear.expect, expected))

    def keep_secret(self, secret: bool) -> None:
        self.keyboard.hide(secret)

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None:
        def turn() -> None:
            self._sand_runs = True
            self._to_ear.put(partial(self._ear.begin_attempt, expected, seconds, self._link.delay))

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

    def wait(self, until: float) -> Utterance | Attempt | Notice | None:
        while True:
            try:
                post = self._inbox.get(timeout=0.1)
            except Empty:
                if time.monotonic() - self._last_block > _STALLED:
                    raise Trouble(
                        "The sound device has stopped. Check it, then run: tablehost resume"
                    ) from None
                if self.now() >= until:
                    return None
                continue
            if isinstance(post, BaseException):
                raise post
            if isinstance(post, str):
                return Utterance.of_text(post, self.now())
            if callable(post):
                post()
                return None
            if self._sand_runs or not isinstance(post, Attempt):
                self._sand_runs &= not (isinstance(post, Attempt) and post.over)
                return post

    def _posting(self, action: Action) -> Action:
        return partial(self._inbox.put, action)

    def _exchange(self, heard: Samples) -> Samples:
        played = self._playlist.pull(len(heard))
        self._to_ear.put((heard, played))
        self._samples += len(heard)
        self._last_block = time.monotonic()
        return played

    def _guarded(self, job: Action) -> None:
        try:
            job()
        except Exception as error:
            self._inbox.put(error)

    def _listen(self) -> None:
        # The better qualities hold samples back for longer, and sound no different to a recogniser.
        resampler = soxr.ResampleStream(self._link.rate, RATE, 2, quality="LQ")
        deaf = True
        while (order := self._to_ear.get()) is not None:
            if callable(order):
                order()
                continue
            # Without permission, macOS gives zeros and no error.
            if deaf and (order[0].any() or self.now() > _DEAF_AFTER):
                deaf = False
                if not order[0].any():
                    self._inbox.put(Notice.DEAF)
            heard, played = resampler.resample_chunk(np.stack(order, axis=1)).T
            for signal in self._ear.hear(heard, played, hurried=self._to_ear.qsize() > _BEHIND):
                if isinstance(signal, Attempt) or not is_own(signal, self._playlist.said):
                    self._inbox.put(signal)
