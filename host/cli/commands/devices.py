"""`tablehost devices`: list the microphones and speakers."""

from argparse import Namespace

from host.audio.links import portaudio
from host.base.errors import Trouble
from host.language.wording import worded
from host.tables import aloud

_DIRECTIONS: tuple[tuple[portaudio.Direction, str, str], ...] = (
    ("input", "devices-microphones", "devices-no-microphone"),
    ("output", "devices-speakers", "devices-no-speaker"),
)
"""Each with the ids of its heading, and of what stands there if it has no devices."""


def devices(_: Namespace) -> None:
    lines = []
    for direction, heading, none in _DIRECTIONS:
        try:
            names = [each.name for each in portaudio.devices(direction)]
        except portaudio.NoDevice as cause:
            raise Trouble("devices-not-listed", cause=cause) from cause
        lines += [worded(heading if names else none)]
        lines += ["  " + worded("devices-default", name=name) for name in names[:1]]
        lines += [f"  {name}" for name in names[1:]]
    lines += [worded("devices-how-to-choose")]
    print("\n".join(lines), flush=True)
    aloud.speak(". ".join(lines))
