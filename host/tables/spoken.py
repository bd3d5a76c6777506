"""A table with a speaker, and mostly a microphone.

Four threads meet here. The link moves samples, the ear recognises, the speaker renders, and the
conversation takes what they post, in `wait`.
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

from host.hearing.ear import Ear
from host.hearing.own_words import is_own, is_read_out
from host.hearing.recogniser import Recogniser
from host.sound import Samples, Sound, silence
from host.speech import Attempt, Expectation, Guess, Utterance
from host.store.settings import Settings
from host.tables.keyboard import Keyboard
from host.tables.link import Link, keep_running
from host.tables.listening import Listening
from host.tables.reports import Reports
from host.talk.table import Notice, Signal
from host.voice import sounds
from host.voice.playlist import Clip, Playlist
from host.voice.speaker import Speaker
from host.voice.voice import Voice

Action = Callable[[], None]

_FAR_BEHIND = 5.0
_READS, _LONGEST_READ = 15, 8.0
"""Letters a second, and seconds, allowed for reading what comes before a countdown."""


class _NoEar:
    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Guess, ...]:
        return ()


class SpokenTable:
    def __init__(
        self,
        reports: Reports,
        link: Link,
        recogniser: Recogniser | None,
        voices: Callable[[str], Voice] | None,
    ) -> None:
        """With no voices, lines are only shown, and the sounds still play."""
        self.report, self._reports = reports.report, reports
        self.by_ear = recogniser is not None
        self.on_manner: Callable[[Settings], None] = lambda _: None
        self._link, self._voices, self._playlist = link, voices, Playlist(link.rate)
        self._ear = Ear(recogniser or _NoEar(), self._playlist.hold)
        self._speaker = Speaker(self._playlist)
        self._listening = Listening(self._ear, link.rate, self._hear)
        self._inbox: SimpleQueue[Signal | str | BaseException | Action] = SimpleQueue()
        self.post = self._inbox.put
        self.keyboard = Keyboard(self.post)
        self._closing = threading.Event()
        self._sand_runs = self._missed = False
        self._heard_until = 0.0
        self._sent: deque[Samples] = deque(maxlen=3)
        self._lost = ""
        """Why there is no sound."""
        self._shown: deque[tuple[str, float]] = deque([("", 0.0)], 8)
        """Lines for a screen reader, each with the time by which it will have been read."""

    @contextmanager
    def running(self) -> Iterator[None]:
        linking = partial(keep_running, self._link, self, self._closing, self._lose)
        jobs = (linking, self._speaker.work, self._listening.work)
        threads = [threading.Thread(target=self._guarded, args=(job,), daemon=True) for job in jobs]
        for thread in threads:
            thread.start()
        try:
            yield
            time.sleep(self._link.delay)
        finally:
            self._closing.set()
            self._speaker.close()
            self._listening.close()
            deadline = time.monotonic() + 2
            for thread in threads:
                thread.join(max(0, deadline - time.monotonic()))

    def exchange(self, heard: Samples) -> Samples:
        if self._lost:
            self._lost = ""
            self.post(self._reports.found)
            self.post(Notice.BACK)
        played = self._playlist.pull(len(heard))
        if self._missed:
            # What was on its way when the link stalled is heard now.
            late = np.resize(max(self._sent, key=np.ptp, default=played), len(played))
            self._listening.give(heard, played + late)
        else:
            self._listening.give(heard, played)
        self._missed = False
        self._sent.append(played)
        return played

    def miss(self, heard: Samples) -> None:
        # A sentence waits. The sand runs on unheard.
        self._playlist.hold((len(heard) + 1) / self._link.rate)
        self._playlist.pull(len(heard))
        self._listening.give(heard, np.zeros_like(heard))
        self._missed = True

    def catch_up(self) -> None:
        while self._listening.backlog > _FAR_BEHIND and not self._closing.wait(0.02):
            pass

    def slip(self) -> None:
        self._listening.then(self._ear.forget_echo)

    def now(self) -> float:
        return self._listening.given / self._link.rate

    def heard_until(self) -> float:
        return self._heard_until

    def last_speech(self) -> float:
        return max(self._ear.last_speech, self._listening.skipped_until)

    def say(self, line: str) -> None:
        report = partial(self.report, "say", text=line)
        if self._voices:
            self._speaker.say(line, partial(self.post, report))
        else:
            begins = max(self.now(), min(self._shown[-1][1], self.now() + _LONGEST_READ))
            self._shown.append((line, begins + len(line) / _READS / self._speaker.pace))
            self.cue(report)

    def count_down(self, line: str) -> None:
        if self._voices:
            self.say(line)
            return
        rate, letters = self._link.rate, sum(len(each) for each, _ in list(self._shown)[-3:])
        reading = min(letters / _READS / self._speaker.pace, _LONGEST_READ)
        self._playlist.add(Clip(silence(reading, rate)))
        self.say(line)
        pip = np.append(sounds.made(Sound.WARNING, rate), silence(0.5, rate))
        self._playlist.add(Clip(np.tile(pip, 3)))

    def play(self, sound: Sound) -> None:
        gap = 0.15 if sound in (Sound.DIE, Sound.TURN, Sound.FANFARE) else 0.0
        self._playlist.add(Clip(sounds.made(sound, self._link.rate), gap=gap))

    def cue(self, action: Action) -> None:
        self._playlist.add(Clip.cue(partial(self.post, action)))

    def trail_off(self) -> None:
        self._playlist.add(
            Clip(np.zeros(1, np.float32), gap=max(self._link.delay, self._ear.delay))
        )

    def hush(self) -> list[str]:
        return list(dict.fromkeys(clip.line for clip in self._playlist.clear() if clip.line))

    def rehearse(self, lines: Iterable[str]) -> None:
        self._speaker.rehearse(lines if self._voices else ())

    def set_manner(self, settings: Settings) -> None:
        self._speaker.pace, self._playlist.volume = settings.pace, settings.volume
        if self._voices:
            self._speaker.use(self._voices(settings.voice))
        self.on_manner(settings)

    def expect(self, expected: Expectation) -> None:
        self._listening.then(partial(self._ear.expect, expected))

    def keep_secret(self, secret: bool) -> None:
        self.keyboard.hide(secret)

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None:
        def turn() -> None:
            self._sand_runs = True
            begin = partial(self._ear.begin_attempt, expected, seconds, self._link.delay)
            self._listening.then(begin)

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

    def wait(self, until: float) -> Signal | None:
        """While the sound is lost, the clock stands still and no answer is taken."""
        while True:
            try:
                post = self._inbox.get(timeout=0.1)
            except Empty:
                # Read before the inbox is checked, since the ear posts and then moves it on.
                reached = self._listening.heard_until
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
            if self._lost and not isinstance(post, Notice):
                self._reports.show("The game is paused until the sound is back.")
            elif isinstance(post, str):
                return Utterance.of_text(post, self.now())
            elif not isinstance(post, Attempt):
                return post
            elif self._sand_runs:
                return self._with_typing(post) if post.over else post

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

    def _lose(self, cause: str) -> None:
        if not self._lost:
            self.post(partial(self._reports.lost, cause))
        self._lost = cause

    def _guarded(self, job: Action) -> None:
        try:
            job()
        except Exception as error:
            self.post(error)
