"""What the speaker plays next. `pull` runs in the audio callback, so it only moves samples."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from host.audio.samples import Samples

FADE = 0.008
"""Seconds of fade-out, since a sound that is cut off clicks."""
_FAR_AHEAD = 30.0
"""Seconds of upcoming sound after which no clip is added. One clip is cut at twice that."""
_NOTHING = np.zeros(0, np.float32)


@dataclass
class Clip:
    samples: Samples | None
    """None until it has been rendered. The playlist waits for it."""
    on_start: Callable[[], None] | None = None
    gap: float = 0.0
    """Seconds of quiet that must come before it."""
    line: str = ""
    sentence: str = ""
    dropped: bool = False

    @classmethod
    def cue(cls, action: Callable[[], None]) -> "Clip":
        return cls(_NOTHING, action)

    @property
    def is_cue(self) -> bool:
        return self.samples is _NOTHING

    def fill(self, samples: Samples) -> None:
        self.samples = samples

    def start(self) -> None:
        """Only the first start is told, though it may be played again."""
        on_start, self.on_start = self.on_start, None
        if on_start:
            on_start()

    def require_gap(self, seconds: float) -> None:
        self.gap = max(self.gap, seconds)

    def drop(self) -> None:
        """It will not be played, and so need not be rendered."""
        self.dropped = True


class Upcoming(NamedTuple):
    samples: Samples
    is_cut: bool
    """Whether it ends in the middle of a clip."""


class Playlist:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._volume = 1.0
        self._lock = threading.Lock()
        self._clips: deque[Clip] = deque()
        self._played = 0
        """Samples of the first clip."""
        self._quiet = rate
        """Samples since a clip last sounded."""
        self._overlay = _NOTHING
        self._fading = _NOTHING
        """The end of a sound that was cut off."""
        self._pulled = 0
        """Samples since the start."""
        self._held = 0
        """Samples for which the sentence is still paused."""
        self.said: tuple[tuple[str, float, float], ...] = ()
        """The last few sentences, each with its start and its length in seconds."""

    @property
    def is_idle(self) -> bool:
        with self._lock:
            return all(clip.is_cue for clip in self._clips)

    @property
    def seconds_ready(self) -> float:
        """Of sound, before the first clip that is not yet rendered."""
        with self._lock:
            return (sum(len(samples) for _, samples in self._rendered()) - self._played) / self.rate

    def set_volume(self, volume: float) -> None:
        self._volume = volume

    def add(self, clip: Clip) -> None:
        with self._lock:
            self._clips.append(clip)

    def overlay(self, samples: Samples) -> None:
        """Mix this in now, whatever else is playing."""
        with self._lock:
            self._overlay = np.append(self._overlay, samples)

    def take_overlay(self) -> Samples:
        """For a speaker that mixes it in by itself."""
        with self._lock:
            overlay, self._overlay = self._overlay, _NOTHING
        return overlay * np.float32(self._volume)

    def hold(self, seconds: float) -> None:
        """Pause a sentence for so long, or with 0 resume it. Nothing else is ever held."""
        with self._lock:
            if self._clips and self._clips[0].sentence:
                if seconds and not self._held:
                    self._fade_out()
                self._held = max(round(seconds * self.rate), min(self._held, 1))

    def rewind(self) -> None:
        """Begin the present sentence again. Nothing else is ever played twice."""
        with self._lock:
            if self._clips and self._clips[0].sentence:
                self._played = 0

    def lengthen_gap(self, seconds: float) -> bool:
        """Only in the gap before a sentence. Returns whether the playlist is in one."""
        with self._lock:
            clip = self._clips[0] if self._clips and not self._played else None
            if not (clip and clip.sentence and self._quiet < clip.gap * self.rate):
                return False
            clip.require_gap(self._quiet / self.rate + seconds)
            return True

    def _fade_out(self) -> None:
        if self._played and (playing := self._clips[0].samples) is not None:
            tail = playing[self._played : self._played + round(FADE * self.rate)]
            self._fading = tail * np.linspace(1, 0, len(tail), dtype=np.float32)

    def clear(self) -> list[Clip]:
        """Drop all but the cues, and return what was dropped."""
        with self._lock:
            dropped = [clip for clip in self._clips if not clip.is_cue]
            self._overlay = _NOTHING
            if not self._held:
                self._fade_out()
            self._clips = deque(clip for clip in self._clips if clip.is_cue)
            self._played = self._held = 0
        for clip in dropped:
            clip.drop()
        return dropped

    def upcoming(self) -> Upcoming:
        """What `pull` will give, as far as it has been rendered, unless something is changed."""
        parts, most = [_NOTHING], round(_FAR_AHEAD * self.rate)
        with self._lock:
            played, quiet, overlay = self._played, self._quiet, self._overlay
            for clip, samples in self._rendered():
                if sum(map(len, parts)) > most:
                    break
                gap = 0 if played else self._gap_left(clip, quiet)
                parts += [np.zeros(gap, np.float32), samples[played : played + 2 * most + 1]]
                played, quiet = 0, 0 if len(parts[-1]) else quiet + gap
        whole = np.concatenate(parts)
        is_cut = len(parts[-1]) > 2 * most
        return Upcoming(np.trim_zeros(self._mixed(whole, overlay), "b"), is_cut)

    def pull(self, count: int, *, may_begin: bool = True) -> Samples:
        """Unless it `may_begin`, a clip with any sound in it waits."""
        out = np.zeros(count, np.float32)
        with self._lock:
            at, resumes, self._held = 0, 0 < self._held <= count, max(0, self._held - count)
            while (
                not self._held
                and self._clips
                and at < count
                and (samples := self._clips[0].samples) is not None
            ):
                clip = self._clips[0]
                if not self._played:
                    gap = min(self._gap_left(clip, self._quiet), count - at)
                    at, self._quiet = at + gap, self._quiet + gap
                    if at == count or (not may_begin and samples.any()):
                        break
                    if clip.sentence:
                        timing = ((self._pulled + at) / self.rate, len(samples) / self.rate)
                        self.said = (*self.said[-5:], (clip.sentence, *timing))
                    clip.start()
                part = samples[self._played : self._played + count - at]
                out[at : at + len(part)] = part
                at, self._played = at + len(part), self._played + len(part)
                self._quiet = 0 if len(part) else self._quiet
                if self._played == len(samples):
                    self._clips.popleft()
                    self._played = 0
            self._quiet += count - at
            self._pulled += count
            overlay, self._overlay = self._overlay[:count], self._overlay[count:]
            fading, self._fading = self._fading[:count], self._fading[count:]
        if resumes:
            out *= np.linspace(0, 1, count, dtype=np.float32)
        out[: len(fading)] += fading
        return self._mixed(out, overlay)

    def _rendered(self) -> Iterator[tuple[Clip, Samples]]:
        """The clips before the first that is not."""
        for clip in self._clips:
            if clip.samples is None:
                return
            yield clip, clip.samples

    def _gap_left(self, clip: Clip, quiet: int) -> int:
        return max(0, round(clip.gap * self.rate) - quiet)

    def _mixed(self, samples: Samples, overlay: Samples) -> Samples:
        if len(overlay) > len(samples):
            samples = np.pad(samples, (0, len(overlay) - len(samples)))
        samples[: len(overlay)] += overlay
        return np.asarray(np.clip(samples * self._volume, -1, 1), np.float32)
