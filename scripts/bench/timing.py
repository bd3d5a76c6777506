"""Times read off the tapes of a room."""

import numpy as np

from host.sound import RATE
from scripts.bench.players import Sitting
from scripts.bench.room import BLOCK, Room, Tape

_AUDIBLE = 0.002


def levels(tape: Tape, start: float, end: float) -> tuple[list[float], list[float]]:
    times, blocks = tape.between(start, end)
    return times, np.sqrt((blocks**2).mean(axis=1)).tolist()


def first_sound(tape: Tape, after: float) -> float:
    return next(
        at for at, level in zip(*levels(tape, after, np.inf), strict=True) if level > _AUDIBLE
    )


def last_speech(tape: Tape, start: float, end: float) -> float:
    """The last moment within 26 dB of the loudest."""
    times, found = levels(tape, start, end)
    floor = max(found) / 20
    return max(at for at, level in zip(times, found, strict=True) if level > floor)


def hourglass_lengths(room: Room, game: Sitting) -> list[float]:
    """From the first grain to the horn, counted in samples at the speaker, of each that ran out."""
    lengths = []
    for go in game.of("go"):
        _, blocks = room.speaker.between(go["at"] - 0.15, go["at"] + go["seconds"] + 1)
        power = np.abs(np.fft.rfft(blocks * np.hanning(BLOCK))) ** 2
        low, high = power[:, :10].sum(axis=1), power[:, 25:].sum(axis=1)
        sand = np.flatnonzero((high > 1e-3) & (high > 100 * low))
        horn = np.flatnonzero(power[:, :4].sum(axis=1) > 1)
        horn = horn[horn > sand[0]] if len(sand) else horn[:0]
        if len(horn) and (length := (horn[0] - sand[0]) * BLOCK / RATE) > go["seconds"] - 0.3:
            lengths.append(float(length))
    return lengths
