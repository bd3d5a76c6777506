"""Times read off the tapes of a room."""

import numpy as np

from host.audio import sounds
from host.audio.samples import RATE, Samples, frames, resampled
from host.audio.sounds import Sound
from scripts.bench.players import Sitting
from scripts.bench.room import BLOCK, Place, Tape

_AUDIBLE = 0.002


def _audible(tape: Tape, start: float, end: float) -> list[float]:
    times, blocks = tape.between(start, end)
    return [times[at] for at in np.flatnonzero(blocks.std(axis=1) > _AUDIBLE)]


def first_sound(tape: Tape, after: float) -> float | None:
    return next(iter(_audible(tape, after, np.inf)), None)


def last_sound(tape: Tape, before: float) -> float:
    return _audible(tape, before - 3, before)[-1]


def _correlation(played: Samples, sound: Samples) -> Samples:
    """For each sample, how much of `sound` begins there: 1 for all of it."""
    size = len(played) + len(sound)
    product = np.fft.rfft(played, size) * np.fft.rfft(sound, size).conj()
    return np.asarray(np.fft.irfft(product, size)[: len(played)] / (sound @ sound), np.float32)


def _likeness(tape: Tape, sound: Samples, start: float, end: float) -> tuple[list[float], Samples]:
    times, blocks = tape.between(start, end)
    return times, _correlation(blocks.ravel(), sound)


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


def hourglass_lengths(
    room: Place, game: Sitting, *, with_dropouts: bool = True, rate: int = 48_000
) -> list[float]:
    """From the first grain to the horn, in samples at the speaker, of each that ran out.

    The sand is never silent, so zeros in it are a dropout, which a busy machine can cause.
    `rate` is the link's, since the grains differ by it.
    """
    lengths, grains = [], resampled(sounds.hourglass(1, rate), rate, RATE)[: RATE // 2]
    for go in game.of("go"):
        played = room.speaker.between(go["at"] - 0.3, go["at"] + go["seconds"] + 1.2)[1].ravel()
        played = played if with_dropouts else played[played != 0]
        sand = _correlation(played[: round(1.2 * RATE)], grains)
        horn = _correlation(played, sounds.made(Sound.HORN, RATE))
        if len(horn) and horn.max() > 0.7:
            lengths.append(float(horn.argmax() - sand.argmax()) / RATE)
    return lengths
