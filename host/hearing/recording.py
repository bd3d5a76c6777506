"""Give a recording to the ear as if it were the room."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from host.audio.downmix import Downmix
from host.audio.samples import RATE, Samples, frames, resampled, silence
from host.base.errors import BadInput
from host.hearing.attribution import loudest
from host.hearing.dc_offset import DcRemover
from host.hearing.ear import Ear
from host.hearing.expectation import Expectation
from host.hearing.frames import SIZE, Framer
from host.hearing.matching import best_match
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.speakers.encoder import EncoderSource
from host.hearing.speakers.prints import VoicePrint
from host.hearing.speakers.syllables import SyllableTracker
from host.hearing.utterance import Attempt, Utterance

LONGEST = 600  # Seconds. A recording is held in memory whole.
_TRAILING_SILENCE = 2.0  # Seconds added, so that the last utterance ends.


def check(path: Path) -> None:
    if not path.is_file():
        raise BadInput("recording-not-found", path=path)
    try:
        seconds = soundfile.info(path).duration
    except (RuntimeError, TypeError) as error:
        raise BadInput("recording-not-audio", path=path) from error
    if seconds > LONGEST:
        raise BadInput("recording-too-long", path=path, minutes=LONGEST // 60)


def load(path: Path) -> Samples:
    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except RuntimeError as error:
        raise BadInput("recording-not-audio", path=path) from error
    return resampled(Downmix(rate).mono(np.clip(np.nan_to_num(samples), -1, 1)), rate, RATE)


def _played_to(ear: Ear, samples: Samples) -> Iterator[Utterance | Attempt]:
    samples = np.append(samples, silence(_TRAILING_SILENCE))
    return ear.hear(samples, np.zeros_like(samples), hurried=True)


def voice_print(samples: Samples, encoder: EncoderSource) -> VoicePrint | None:
    """Of the loudest speaker. None if no one speaks."""
    framer, syllables = Framer(), SyllableTracker(encoder)
    samples = DcRemover().remove(np.append(samples, silence(_TRAILING_SILENCE)))
    for each in frames(samples, SIZE):
        syllables.hear(framer.frame(each))
    return VoicePrint.of(loudest(syllables.between(0, math.inf)))


def utterances(
    samples: Samples,
    recogniser: Recogniser,
    expected: Expectation,
    encoder: EncoderSource = lambda: None,
) -> list[Utterance]:
    """The last result for each piece of speech, which is what a game ends up with."""
    ear = Ear(recogniser, encoder=encoder)
    ear.expect(expected)
    heard = (each for each in _played_to(ear, samples) if isinstance(each, Utterance))
    results: list[Utterance | None] = []
    for utterance in heard:
        if not utterance.revises:
            results.append(None)
        # An empty final result leaves a whole answer standing, since a game has acted on it.
        match = best_match(utterance.hypotheses, expected)
        if (utterance.final and utterance.hypotheses) or (match and match.is_whole):
            results[-1] = replace(utterance, final=True, revises=False, unchanged=False)
    return list(filter(None, results))


def attempt(
    samples: Samples,
    recogniser: Recogniser,
    expected: Expectation | None,
    encoder: EncoderSource = lambda: None,
) -> Attempt:
    """The hourglass runs for as long as the recording."""
    ear = Ear(recogniser, encoder=encoder)
    ear.begin_attempt(expected, len(samples) / RATE)
    return next(
        each for each in _played_to(ear, samples) if isinstance(each, Attempt) and each.over
    )
