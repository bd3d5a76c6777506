"""Which of this computer's addresses a phone at home can reach. Nothing is sent to find out."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from host.base.errors import BadInput
from host.base.spelling import printable

_VIRTUAL_INTERFACE = re.compile(
    r"u?tun|tap|wg|ppp|ipsec|zt|feth|ham|nordlynx|cscotun|gpd"
    r"|docker|br-|veth|virbr|vboxnet|vmnet|vnic|lx[cd]br|incusbr|podman|cni|bridge\d{3}"
)
"""How Linux and macOS begin the names of tunnels, and of virtual machines' networks."""
_VIRTUAL_ADAPTER = re.compile(
    r"(?i)vpn|tunnel|\btap\b|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|proton"
    r"|anyconnect|pangp|fortinet|juniper|cloudflare|virtual|vmware|vethernet|loopback"
)
"""Words in the descriptions and names that Windows gives them."""
_USUALLY_VIRTUAL = (
    IPv4Network("100.64.0.0/10"),  # Tailscale
    IPv4Network("172.17.0.0/16"),  # Docker
    IPv4Network("192.168.56.0/24"),  # VirtualBox
    IPv4Network("192.168.122.0/24"),  # libvirt
)
_HOME = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12"))
"""The private ranges, with the commonest in homes first."""
_POINT_TO_POINT = 30
"""Bits of prefix from which a network has no room for a router, this computer and a phone."""


@dataclass(frozen=True)
class Candidate:
    ip: str
    adapter: str

    def __str__(self) -> str:
        return f"{self.ip} ({self.adapter})"


def candidates() -> list[Candidate]:
    """The likeliest first."""
    found = [
        (adapter, ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254.", "0."))
    ]
    found.sort(key=lambda each: _signs_against(*each))
    return [Candidate(str(ip.ip), printable(ip.nice_name)) for _, ip in found]


def _signs_against(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, ...]:
    """Signs that it is not the home network, the strongest first."""
    address, names = IPv4Address(ip.ip), f"{adapter.nice_name} {ip.nice_name}"
    return (
        bool(_VIRTUAL_INTERFACE.match(adapter.name) or _VIRTUAL_ADAPTER.search(names)),
        ip.network_prefix >= _POINT_TO_POINT or any(address in each for each in _USUALLY_VIRTUAL),
        # At home the router has the first address. On a network that it makes, this computer has.
        address.packed[-1] == 1,
        *(address not in each for each in _HOME),
    )


def choose(wanted: str | None) -> tuple[str | None, list[Candidate]]:
    """The address to give out, if there is any, and the others."""
    found = candidates()
    if wanted is None:
        return (found[0].ip if found else None), found[1:]
    if wanted not in (each.ip for each in found):
        if not found:
            raise BadInput("screen-address-no-network", address=printable(wanted))
        raise BadInput("screen-address-unknown", address=printable(wanted), addresses=found)
    return wanted, [each for each in found if each.ip != wanted]
