"""Judge a microphone and a room from what was recorded in them."""

from typing import NamedTuple

import numpy as np

from host.audio.samples import Samples, decibels
from host.base.errors import Message
from host.hearing import frames
from host.hearing.dc_offset import DcRemover
from host.hearing.echo.canceller import EchoCanceller

_MIN_SPEECH_DB = -48.0
"""dBFS of the loudest speech, under which a microphone is too quiet."""
_MIN_SNR_DB = 12.0
"""Decibels by which speech must stand above the noise floor."""
_MAX_CLIPPED = 0.01
"""The share of samples at full scale, over which the input is overloaded."""
_MAX_DELAY = 0.35
"""Seconds from speaker to microphone, over which replies feel slow."""


class Finding(NamedTuple):
    good: bool | None
    """None where only the user can tell."""
    message: Message


def level(heard: Samples) -> Finding:
    """Of a recording in which someone was asked to speak."""
    if not heard.any():
        return Finding(False, Message("checkup-silent"))
    noise, speech = np.percentile(decibels(DcRemover().remove(heard), frames.SIZE), [15, 97])
    if (np.abs(heard) > 0.98).mean() > _MAX_CLIPPED:
        return Finding(False, Message("checkup-clipping"))
    if speech < _MIN_SPEECH_DB:
        return Finding(False, Message("checkup-too-quiet"))
    if speech < noise + _MIN_SNR_DB:
        return Finding(False, Message("checkup-too-noisy"))
    return Finding(True, Message("checkup-level-good", decibels=f"{speech - noise:.0f}"))


def echo(heard: Samples, played: Samples) -> list[Finding]:
    """Of a recording of the host's own voice."""
    canceller = EchoCanceller()
    canceller.remove(DcRemover().remove(heard), played)
    if not canceller.has_echo:
        return [Finding(None, Message("checkup-no-echo"))]
    found = [Finding(True, Message("checkup-delay", milliseconds=round(1000 * canceller.delay)))]
    if canceller.delay > _MAX_DELAY:
        found += [Finding(False, Message("checkup-delay-long"))]
    if canceller.is_full_duplex:
        return [*found, Finding(True, Message("checkup-full-duplex"))]
    return [*found, Finding(False, Message("checkup-half-duplex"))]
