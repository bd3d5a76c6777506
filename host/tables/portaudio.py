"""Find sound devices by name."""

import ctypes
import sys
from collections import Counter
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from host.errors import BadInput, Trouble
from host.spelling import printable

Kind = Literal["input", "output"]
WHAT: dict[Kind, str] = {"input": "microphone", "output": "speaker"}

ALIASES = frozenset({"default", "sysdefault", "pulse", "pipewire"})
"""ALSA's names for whichever device the system has chosen."""
_MME_NAME = 31
"""Characters: all that MME, the default sound interface of Windows, keeps of a name."""


class NoDevice(Trouble):
    pass


class NoSuchDevice(BadInput):
    pass


class Found(NamedTuple):
    number: int
    name: str
    """No other device of its kind has it."""
    listed_as: str
    """PortAudio's name for it, which may be cut short or shared."""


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
    able = [each for each in sounddevice.query_devices() if each[f"max_{kind}_channels"]]
    listed = {each["index"]: each["name"] for each in able if each["hostapi"] == usual["hostapi"]}
    names = listed
    if sys.platform == "win32" and sounddevice.query_hostapis(usual["hostapi"])["name"] == "MME":
        names = _mme_names(kind, listed, {e["name"] for e in able if e["index"] not in listed})
    found, times = [], Counter[str]()
    for number, name in names.items():
        times[name] += 1
        unique = name if times[name] == 1 else f"{name.rstrip()} #{times[name]}"
        found.append(Found(number, printable(unique), printable(listed[number])))
    return sorted(found, key=lambda each: each.number != usual["index"])


def _mme_names(kind: Kind, listed: dict[int, str], elsewhere: set[str]) -> dict[int, str]:
    """Leaves the Sound Mapper out, and completes cut names from the other sound interfaces."""

    def whole(name: str) -> str:
        longer = [each for each in elsewhere if each.startswith(name) and each != name]
        is_cut = len(name) >= _MME_NAME and name not in elsewhere
        return longer[0] if is_cut and len(longer) == 1 else name

    # The mapper comes first. Windows translates its name, but the ending is PortAudio's own.
    return {
        number: whole(name)
        for number, name in listed.items()
        if not (number == min(listed) and name.endswith(f" - {kind.capitalize()}"))
    }


def named(known: list[Found], name: str) -> Found | None:
    """By a whole name, as it was remembered."""
    matches = [each for each in known if name.casefold() == each.name.casefold()] or [
        each for each in known if name.casefold() == each.listed_as.casefold()
    ]
    return next(iter(matches), None)


def find(kind: Kind, part: str) -> Found | None:
    """The default, if no part of a name is given."""
    known = devices(kind)
    if not part:
        return next(iter(known), None)
    if exact := named(known, part):
        return exact
    matches = [each for each in known if part.casefold() in each.name.casefold()] or [
        each for each in known if _may_be_cut_from(each, part)
    ]
    if len(matches) == 1:
        return matches[0]
    names = "; ".join(each.name for each in matches or known) or "none"
    cause = "More than one" if matches else "No"
    raise NoSuchDevice(f"{cause} {WHAT[kind]} is called {printable(part)!r}. Choose from: {names}")


def _may_be_cut_from(device: Found, name: str) -> bool:
    """Where no other sound interface gave its whole name. A space at the cut is not kept."""
    cut = device.listed_as.rstrip()
    is_whole = device.name.partition(" #")[0].rstrip() != cut
    return not is_whole and cut.casefold() == name[:_MME_NAME].rstrip().casefold()
