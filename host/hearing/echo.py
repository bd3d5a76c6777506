"""Take the host's own sound out of what the microphone hears, and know when that fails.

Subtraction is used while it is seen to work, and players can then talk over the host. Until it
has learnt the room, or where it cannot, WebRTC's canceller cleans the sound and the host takes
turns: whatever is heard while its own echo may be about is put down to itself.
"""

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from host.hearing import frames
from host.hearing.echo_path import FRAMES, EchoPath
from host.sound import RATE, Samples, decibels

_BLOCK = RATE // 100
"""WebRTC works on 10 ms at a time."""
_AUDIBLE = -36.0
"""Decibels at which the host is talking or sounding. The sand is quieter."""
_FAINT, _SILENT = -50.0, -80.0
_MEMORY, _LONGEST_DELAY, _RINGS = frames.count(6.0), frames.count(1.6), frames.count(0.3)
_EVIDENCE = frames.count(2.0)
_WORKS, _BEST = 15.0, 30.0
"""Decibels of echo removed: the least that will do, and the most that is counted on."""
_MARGIN = 9.0
"""Decibels by which a player must stand above what is usually left of the echo."""
_SEARCH = frames.count(0.25)
"""How long a delay that has jumped is looked for, before the room is learnt anew."""
_SLIP, _EXPLAINED = 8, 0.5
"""Samples by which the echo may have slipped, and the share of a frame that this must explain."""


def _is_slipped_echo(rest: Samples, echo: Samples) -> bool:
    """When a clock drifts, what subtraction leaves is made of the echo, a few samples off."""
    shifts = np.lib.stride_tricks.sliding_window_view(echo.astype(float), 2 * _SLIP + 1)
    rest, products = rest[_SLIP:-_SLIP], shifts.T @ shifts
    fit = np.linalg.solve(
        products + (1e-5 * products[0, 0] + 1e-12) * np.eye(len(products)), rest @ shifts
    )
    return bool(fit @ (rest @ shifts) > _EXPLAINED * (rest @ rest))


