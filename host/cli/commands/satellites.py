"""`tablehost satellites`: find the speakers on the network, and keep or drop a device's key."""

import shlex
from argparse import Namespace

import ifaddr

from host.audio.links import discovery
from host.audio.links.address import ESPHOME, Address
from host.audio.links.discovery import Found
from host.audio.links.esphome.dialling import KeyRefused
from host.base.errors import BadInput, Trouble
from host.base.spelling import printable
from host.cli.rooms import keys as given_keys
from host.language.wording import worded
from host.store import keys, places
from host.tables import aloud


def satellites(options: Namespace) -> None:
    if options.ask_key is not None:
        lines = [_ask_key(_device(options.ask_key))]
    elif options.forget_key is not None:
        lines = [_forget_key(_device(options.forget_key))]
    else:
        _check_own(options.address)
        lines = _listing(discovery.search(options.seconds, options.address))
    print("\n".join(lines), flush=True)
    aloud.speak(" ".join(line for line in lines if not line.startswith(" ")))


def _device(uri: str) -> Address:
    if (address := Address.of(uri)).scheme != ESPHOME:
        raise BadInput("key-only-for-esphome")
    return address


def _ask_key(address: Address) -> str:
    keyring = given_keys.RoomKeyring(address, given_keys.from_environment())
    try:
        try:
            given_keys.try_keys(address, keyring)
        except KeyRefused:
            if keyring.offered():
                raise BadInput("key-refused", address=str(address)) from None
            given_keys.ask_until_right(address, keyring)
    except BadInput:
        raise
    except Trouble as cause:
        raise Trouble("key-not-tried", address=str(address), cause=cause) from None
    if keyring.is_unsaved:
        raise Trouble("key-not-kept")
    return worded("key-kept" if keyring.kept() else "key-not-needed", line=_line(address))


def _forget_key(address: Address) -> str:
    folder = places.room(address.room)
    try:
        return worded("key-forgotten" if keys.forget(folder) else "key-none", address=str(address))
    except OSError as error:
        raise Trouble("key-not-forgotten", path=keys.path(folder), cause=error.strerror) from error


def _check_own(address: str | None) -> None:
    ours = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    if address is not None and address not in ours:
        raise BadInput("search-address-unknown", address=printable(address), addresses=ours)


def _line(*addresses: Address) -> str:
    flags = (word for each in addresses for word in ("--satellite", str(each)))
    return shlex.join(["tablehost", "serve", *flags])


def _listing(found: list[Found]) -> list[str]:
    speakers = [each for each in found if each.has_voice]
    others = [each for each in found if not each.has_voice]
    lines = [line for each in speakers for line in _entry(each)] or [worded("search-none")]
    if len(speakers) > 1:
        lines += [worded("search-all"), "  " + _line(*(each.address for each in speakers))]
    if others:
        lines += ["", worded("search-others"), *(line for each in others for line in _entry(each))]
    return lines


def _entry(found: Found) -> list[str]:
    id_ = "search-esphome" if found.address.scheme == ESPHOME else "search-wyoming"
    if found.needs_key and not keys.read(places.room(found.address.room)):
        id_ = "search-esphome-needs-key"
    return [worded(id_, name=found.name, ip=found.ip), "  " + _line(found.address)]
