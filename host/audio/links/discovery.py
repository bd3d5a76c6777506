"""Find speakers of both kinds by mDNS.

No ESPHome device is connected to, since that alone takes linux-voice-assistant's microphone from
whoever has it. So whether one has a voice can only be guessed from its names.
"""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from zeroconf import InterfaceChoice, IPVersion, ServiceBrowser, ServiceInfo, Zeroconf

from host.audio.links import satellite
from host.audio.links.address import ESPHOME, WYOMING, Address
from host.base.errors import Trouble
from host.base.spelling import printable

_SCHEMES = {"_esphomelib._tcp.local.": ESPHOME, "_wyoming._tcp.local.": WYOMING}
_VOICE = re.compile(r"(?i)voice|assist|satellite|speaker|\blva-")
_PLAIN_HOST = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,62}\.local")
"""Any other name is left out of a line that is to be run."""
_MOST = 200  # Services, so that a network cannot keep the search going.
_LONGEST_NAME = 63  # Characters.
_TIMEOUT = 1.5  # Seconds, to ask one service for more.
_WORKERS = 20


class Found(NamedTuple):
    name: str
    address: Address
    ip: str
    has_voice: bool
    """False where that is not known."""
    needs_key: bool


def search(seconds: float, own_address: str | None = None) -> list[Found]:
    """On every network, or on the one where this computer has that address."""
    seen: set[tuple[str, str]] = set()

    def note(service_type: str, name: str, **_: object) -> None:
        if len(seen) < _MOST and service_type in _SCHEMES:
            seen.add((service_type, name))

    try:
        zeroconf = Zeroconf([own_address] if own_address else InterfaceChoice.All)
    except (OSError, RuntimeError) as error:
        raise Trouble("search-failed", error=error) from error
    with zeroconf, ThreadPoolExecutor(_WORKERS) as pool:
        browser = ServiceBrowser(zeroconf, list(_SCHEMES), handlers=[note])
        time.sleep(seconds)
        browser.cancel()
        found = pool.map(lambda service: _described(zeroconf, *service), sorted(seen))
        return sorted(filter(None, found))


def _described(zeroconf: Zeroconf, kind: str, name: str) -> Found | None:
    try:
        info = zeroconf.get_service_info(kind, name, round(1000 * _TIMEOUT))
    except Exception:  # A malformed name. zeroconf's errors share no narrower base that it exports.
        return None
    ips = info.parsed_addresses(IPVersion.V4Only) or info.parsed_addresses() if info else []
    if not (info and info.port and ips):
        return None
    label, address = name.removesuffix(f".{kind}"), Address(ips[0], info.port, _SCHEMES[kind])
    if address.scheme == ESPHOME:
        return _esphome_device(info, label, address)
    if satellite.is_other_service(address, _TIMEOUT):
        return None
    return Found(printable(label), address, address.host, has_voice=True, needs_key=False)


def _esphome_device(info: ServiceInfo, label: str, address: Address) -> Found:
    """It goes by its name where it can, since a room's saves go by the address that is given."""
    facts, host = info.decoded_properties, (info.server or "").removesuffix(".")
    name = facts.get("friendly_name") or label
    return Found(
        printable(name[:_LONGEST_NAME]),
        Address(host.lower(), address.port, ESPHOME) if _PLAIN_HOST.fullmatch(host) else address,
        address.host,
        has_voice=bool(_VOICE.search(f"{label} {name} {facts.get('project_name')}")),
        needs_key=bool(facts.get("api_encryption")),
    )
