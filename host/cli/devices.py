"""`tablehost devices`: list the microphones and speakers."""

from argparse import Namespace

from host import aloud
from host.errors import Trouble
from host.tables import portaudio


def devices(_: Namespace) -> None:
    lines = []
    for kind, what in portaudio.WHAT.items():
        try:
            names = [each.name for each in portaudio.devices(kind)]
        except portaudio.NoDevice as cause:
            raise Trouble(f"No devices can be listed: {cause}.") from cause
        lines += [f"{what.capitalize()}s:" if names else f"There is no {what}. Plug one in."]
        lines += [f"  {name}{' (the default)' * (not at)}" for at, name in enumerate(names)]
    lines += ["To choose one, give part of its name to --mic or --speaker."]
    print("\n".join(lines), flush=True)
    aloud.speak(". ".join(lines))
