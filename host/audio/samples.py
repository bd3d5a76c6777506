"""Sound as every part passes it round: mono floats from -1 to 1."""

import numpy as np
import numpy.typing as npt
import soxr

Samples = npt.NDArray[np.float32]

RATE = 16_000
"""Samples a second of everything that is heard."""

VOICE_RATE = 22_050
"""Samples a second of a rendered line."""

_FULL_SCALE = 32768
"""Of 16-bit samples."""


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def from_pcm(data: bytes) -> Samples:
    """Of little-endian 16-bit samples."""
    return np.asarray(np.frombuffer(data, "<i2") / _FULL_SCALE, np.float32)


def to_pcm(samples: Samples) -> npt.NDArray[np.int16]:
    return np.asarray(np.clip(samples, -1, 1) * (_FULL_SCALE - 1)).astype("<i2")


def resampled(samples: Samples, source: float, target: float) -> Samples:
    if source == target:
        return samples
    return np.asarray(soxr.resample(samples, source, target), np.float32)


def frames(samples: Samples, size: int) -> Samples:
    """Whole frames of `size` samples, one a row."""
    return samples[: len(samples) // size * size].reshape(-1, size)


def decibels(samples: Samples, size: int) -> Samples:
    """The level of each frame of `size` samples."""
    return np.asarray(10 * np.log10((frames(samples, size) ** 2).mean(axis=1) + 1e-10), np.float32)
