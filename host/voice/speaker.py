"""Turn lines into clips, a sentence at a time, so that the first is heard while the rest render."""

import itertools
import re
import textwrap
from collections.abc import Callable, Iterable
from functools import lru_cache
from queue import PriorityQueue

import numpy as np

from host import runtime
from host.language.en.reading import spoken
from host.sound import VOICE_RATE, Samples, resampled, silence
from host.voice.playlist import Clip, Playlist
from host.voice.tempo import paced
from host.voice.voice import Voice

_BETWEEN_SENTENCES = 0.2
_PEAK = 0.55
_LONGEST = 64
"""Letters rendered at once, where commas allow, so that the first sound comes soon."""
_LONGEST_CLAUSE, _LONGEST_FIRST = 120, 32
_REMEMBERED = 32
_CLOSE, _NOW, _AHEAD = range(3)


def _sentences(line: str, *, awaited: bool) -> list[str]:
    """As they are said. Where players wait, a long first piece is cut at its first comma."""
    pieces: list[str] = []
    clauses = re.split(r"(?<=[,.!?:])\s+", spoken(line))
    for clause in (part for each in clauses for part in textwrap.wrap(each, _LONGEST_CLAUSE)):
        if pieces and pieces[-1].endswith(",") and len(pieces[-1] + clause) <= _LONGEST:
            pieces[-1] += f" {clause}"
        else:
            pieces.append(clause)
    if awaited and pieces and len(pieces[0]) > _LONGEST_FIRST:
        pieces[:1] = re.split(r"(?<=,) ", pieces[0], maxsplit=1)
    return pieces


def _trimmed(samples: Samples) -> Samples:
    """At one loudness, and without the silence that a voice puts at either end."""
    peak = float(np.abs(samples).max(initial=0))
    if peak < 1e-4:
        return silence(0.05, VOICE_RATE)
    loud = np.flatnonzero(np.abs(samples) > peak / 60)
    return samples[max(0, loud[0] - VOICE_RATE // 100) : loud[-1] + VOICE_RATE // 50] * (
        _PEAK / peak
    )


class Speaker:
    def __init__(self, playlist: Playlist) -> None:
        self.pace = 1.0
        self._voice: Voice | None = None
        self._playlist = playlist
        self._orders: PriorityQueue[tuple[int, int, str, Clip | None]] = PriorityQueue()
        self._numbers = itertools.count()
        self._rendered = lru_cache(_REMEMBERED)(self._render)

    def use(self, voice: Voice) -> None:
        if voice is not self._voice:
            self._voice = voice
            self._rendered.cache_clear()

    def say(self, line: str, on_start: Callable[[], None]) -> None:
        for number, sentence in enumerate(_sentences(line, awaited=self._playlist.is_idle)):
            clip = Clip(
                None, None if number else on_start, _BETWEEN_SENTENCES / self.pace, line, sentence
            )
            self._playlist.add(clip)
            self._orders.put((_NOW, next(self._numbers), sentence, clip))

    def rehearse(self, lines: Iterable[str]) -> None:
        for line in filter(None, lines):
            self._orders.put((_AHEAD, next(self._numbers), _sentences(line, awaited=True)[0], None))

    def close(self) -> None:
        self._orders.put((_CLOSE, 0, "", None))

    def work(self) -> None:
        """Render until closed. This wants a thread of its own."""
        while (order := self._orders.get())[0] != _CLOSE:
            *_, sentence, clip = order
            if clip is None:
                self._rendered(self._voice, sentence, self.pace)
            elif not clip.dropped:
                clip.samples = self._rendered(self._voice, sentence, self.pace)
            if self._orders.empty():
                runtime.tidy_memory()

    def _render(self, voice: Voice, sentence: str, pace: float) -> Samples:
        # Piper's own pace falls short at the extremes: asked for 3, it gives about 2.3.
        samples = paced(_trimmed(voice.render(sentence, 1.0)), pace)
        return resampled(samples, VOICE_RATE, self._playlist.rate)
