"""Find sound devices by name."""

import ctypes
import sys
from collections import Counter
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from host.base.errors import BadInput, Message, Trouble
from host.base.spelling import printable

Direction = Literal["input", "output"]
DEVICE_NOUNS: dict[Direction, Message] = {
    "input": Message("sound-device-input"),
    "output": Message("sound-device-output"),
}

ALIASES = frozenset({"default", "sysdefault", "pulse", "pipewire"})
"""ALSA's names for whichever device the system has chosen."""
_MME_NAME = 31
"""Characters: all that MME, the default sound interface of Windows, keeps of a name."""


class NoDevice(Trouble):
    pass


class NoSuchDevice(BadInput):
    pass


class DeviceInfo(NamedTuple):
    number: int
    name: str
    """No other device of its direction has it."""
    listed_as: str
    """PortAudio's name for it, which may be cut short or shared."""


def library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise NoDevice("portaudio-missing") from error
    except Exception as error:  # Its own error cannot be named before it is imported.
        raise NoDevice("portaudio-failed", error=str(error)) from error
    return sounddevice


def rescan() -> None:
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
        raise NoDevice("portaudio-failed", error=str(error)) from error


def devices(direction: Direction) -> list[DeviceInfo]:
    """The default comes first. One stream cannot span two of a system's sound interfaces."""
    sounddevice = library()
    try:
        default = sounddevice.query_devices(kind=direction)
    except (sounddevice.PortAudioError, ValueError):
        return []
    able = [each for each in sounddevice.query_devices() if each[f"max_{direction}_channels"]]
    listed = {each["index"]: each["name"] for each in able if each["hostapi"] == default["hostapi"]}
    names = listed
    if sys.platform == "win32" and sounddevice.query_hostapis(default["hostapi"])["name"] == "MME":
        names = _mme_names(direction, listed, {e["name"] for e in able if e["index"] not in listed})
    found, times = [], Counter[str]()
    for number, name in names.items():
        times[name] += 1
        unique = name if times[name] == 1 else f"{name.rstrip()} #{times[name]}"
        found.append(DeviceInfo(number, printable(unique), printable(listed[number])))
    return sorted(found, key=lambda each: each.number != default["index"])


def _mme_names(direction: Direction, listed: dict[int, str], elsewhere: set[str]) -> dict[int, str]:
    """Leaves the Sound Mapper out, and completes cut names from the other sound interfaces."""

    def whole(name: str) -> str:
        longer = [each for each in elsewhere if each.startswith(name) and each != name]
        is_cut = len(name) >= _MME_NAME and name not in elsewhere
        return longer[0] if is_cut and len(longer) == 1 else name

    # The mapper comes first. Windows translates its name, but the ending is PortAudio's own.
    return {
        number: whole(name)
        for number, name in listed.items()
        if not (number == min(listed) and name.endswith(f" - {direction.capitalize()}"))
    }


def named(known: list[DeviceInfo], name: str) -> DeviceInfo | None:
    """By a whole name, as it was remembered."""
    matches = [each for each in known if name.casefold() == each.name.casefold()] or [
        each for each in known if name.casefold() == each.listed_as.casefold()
    ]
    return next(iter(matches), None)


def find(direction: Direction, part: str) -> DeviceInfo | None:
    """The default, if no part of a name is given."""
    known = devices(direction)
    if not part:
        return next(iter(known), None)
    if exact := named(known, part):
        return exact
    matches = [each for each in known if part.casefold() in each.name.casefold()] or [
        each for each in known if _may_be_cut_from(each, part)
    ]
    if len(matches) == 1:
        return matches[0]
    raise NoSuchDevice(
        "sound-device-ambiguous" if matches else "sound-device-unknown",
        device=DEVICE_NOUNS[direction],
        name=printable(part),
        choices="; ".join(each.name for each in matches or known) or Message("sound-device-none"),
    )


def _may_be_cut_from(device: DeviceInfo, name: str) -> bool:
    """Where no other sound interface gave its whole name. A space at the cut is not kept."""
    cut = device.listed_as.rstrip()
    is_whole = device.name.partition(" #")[0].rstrip() != cut
    return not is_whole and cut.casefold() == name[:_MME_NAME].rstrip().casefold()
