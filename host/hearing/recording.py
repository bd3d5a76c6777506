"""Give a recording to the ear as if it were the room."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from host.downmix import Downmix
from host.errors import BadInput
from host.hearing.ear import Ear
from host.hearing.recogniser import Recogniser
from host.sound import RATE, Samples, resampled, silence
from host.speech import Attempt, Expectation, Utterance

LONGEST = 600
"""Seconds."""


def check(path: Path) -> None:
    if not path.is_file():
        raise BadInput(f"There is no file {path}. Check the name.")
    try:
        seconds = soundfile.info(path).duration
    except (RuntimeError, TypeError) as error:
        raise _not_audio(path) from error
    if seconds > LONGEST:
        raise BadInput(f"{path} is longer than {LONGEST // 60} minutes. Cut it into pieces.")


def _not_audio(path: Path) -> BadInput:
    return BadInput(f"{path} is not audio that I can read. Give a WAV, FLAC, Ogg or MP3 file.")


def load(path: Path) -> Samples:
    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except RuntimeError as error:
        raise _not_audio(path) from error
    return resampled(Downmix(rate).mono(np.clip(np.nan_to_num(samples), -1, 1)), rate, RATE)


def _played_to(ear: Ear, samples: Samples) -> Iterator[Utterance | Attempt]:
    samples = np.append(samples, silence(2.0))
    return ear.hear(samples, np.zeros_like(samples), hurried=True)


def utterances(samples: Samples, recogniser: Recogniser, expected: Expectation) -> list[Utterance]:
    ear = Ear(recogniser)
    ear.expect(expected)
    heard = (each for each in _played_to(ear, samples) if isinstance(each, Utterance))
    whole: list[Utterance] = []
    for utterance in heard:
        whole[len(whole) - utterance.amends :] = [replace(utterance, amends=False)]
    return whole


def attempt(samples: Samples, recogniser: Recogniser, expected: Expectation | None) -> Attempt:
    """The hourglass runs for as long as the recording."""
    ear = Ear(recogniser)
    ear.begin_attempt(expected, len(samples) / RATE)
    return next(
        each for each in _played_to(ear, samples) if isinstance(each, Attempt) and each.over
    )
