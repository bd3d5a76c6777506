"""Find sound devices by name."""

import ctypes
import sys
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from host.errors import BadInput, Trouble
from host.spelling import printable

Kind = Literal["input", "output"]
WHAT: dict[Kind, str] = {"input": "microphone", "output": "speaker"}


class NoDevice(Trouble):
    pass


class NoSuchDevice(BadInput):
    pass


class Found(NamedTuple):
    number: int
    name: str


def library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise NoDevice("PortAudio is not installed (on Debian: libportaudio2)") from error
    except Exception as error:  # Its own error cannot be named before it is imported.
        raise NoDevice(f"PortAudio will not start ({error})") from error
    return sounddevice


def look_again() -> None:
    """PortAudio lists the devices only as it starts, and ALSA reads its set-up only once."""
    sounddevice = library()
    with suppress(sounddevice.PortAudioError):
        sounddevice._terminate()
    if sys.platform == "linux":
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_config_update_free_global()
    try:
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise NoDevice(f"PortAudio will not start ({error})") from error


def devices(kind: Kind) -> list[Found]:
    """The default comes first. One stream cannot span two of a system's sound interfaces."""
    sounddevice = library()
    try:
        usual = sounddevice.query_devices(kind=kind)
    except (sounddevice.PortAudioError, ValueError):
        return []
    able = (
        each
        for each in sounddevice.query_devices()
        if each[f"max_{kind}_channels"] and each["hostapi"] == usual["hostapi"]
    )
    ranked = sorted(able, key=lambda each: each["index"] != usual["index"])
    return [Found(each["index"], printable(each["name"])) for each in ranked]


def find(kind: Kind, part: str) -> Found | None:
    """The default, if no part of a name is given."""
    known = devices(kind)
    if not part:
        return next(iter(known), None)
    matches = [each for each in known if part.casefold() == each.name.casefold()][:1] or [
        each for each in known if part.casefold() in each.name.casefold()
    ]
    if len(matches) == 1:
        return matches[0]
    names = "; ".join(each.name for each in matches or known) or "none"
    cause = "More than one" if matches else "No"
    raise NoSuchDevice(f"{cause} {WHAT[kind]} is called {printable(part)!r}. Choose from: {names}")
