"""Turn lines into clips, a sentence at a time, so that the first is heard while the rest render."""

import itertools
import re
import textwrap
import time
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from functools import lru_cache
from queue import PriorityQueue

import numpy as np

from host.audio.playlist import Clip, Playlist
from host.audio.samples import VOICE_RATE, Samples, resampled, silence
from host.base import runtime
from host.base.threads import PriorityLock
from host.language.en.reading import spoken
from host.language.script import Routine
from host.voice.tempo import paced
from host.voice.voice import Voice

_SENTENCE_GAP = 0.2
"""Seconds of quiet before a sentence, at the usual pace."""
_ROUTINE_PACE = 1.2
"""Times the usual pace. Cards, questions and answers are never hurried."""
_PEAK = 0.55
"""Of full scale, for every sentence. It leaves room to turn the volume up."""
_MAX_PIECE = 64
"""Letters rendered at once, where commas allow, so that the first sound comes soon."""
_MAX_CLAUSE = 120
"""Letters after which a clause with no comma is cut between words."""
_MAX_FIRST_PIECE = 32
"""Letters in the first piece of a line that players wait for, where a comma allows."""
_CACHE_SIZE = 32
"""Rendered sentences that are kept, since prompts recur."""
_PRERENDER_WITHIN = 2.0
"""Seconds after the present talk in which a reply is likely to be needed."""
_TURNS = PriorityLock()
"""For all tables, since they share the processor. The sentence that is due first goes first."""


class _Priority(IntEnum):
    """The lowest goes first."""

    CLOSE = auto()
    PLAY = auto()
    PRERENDER = auto()


def _sentences(line: str, *, awaited: bool) -> list[str]:
    """As they are said. Where players wait, a long first piece is cut at its first comma."""
    pieces: list[str] = []
    clauses = re.split(r"(?<=[,.!?:])\s+", spoken(line))
    for clause in (part for each in clauses for part in textwrap.wrap(each, _MAX_CLAUSE)):
        if pieces and pieces[-1].endswith(",") and len(pieces[-1] + clause) <= _MAX_PIECE:
            pieces[-1] += f" {clause}"
        else:
            pieces.append(clause)
    if awaited and pieces and len(pieces[0]) > _MAX_FIRST_PIECE:
        pieces[:1] = re.split(r"(?<=,) ", pieces[0], maxsplit=1)
    return pieces


def pace_for(line: str, usual: float = 1.0) -> float:
    """Whoever has asked for a slow voice gets it throughout."""
    return usual * _ROUTINE_PACE if isinstance(line, Routine) and usual >= 1 else usual


def _trimmed(samples: Samples) -> Samples:
    """At one loudness, and without the silence that a voice puts at either end."""
    peak = float(np.abs(samples).max(initial=0))
    if peak < 1e-4:
        return silence(0.05, VOICE_RATE)
    loud = np.flatnonzero(np.abs(samples) > peak / 60)
    return samples[max(0, loud[0] - VOICE_RATE // 100) : loud[-1] + VOICE_RATE // 50] * (
        _PEAK / peak
    )


class Renderer:
    def __init__(self, playlist: Playlist, turns: PriorityLock = _TURNS) -> None:
        self._turns = turns
        self._pace = 1.0
        self._due = 0.0
        """When the sentence in hand will be needed."""
        self._voice: Voice | None = None
        self._playlist = playlist
        self._jobs: PriorityQueue[tuple[_Priority, int, str, str, Clip | None]] = PriorityQueue()
        self._numbers = itertools.count()
        self._rendered = lru_cache(_CACHE_SIZE)(self._render)

    @property
    def pace(self) -> float:
        return self._pace

    def set_pace(self, pace: float) -> None:
        self._pace = pace

    def set_voice(self, voice: Voice) -> None:
        if voice is not self._voice:
            self._voice = voice
            self._rendered.cache_clear()

    def say(self, line: str, on_start: Callable[[], None]) -> None:
        for number, sentence in enumerate(_sentences(line, awaited=self._playlist.is_idle)):
            gap = _SENTENCE_GAP / pace_for(line, self._pace)
            clip = Clip(None, None if number else on_start, gap, line, sentence)
            self._playlist.add(clip)
            self._jobs.put((_Priority.PLAY, next(self._numbers), line, sentence, clip))

    def prerender(self, lines: Iterable[str]) -> None:
        """Cache the first piece of each line that may be said next, when nothing else waits."""
        for line in filter(None, lines):
            first = _sentences(line, awaited=True)[0]
            self._jobs.put((_Priority.PRERENDER, next(self._numbers), line, first, None))

    def close(self) -> None:
        self._jobs.put((_Priority.CLOSE, 0, "", "", None))

    def work(self) -> None:
        """Render until closed. This wants a thread of its own."""
        while (job := self._jobs.get())[0] is not _Priority.CLOSE:
            *_, line, sentence, clip = job
            pace = pace_for(line, self._pace)
            lead = self._playlist.seconds_ready + (0 if clip else _PRERENDER_WITHIN)
            self._due = time.monotonic() + lead
            if clip is None:
                self._rendered(self._voice, sentence, pace)
            elif not clip.dropped:
                clip.fill(self._rendered(self._voice, sentence, pace))
            if self._jobs.empty():
                runtime.tidy_memory()

    def _render(self, voice: Voice, sentence: str, pace: float) -> Samples:
        with self._turns.turn(self._due):
            # Piper's own pace falls short at the extremes: asked for 3, it gives about 2.3.
            samples = voice.render(sentence, 1.0)
        return resampled(paced(_trimmed(samples), pace), VOICE_RATE, self._playlist.rate)
