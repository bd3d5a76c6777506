"""The tables of `serve`: a link for each, and the folder of its saves and settings."""

from argparse import Namespace
from pathlib import Path

from host.audio.links.device import NO_MICROPHONE, Device
from host.audio.links.link import Link
from host.audio.links.satellite import Address, Satellite
from host.base.errors import BadInput
from host.store import places

_MOST_TABLES = 16


def links_of(options: Namespace) -> dict[str, tuple[Link, Path]]:
    """By the name that each has in events."""
    addresses = [Address.of(uri) for uri in options.satellite]
    if len({each.room for each in addresses}) < len(addresses) or len(addresses) > _MOST_TABLES:
        raise BadInput("satellite-count", most=_MOST_TABLES)
    if options.mic == NO_MICROPHONE:
        raise BadInput("serve-needs-microphone")
    links: dict[str, tuple[Link, Path]] = {
        str(each): (Satellite(each, bluetooth=options.bluetooth), places.room(each.room))
        for each in addresses
    }
    if not links or options.local or options.mic or options.speaker:
        device = Device(options.mic, options.speaker, bluetooth=options.bluetooth)
        links["local"] = (device, places.home())
    return links
