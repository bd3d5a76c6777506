"""Judge a microphone and a room from what was recorded in them."""

from typing import NamedTuple

import numpy as np

from host.hearing import frames
from host.hearing.dc_offset import DcRemover
from host.hearing.echo import Echo
from host.sound import Samples, decibels

_QUIET, _STANDS_OUT, _CLIPPED, _LATE = -48.0, 12.0, 0.01, 0.35


class Finding(NamedTuple):
    good: bool | None
    """None where only the user can tell."""
    text: str


def level(heard: Samples) -> Finding:
    """Of a recording in which someone was asked to speak."""
    if not heard.any():
        return Finding(
            False,
            "The microphone gives pure silence. Unmute it, and allow this terminal to use it in "
            "the privacy settings, or choose another with --mic.",
        )
    behind, loudest = np.percentile(decibels(DcRemover().remove(heard), frames.SIZE), [15, 97])
    if (np.abs(heard) > 0.98).mean() > _CLIPPED:
        return Finding(False, "The microphone overloads. Turn its input level down.")
    if loudest < _QUIET:
        return Finding(False, "The microphone is too quiet. Turn its level up, or move it closer.")
    if loudest < behind + _STANDS_OUT:
        return Finding(
            False,
            "No voice stood out from the noise. Move the microphone nearer, or quiet the room.",
        )
    return Finding(
        True, f"The microphone is good: a voice is {loudest - behind:.0f} decibels above the room."
    )


def echo(heard: Samples, played: Samples) -> list[Finding]:
    """Of a recording of the host's own voice."""
    path = Echo()
    path.remove(DcRemover().remove(heard), played)
    if not path.is_found:
        text = (
            "The microphone did not hear the speaker. That is fine with headphones or a "
            "speakerphone. If you heard nothing either, turn it up, or choose one with --speaker."
        )
        return [Finding(None, text)]
    found = [Finding(True, f"The speaker works, {1000 * path.delay:.0f} milliseconds late.")]
    if path.delay > _LATE:
        found += [Finding(False, "That slows every reply. If it is Bluetooth, use a cable.")]
    if path.is_subtracted:
        return [*found, Finding(True, "The echo is cancelled, so you can talk over me.")]
    text = (
        "The echo cannot be cancelled, so wait for me to finish before you answer. To mend it, "
        "turn the speaker down, or use one device as both speaker and microphone."
    )
    return [*found, Finding(False, text)]