class Echo:
    def __init__(self) -> None:
        self._path, self._webrtc = EchoPath(), EchoCanceller(RATE)
        self._waiting = np.zeros((0, 2), np.float32)
        self._for_webrtc = np.zeros((0, 2), np.float32)
        self._from_webrtc = np.zeros(_BLOCK, np.float32)
        self._played: deque[float] = deque([_SILENT] * _MEMORY, _MEMORY)
        self._heard: deque[float] = deque([_SILENT] * _MEMORY, _MEMORY)
        self._echoes: deque[float] = deque([_SILENT], _RINGS)
        self._room: deque[float] = deque([-60.0], _MEMORY)
        """Levels heard while the host was quiet."""
        self._record: deque[tuple[float, float]] = deque(maxlen=_EVIDENCE)
        """Levels before and after subtraction, while it was not."""
        self._gains: deque[float] = deque(maxlen=_EVIDENCE)
        """Decibels from speaker to microphone."""
        self._delay = frames.count(0.3)
        self.delay = 0.0
        """Seconds, once they have been measured."""
        self.is_found = False
        self._energies = np.zeros(2)
        self._astray = 0
        """Frames for which subtraction has done harm."""
        self.upsets = 0
        """How often the echo has changed. What got through just before each was the host's own."""

    def remove(self, heard: Samples, played: Samples) -> list[tuple[Samples, bool]]:
        """Whole frames of cleaned sound, each with whether the host could account for it."""
        both = np.concatenate([self._waiting, np.stack([heard, played], axis=1)])
        whole = len(both) // frames.SIZE * frames.SIZE
        self._waiting = both[whole:]
        return [self._clean(frame) for frame in both[:whole].reshape(-1, frames.SIZE, 2)]

    def forget(self) -> None:
        self._path.forget()
        self._record.clear()
        self._astray = 0
        self.upsets += 1

    @property
    def is_subtracted(self) -> bool:
        return self._removed() is not None

    def _clean(self, frame: Samples) -> tuple[Samples, bool]:
        heard, played = frame.T
        before, level = decibels(frame.T.ravel(), frames.SIZE).tolist()
        self._heard.append(before)
        self._played.append(level)
        recent = list(self._played)[-_LONGEST_DELAY - _RINGS :]
        if max(recent) <= _SILENT:
            self._room.append(before)
            return heard, False
        rest, muted = self._path.remove(heard, played), self._by_webrtc(frame)
        after, echo = decibels(np.append(rest, heard - rest), frames.SIZE).tolist()
        self._echoes.append(echo)
        self._astray = self._astray + 1 if self._has_moved(heard, rest) or self._astray else 0
        if (
            after > max(echo - _WORKS, _FAINT)
            and echo > _AUDIBLE
            and self.is_subtracted
            and self._path.follow()
        ):
            self._astray, self._energies, self.upsets = 0, np.zeros(2), self.upsets + 1
            return rest, True
        if self._astray > (_SEARCH if self.is_subtracted else 0):
            self.forget()
        elif self._astray:
            return heard, True
        if recent[-1 - self._delay] >= _AUDIBLE:
            self._record.append((before, after))
            self._gains.append(echo - recent[-1 - self._delay])
        if len(self._record) < _EVIDENCE or level >= _AUDIBLE:
            self._find_delay()
        may_echo = max(recent[-1 - self._delay - _RINGS :]) >= _AUDIBLE
        if not may_echo:
            self._room.append(after)
        if after > before + 3:
            # A path that is half learnt rings on into the pauses between the host's sentences.
            rest, after = heard, before
        removed = self._removed()
        if removed is None:
            return (muted if may_echo or max(recent[-FRAMES:]) > _SILENT else heard), may_echo
        # What is left of a loud sound can come before the sound itself.
        coming = max(recent[-1 - self._delay :]) + float(np.median(self._gains or [_SILENT]))
        usual = max(max(*self._echoes, coming) - removed + _MARGIN, _FAINT)
        if may_echo and usual <= after < echo + 3:
            return rest, _is_slipped_echo(rest, heard - rest)
        return rest, may_echo and after < usual

    def _by_webrtc(self, frame: Samples) -> Samples:
        waiting = np.concatenate([self._for_webrtc, frame])
        whole = len(waiting) // _BLOCK * _BLOCK
        blocks = waiting[:whole].reshape(-1, _BLOCK, 2)
        done = [self._webrtc.process(block[:, 0].copy(), block[:, 1].copy()) for block in blocks]
        ready = np.concatenate([self._from_webrtc, *done])
        self._for_webrtc, self._from_webrtc = waiting[whole:], ready[frames.SIZE :]
        return ready[: frames.SIZE]

    def _has_moved(self, heard: Samples, rest: Samples) -> bool:
        """When the delay jumps or the speaker is moved, subtracting adds sound."""
        self._energies = 0.8 * self._energies + [heard @ heard, rest @ rest]
        before, after = self._energies
        return bool(after > 1.3 * before + 0.05)

    def _removed(self) -> float | None:
        """How much of the echo subtraction has lately removed, if that is enough to trust it."""
        if len(self._record) < _EVIDENCE // 2:
            return None
        before, after = np.array(self._record).T
        removed = float(np.percentile(before - after, 65))
        nothing_left = np.percentile(after, 35) < max(np.median(self._room) + 3, -60)
        return min(max(removed, _WORKS + 3), _BEST) if removed >= _WORKS or nothing_left else None

    def _find_delay(self) -> None:
        heard, played = (10 ** (np.array(levels) / 40) for levels in (self._heard, self._played))
        heard, played = heard - heard.mean(), played - played.mean()
        follows = np.correlate(heard, played, "full")[_MEMORY - 1 :][:_LONGEST_DELAY]
        if follows.max() > 0.5 * np.linalg.norm(heard) * np.linalg.norm(played):
            self._delay = int(follows.argmax())
            self.delay, self.is_found = self._delay * frames.SECONDS, True
