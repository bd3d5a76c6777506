"""Connect to a device, with its encryption key if it has one."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, Protocol

from aioesphomeapi import core
from aioesphomeapi.client import APIClient

from host.audio.links.address import Address
from host.base.errors import Trouble

_CLIENT = "Tablehost"

OnStop = Callable[[bool], Coroutine[Any, Any, None]]


class KeyRefused(Trouble):
    """The device wants a key that we do not have."""


class Keyring(Protocol):
    """The keys for one device. They are read at each dialling, so a new one needs no restart."""

    def kept(self) -> str | None:
        """The one that has opened it before."""

    def offered(self) -> Sequence[str]:
        """Others to try."""

    def keep(self, key: str) -> None: ...


class Dialler(NamedTuple):
    address: Address
    keyring: Keyring
    timeout: float

    @asynccontextmanager
    async def connected(self, on_stop: OnStop | None = None) -> AsyncIterator[APIClient]:
        client = await self._connect(on_stop)
        try:
            yield client
        finally:
            await client.disconnect(force=True)

    async def _connect(self, on_stop: OnStop | None) -> APIClient:
        """A device that has had a key is never spoken to without one: it could be another.

        Any other is tried without one first, since linux-voice-assistant ignores a handshake.
        """
        kept, offered = self.keyring.kept(), self.keyring.offered()
        for key in dict.fromkeys([kept, *offered]):
            try:
                client = await self._connect_with(key, on_stop)
            except (core.RequiresEncryptionAPIError, core.InvalidEncryptionKeyAPIError):
                continue
            except (core.APIConnectionError, TimeoutError) as error:
                raise self._explained(error, is_encrypted=key is not None) from None
            if key and key != kept:
                self.keyring.keep(key)
            return client
        id_ = "esphome-key-wrong" if kept or offered else "esphome-key-missing"
        raise KeyRefused(id_, address=str(self.address))

    async def _connect_with(self, key: str | None, on_stop: OnStop | None) -> APIClient:
        client = APIClient(*self.address.endpoint, None, client_info=_CLIENT, noise_psk=key)
        try:
            async with asyncio.timeout(self.timeout):
                await client.connect(on_stop, login=True, log_errors=False)
        except BaseException:
            await client.disconnect(force=True)
            raise
        return client

    def _explained(self, error: Exception, *, is_encrypted: bool) -> Trouble:
        match error:
            case core.EncryptionPlaintextAPIError() | core.EncryptionHelloAPIError():
                return Trouble("esphome-not-encrypted", address=str(self.address))
            case core.InvalidAuthAPIError():
                return Trouble("esphome-has-password")
            case core.ResolveAPIError():
                return Trouble("esphome-name-unknown")
            case core.ProtocolAPIError() | core.HandshakeAPIError():
                return Trouble("esphome-not-esphome")
            case core.SocketClosedAPIError() | core.ReadFailedAPIError():
                return Trouble("esphome-hung-up")
            case core.SocketAPIError():
                return Trouble("esphome-unreachable")
        if is_encrypted:
            return Trouble("esphome-no-answer-to-key", address=str(self.address))
        return Trouble("satellite-no-answer")
