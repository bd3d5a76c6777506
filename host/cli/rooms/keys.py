"""Take an ESPHome device's key from the environment or a prompt. It is never shown or logged."""

import asyncio
import ctypes
import getpass
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

from host.audio.links.address import Address
from host.audio.links.esphome.dialling import Dialler, KeyRefused
from host.audio.links.esphome.link import TIMEOUT
from host.base.errors import BadInput, Trouble
from host.base.notices import notify
from host.language.wording import worded
from host.store import keys, places
from host.tables import aloud

VARIABLE = "TABLEHOST_ESPHOME_KEY"
_TRIES = 3  # At a prompt.
_LONGEST_LINE = 200  # Characters that are read from a pipe.


class RoomKeyring:
    def __init__(self, address: Address, offered: Sequence[str] = ()) -> None:
        self._folder, self._offered = places.room(address.room), list(offered)
        self.is_unsaved = False
        """Whether a key has opened the device, and could not be stored."""

    def kept(self) -> str | None:
        return keys.read(self._folder)

    def offered(self) -> Sequence[str]:
        return self._offered

    def offer(self, key: str) -> None:
        self._offered.insert(0, key)

    def keep(self, key: str) -> None:
        was_told, self.is_unsaved = self.is_unsaved, not keys.keep(self._folder, key)
        if self.is_unsaved and not was_told:
            notify("key-not-stored", path=keys.path(self._folder))


def from_environment() -> list[str]:
    """They are taken out of it, so that neither a child process nor `ps e` has them."""
    if sys.platform != "win32":
        getenv = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)(("getenv", ctypes.CDLL(None)))
        if at := getenv(VARIABLE.encode()):
            ctypes.memset(at, 0, len(ctypes.string_at(at)))
    found = [keys.parse(each) for each in re.findall(r"[^\s,]+", os.environ.pop(VARIABLE, ""))]
    if None in found:
        raise BadInput("key-malformed-in", variable=VARIABLE)
    return list(filter(None, found))


def try_keys(address: Address, keyring: RoomKeyring) -> None:
    """Connect, and hang up. A key that opens the device is kept."""

    async def dial() -> None:
        async with Dialler(address, keyring, TIMEOUT).connected():
            pass

    asyncio.run(dial())


def ask_until_right(address: Address, keyring: RoomKeyring) -> None:
    """From a pipe there is one try."""
    for left in reversed(range(_TRIES if sys.stdin.isatty() else 1)):
        if not (text := _read(address).strip()):
            raise BadInput("key-not-given", address=str(address))
        fault = BadInput("key-malformed")
        if key := keys.parse(text):
            keyring.offer(key)
            try:
                try_keys(address, keyring)
                return
            except KeyRefused:
                fault = BadInput("key-refused", address=str(address))
        if not left:
            raise fault
        aloud.tell(worded("key-again", cause=fault))


def ask_if_needed(address: Address, keyring: RoomKeyring) -> None:
    """Where someone is there to ask. Any other fault is left for the device's table to tell."""
    if sys.stdin.isatty():
        try:
            try_keys(address, keyring)
        except KeyRefused:
            ask_until_right(address, keyring)
        except Trouble:
            return


def _read(address: Address) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline(_LONGEST_LINE)
    aloud.speak(prompt := worded("key-prompt", address=str(address)))
    with suppress(EOFError):
        return getpass.getpass(f"{prompt} ")
    return ""
