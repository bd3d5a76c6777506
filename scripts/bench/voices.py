"""Things for players to say: synthetic speech, and human recordings where there are any."""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from host.audio.samples import RATE, VOICE_RATE, Samples, frames, resampled, silence
from host.cli.fetching import fetch
from host.hearing import recording
from host.voice.piper import Piper
from host.voice.voice import Voice

LEVEL = 0.1
"""About as loud as the host."""


def levelled(samples: Samples, level: float = LEVEL) -> Samples:
    power = (frames(samples, RATE // 50) ** 2).mean(axis=1)
    return np.asarray(
        samples * level / np.sqrt(power[power > power.max() / 100].mean()), np.float32
    )


def trimmed(samples: Samples) -> Samples:
    size = RATE // 100
    levels = np.sqrt((frames(samples, size) ** 2).mean(axis=1))
    loud = np.flatnonzero(levels > levels.max() / 40)
    return samples[max(0, loud[0] - 4) * size : (loud[-1] + 6) * size]


@cache
def _voice(name: str) -> Voice:
    """Without Piper's random variation, so that a test hears the same sound every time."""
    return Piper(fetch(f"piper-{name}"), deterministic=True)


@cache
def synthetic(text: str, voice: str = "john", pace: float = 1.0) -> Samples:
    return levelled(resampled(_voice(voice).render(text, pace), VOICE_RATE, RATE))


def human(recordings: Path, group: str, *texts: str) -> list[tuple[str, Samples]]:
    with (recordings / "clips.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["group"] == group]
    return [
        (row["text"], levelled(recording.load(recordings / row["file"])))
        for row in rows
        if not texts or row["text"] in texts
    ]


def speakers_takes(recordings: Path, folder: str) -> dict[str, dict[str, list[Samples]]]:
    found: dict[str, dict[str, list[Samples]]] = {}
    with (recordings / "clips.csv").open() as file:
        for row in (row for row in csv.DictReader(file) if row["file"].startswith(f"{folder}/")):
            clip = levelled(recording.load(recordings / row["file"]))
            found.setdefault(row["speaker"], {}).setdefault(row["text"], []).append(clip)
    return found


def mixed(sounds: list[tuple[float, Samples]]) -> Samples:
    """Each sound from its own time on."""
    whole = silence(max(at + len(sound) / RATE for at, sound in sounds) + 0.1)
    for at, sound in sounds:
        whole[round(at * RATE) :][: len(sound)] += sound
    return whole
