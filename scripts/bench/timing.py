"""Times read off the tapes of a room."""

import numpy as np

from host.audio import sounds
from host.audio.samples import RATE, Samples, frames, resampled
from host.audio.sounds import Sound
from scripts.bench.players import Sitting
from scripts.bench.room import BLOCK, Room, Tape

_AUDIBLE = 0.002


def _audible(tape: Tape, start: float, end: float) -> list[float]:
    times, blocks = tape.between(start, end)
    return [times[at] for at in np.flatnonzero(blocks.std(axis=1) > _AUDIBLE)]


def first_sound(tape: Tape, after: float) -> float | None:
    return next(iter(_audible(tape, after, np.inf)), None)


def last_sound(tape: Tape, before: float) -> float:
    return _audible(tape, before - 3, before)[-1]


def _likeness(tape: Tape, sound: Samples, start: float, end: float) -> tuple[list[float], Samples]:
    """For each sample of the tape, how much of `sound` begins there: 1 for all of it."""
    times, blocks = tape.between(start, end)
    size = blocks.size + len(sound)
    product = np.fft.rfft(blocks.ravel(), size) * np.fft.rfft(sound, size).conj()
    return times, np.fft.irfft(product, size)[: blocks.size] / (sound @ sound)


def found(tape: Tape, sound: Samples, after: float) -> float:
    """When a sound that was played since then began."""
    times, likeness = _likeness(tape, sound, after, np.inf)
    return times[likeness.argmax() // BLOCK]


def speech_ends(sound: Samples) -> float:
    """Seconds to the last moment within 26 dB of the loudest."""
    levels = frames(sound, BLOCK).std(axis=1)
    return float(np.flatnonzero(levels > levels.max() / 20)[-1] * BLOCK / RATE)


def ticks(tape: Tape, start: float, end: float) -> list[float]:
    times, likeness = _likeness(tape, sounds.made(Sound.TICK, RATE), start, end)
    high = np.flatnonzero(likeness > 0.7)
    return [times[at // BLOCK] for at in high[np.diff(high, prepend=-RATE) > RATE // 20]]


def hourglass_lengths(room: Room, game: Sitting) -> list[float]:
    """From the first grain to the horn, in samples at the speaker, of each that ran out."""
    lengths, grains = [], resampled(sounds.hourglass(1, 48_000), 48_000, RATE)[: RATE // 2]
    for go in game.of("go"):
        start = go["at"] - 0.3
        _, sand = _likeness(room.speaker, grains, start, start + 1.2)
        _, horn = _likeness(
            room.speaker, sounds.made(Sound.HORN, RATE), start, start + go["seconds"] + 1.5
        )
        if len(horn) and horn.max() > 0.7:
            lengths.append(float(horn.argmax() - sand.argmax()) / RATE)
    return lengths
