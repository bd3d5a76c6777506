"""The address in the QR code, on computers with VPNs and virtual machines."""

import asyncio

import aiohttp
import ifaddr
import pytest
import segno

from host.screen import addresses
from host.screen.server import Screen
from tests.support.messages import refused
from tests.support.waiting import PATIENCE

GUID = "{6B29FC40-CA47-1067-B31D-00DD010662DA}"


def unix(name, ip, prefix=24):
    return ifaddr.Adapter(
        name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, prefix, name)]
    )


def windows(description, name, ip):
    return ifaddr.Adapter(GUID, description, [ifaddr.IP(ip, 24, name)])


async def invitation_shown(port):
    async with (
        aiohttp.ClientSession() as client,
        client.ws_connect(f"http://127.0.0.1:{port}/socket") as page,
    ):
        await page.send_json({"do": "hello", "page": "table"})
        return (await page.receive_json(timeout=PATIENCE))["invitation"]


@pytest.fixture
def machine(monkeypatch):
    adapters = [unix("lo", "127.0.0.1", 8), unix("eth7", "169.254.3.9", 16)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return adapters


@pytest.mark.parametrize(
    "other",
    [
        unix("tun0", "192.168.200.6"),
        unix("utun4", "192.168.9.2"),
        unix("wg0", "10.6.0.2"),
        unix("office", "192.168.77.4", 32),
        unix("tailscale0", "100.101.5.8"),
        unix("virbr0", "192.168.122.1"),
        unix("br-3fa9c2", "192.168.16.1"),
        unix("bridge100", "192.168.64.1"),
        unix("unheard-of", "192.168.49.1"),
        windows("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "192.168.208.1"),
        windows("TAP-Windows Adapter V9", "Local Area Connection", "192.168.255.6"),
        windows("WireGuard Tunnel", "work", "10.2.0.2"),
    ],
    ids=lambda adapter: adapter.nice_name,
)
@pytest.mark.parametrize(
    "home",
    [
        unix("wlp3s0", "192.168.0.31"),
        unix("br0", "10.0.0.14"),
        windows("Intel(R) Wi-Fi 6 AX201", "Wi-Fi", "172.20.10.3"),
    ],
    ids=lambda adapter: adapter.nice_name,
)
def test_the_home_network_comes_first(machine, other, home):
    machine += [other, home]
    assert [each.ip for each in addresses.candidates()] == [home.ips[-1].ip, other.ips[-1].ip]


@pytest.mark.parametrize(
    ("wanted", "given", "other"),
    [(None, "10.0.0.14", "192.168.8.2 (tun0)"), ("192.168.8.2", "192.168.8.2", "10.0.0.14 (en0)")],
)
def test_the_code_carries_the_chosen_address(machine, wanted, given, other):
    machine += [unix("tun0", "192.168.8.2"), unix("en0", "10.0.0.14")]
    screen = Screen(0, lan=True, address=wanted)
    port = screen.bound_to[1]
    with screen.running():
        invitation = asyncio.run(invitation_shown(port))
    link = f"http://{given}:{port}/pad#{screen.code}"
    qr = segno.make(link, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
    assert invitation["qr"] == qr
    assert list(map(str, screen.other_addresses)) == [other]


@pytest.mark.parametrize("wanted", ["10.0.0.15", "127.0.0.1", "kitchen", ""])
def test_an_address_that_is_not_ours_is_refused_with_those_that_are(machine, wanted):
    with refused("on no network"):
        Screen(0, lan=True, address=wanted)
    machine += [unix("tun0", "192.168.8.2"), unix("en0", "10.0.0.14")]
    with refused(r"from: 10.0.0.14 \(en0\), 192.168.8.2 \(tun0\)$"):
        Screen(0, lan=True, address=wanted)


def test_an_address_does_not_open_the_screen_to_the_network_by_itself(machine):
    machine += [unix("en0", "10.0.0.14")]
    with refused("--lan"):
        Screen(0, lan=False, address="10.0.0.14")
