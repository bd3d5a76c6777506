"""The host's sounds, made from scratch. None starts as sharply as a clap."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto

import numpy as np

from host.audio.samples import Samples, silence

WARNING_SECONDS = 3
"""The last seconds of the hourglass, each of which begins with a beep."""


class Sound(StrEnum):
    DIE = auto()
    STEP = auto()
    TICK = auto()
    SAND = auto()
    WARNING = auto()
    HORN = auto()
    CHIME = auto()
    TURN = auto()
    FANFARE = auto()


def _tone(
    rate: int, pitch: float, seconds: float, level: float, partials: Sequence[float] = (1.0,)
) -> Samples:
    time = np.arange(round(seconds * rate)) / rate
    wave = sum(part * np.sin(2 * np.pi * pitch * n * time) for n, part in enumerate(partials, 1))
    shape = np.minimum(1, time / 0.012) * np.cos(np.pi / 2 * time / seconds)
    return np.asarray(level * shape * wave / sum(partials), np.float32)


def _tune(rate: int, pitches: Sequence[float], each: float, last: float) -> Samples:
    lengths = [each] * (len(pitches) - 1) + [last]
    notes = zip(pitches, lengths, strict=True)
    return np.concatenate([_tone(rate, *note, 0.3, (1, 0.3, 0.1)) for note in notes])


def _die(rate: int) -> Samples:
    bounces = ((620, 0.07), (540, 0.05), (660, 0.035), (580, 0.02), (610, 0.06))
    taps = [
        (_tone(rate, pitch, 0.03, 0.3, (1, 0, 0.6)), silence(gap, rate)) for pitch, gap in bounces
    ]
    return np.concatenate([part for tap in taps for part in tap])


def _sand(rate: int, seconds: float) -> Samples:
    """A soft trickle, pitched above most of speech so that it hides no word."""
    random = np.random.default_rng(0)
    spectrum = np.fft.rfft(random.normal(size=2 * rate))
    pitches = np.fft.rfftfreq(2 * rate, 1 / rate)
    hiss = np.fft.irfft(spectrum * np.exp(-(((pitches - 6500) / 1300) ** 2)))
    grains = np.interp(
        np.arange(2 * rate), np.linspace(0, 2 * rate, 90), random.uniform(0.4, 1, 90)
    )
    return np.resize(0.012 * grains * hiss / hiss.std(), round(seconds * rate)).astype(np.float32)


_MAKERS: dict[Sound, Callable[[int], Samples]] = {
    Sound.DIE: _die,
    Sound.STEP: lambda rate: np.append(_tone(rate, 330, 0.07, 0.3, (1, 0.4)), silence(0.04, rate)),
    Sound.TICK: lambda rate: _tone(rate, 3520, 0.05, 0.1),
    Sound.SAND: lambda rate: _sand(rate, 1.5),
    Sound.WARNING: lambda rate: _tone(rate, 1320, 0.08, 0.12),
    Sound.HORN: lambda rate: _tone(rate, 233, 0.35, 0.5, (1, 0.8, 0.6, 0.5, 0.3, 0.2)),
    Sound.CHIME: lambda rate: _tune(rate, (784, 1047), 0.1, 0.25),
    Sound.TURN: lambda rate: _tune(rate, (587, 440), 0.08, 0.14),
    Sound.FANFARE: lambda rate: _tune(rate, (523, 659, 784, 1047, 784, 1047), 0.13, 0.5),
}


def made(sound: Sound, rate: int) -> Samples:
    return _MAKERS[sound](rate)


def hourglass(seconds: float, rate: int) -> Samples:
    """The sand, its warnings and the horn in one piece, so that nothing can stretch it."""
    sand, warning = _sand(rate, seconds), made(Sound.WARNING, rate)
    for left in range(1, WARNING_SECONDS + 1):
        if (at := len(sand) - left * rate) > 0:
            sand[at : at + len(warning)] += warning
    return np.append(sand, made(Sound.HORN, rate))
