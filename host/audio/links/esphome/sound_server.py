"""The HTTP server from which one device fetches its sound.

It listens only on the address that faces the device, and hangs up on every other peer. It has only
the last few files, each under a new random name.
"""

import asyncio
import logging
import math
import secrets
import socket
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from host.audio.links.address import authority
from host.base.errors import Trouble

_TOKEN_BYTES = 24  # Too many to guess.
_MOST_CONNECTIONS = 8  # A device needs two. Beyond this the oldest is closed.
_MOST_FILES = 6  # A sentence, and the ticks that were sent before the device came for it.
_QUIET = logging.Logger(__name__, logging.CRITICAL)  # A malformed request's log would quote it.


class SoundFile:
    def __init__(self, origin: str, container: str, data: bytes) -> None:
        self.origin, self.path = origin, f"/{secrets.token_urlsafe(_TOKEN_BYTES)}.{container}"
        self.url = origin + self.path
        self._container, self._data = container, data
        self._offered_at, self._fetched_at = time.monotonic(), math.inf

    @property
    def is_fetched(self) -> bool:
        return self._fetched_at < math.inf

    @property
    def wait(self) -> float:
        """Seconds until it was first asked for, or so far."""
        return min(self._fetched_at, time.monotonic()) - self._offered_at

    def response(self) -> web.Response:
        self._fetched_at = min(self._fetched_at, time.monotonic())
        headers = {"Content-Type": f"audio/{self._container}", "Cache-Control": "no-store"}
        return web.Response(body=self._data, headers=headers)


class SoundServer:
    def __init__(self, listener: socket.socket, device: str) -> None:
        self._listener, self._device = listener, device
        host, port = listener.getsockname()[:2]
        self._origin = f"http://{authority(host.partition('%')[0], port)}"
        self._files: deque[SoundFile] = deque(maxlen=_MOST_FILES)
        self._transports: list[asyncio.Transport] = []

    def offer(self, container: str, data: bytes) -> SoundFile:
        self._files.append(file := SoundFile(self._origin, container, data))
        return file

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        server = web.Server(self._handle, access_log=None, logger=_QUIET, handler_cancellation=True)
        try:
            while True:
                with suppress(ConnectionError):
                    connection, peer = await loop.sock_accept(self._listener)
                    if peer[0].partition("%")[0] != self._device:
                        connection.close()
                    else:
                        self._keep((await loop.connect_accepted_socket(server, connection))[0])
                # Accepting does not yield while connections are waiting.
                await asyncio.sleep(0)
        finally:
            for transport in self._transports:
                transport.abort()

    def _keep(self, transport: asyncio.Transport) -> None:
        self._transports = [each for each in self._transports if not each.is_closing()]
        self._transports.append(transport)
        if len(self._transports) > _MOST_CONNECTIONS:
            self._transports.pop(0).abort()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        path = request.raw_path.encode(errors="replace")
        found = (each for each in self._files if secrets.compare_digest(path, each.path.encode()))
        file = next(found, None) if request.method in ("GET", "HEAD") else None
        response = file.response() if file else web.Response(status=404)
        response.force_close()
        return response


@asynccontextmanager
async def serving(device: str, device_port: int, port: int) -> AsyncIterator[SoundServer]:
    """`device` is its IP address. With a `port` of 0, any that is free is taken."""
    try:
        family, *_, there = socket.getaddrinfo(device, device_port, flags=socket.AI_NUMERICHOST)[0]
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            # This sends nothing. It only asks the system which of our addresses it would use.
            probe.connect(there)
            here, _, *scope = probe.getsockname()
        listener = socket.create_server((here, port, *scope), family=family)
    except OSError as error:
        raise Trouble("esphome-cannot-serve", port=port, error=error.strerror) from error
    with listener:
        listener.setblocking(False)
        server = SoundServer(listener, device.partition("%")[0])
        task = asyncio.create_task(server.run())
        try:
            yield server
        finally:
            task.cancel()
            await asyncio.wait([task])
