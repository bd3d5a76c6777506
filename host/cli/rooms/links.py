"""The tables of `serve`: a link for each, and the folder of its saves and settings."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from host.audio.links.address import ESPHOME, Address
from host.audio.links.device import NO_MICROPHONE, Device
from host.audio.links.link import Link
from host.audio.links.satellite import Satellite
from host.base.errors import BadInput
from host.cli.rooms.ports import MAX_PORT, ports_from
from host.store import places

_MOST_TABLES = 16


def links_of(options: Namespace) -> dict[str, tuple[Link, Path]]:
    """By the name that each has in events. At a terminal it may ask for a device's key."""
    addresses = [Address.of(uri) for uri in options.satellite]
    if len({each.room for each in addresses}) < len(addresses) or len(addresses) > _MOST_TABLES:
        raise BadInput("satellite-count", most=_MOST_TABLES)
    if options.mic == NO_MICROPHONE:
        raise BadInput("serve-needs-microphone")
    devices = dict(_esphome_devices(options, [a for a in addresses if a.scheme == ESPHOME]))
    links: dict[str, tuple[Link, Path]] = {
        str(each): (
            devices.get(each) or Satellite(each, bluetooth=options.bluetooth),
            places.room(each.room),
        )
        for each in addresses
    }
    if not links or options.local or options.mic or options.speaker:
        device = Device(options.mic, options.speaker, bluetooth=options.bluetooth)
        links["local"] = (device, places.home())
    return links


def _esphome_devices(options: Namespace, found: list[Address]) -> Iterator[tuple[Address, Link]]:
    ports = ports_from(options.sound_port or 0, len(found))
    if ports is None or (options.sound_port and not found):
        raise BadInput("sound-port-unusable", most=MAX_PORT)
    if not found:
        return
    # aioesphomeapi is slow to load and large, so a host with no such device does without.
    from host.audio.links.esphome.link import EsphomeDevice
    from host.cli.rooms import keys

    offered = keys.from_environment()
    for address, port in zip(found, ports, strict=True):
        keys.ask_if_needed(address, keyring := keys.RoomKeyring(address, offered))
        yield address, EsphomeDevice(address, keyring, sound_port=port)
