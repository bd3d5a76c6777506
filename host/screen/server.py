"""Serve the table screen and the pads, from a thread of their own."""

import asyncio
import ipaddress
import logging
import socket
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import segno
from aiohttp import WSCloseCode, WSMsgType, web

from host.errors import BadInput
from host.screen import addresses
from host.screen.door import Door, Refused
from host.screen.guest import Guest
from host.screen.view import Fields, View
from host.speech import Utterance

_PAGES = Path(__file__).parent / "pages"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_LARGEST, _MOST_GUESTS, _MOST_FROM_ONE, _GREETS_WITHIN = 4096, 100, 20, 10.0
_LOOPBACK = "127.0.0.1"


@web.middleware
async def _guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Another site must not reach us, by a script of its own or under a name of its own."""
    reached, port, *_ = request.get_extra_info("sockname", ("", 0))
    name = socket.gethostname().lower()
    ours = {reached, "localhost", name, f"{name}.local"}
    host = request.headers.get("Host", "").lower()
    if host.removesuffix(f":{port}") not in ours:
        raise web.HTTPForbidden(text="Open this page by the address that the host gave.")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise web.HTTPForbidden(text="Other sites may not use this page.")
    return await handler(request)


def _page(path: Path) -> Callable[[web.Request], Awaitable[web.Response]]:
    text = path.read_text("utf-8")

    async def send(_: web.Request) -> web.Response:
        return web.Response(text=text, content_type=_TYPES[path.suffix], headers=_HEADERS)

    return send


class Screen:
    def __init__(self, port: int, *, lan: bool, address: str | None = None) -> None:
        """`address` is the one of this computer's that phones are given."""
        if address is not None and not lan:
            raise BadInput("An address is for phones on your network. Give --lan with it.")
        chosen, others = addresses.choose(address) if lan else (None, [])
        self.other_addresses = others
        """The rest of this computer's, the likeliest first."""
        try:
            self._socket = socket.create_server(("" if lan else _LOOPBACK, port))
        except OSError as error:
            raise BadInput(
                f"Cannot use port {port}: it is taken or not allowed. Give another: --screen PORT"
            ) from error
        self.address = f"{chosen or _LOOPBACK}:{self._socket.getsockname()[1]}"
        self.post: Callable[[Utterance], None] = lambda _: None
        self._view, self._door = View(), Door()
        self.code = self._door.code
        self._guests: dict[Guest, asyncio.Event] = {}
        self._pads: frozenset[str] = frozenset()
        self._loop = asyncio.new_event_loop()
        link = segno.make(f"http://{self.address}/pad#{self.code}", micro=False)
        qr = link.svg_data_uri(border=3, light="#fff", omitsize=True)
        self._invitation = {"address": f"{self.address}/pad", "code": self.code, "qr": qr}

    def pads(self) -> frozenset[str]:
        return self._pads

    def watch(self, event: str, fields: Fields) -> None:
        self._loop.call_soon_threadsafe(self._take, event, fields)

    @contextmanager
    def running(self) -> Iterator[None]:
        # A malformed request is refused. It is no cause for a traceback in the game's terminal.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
        app = web.Application(middlewares=[_guard], client_max_size=_LARGEST)
        routes = {"table.html": "/", "pad.html": "/pad"}
        for path in _PAGES.iterdir():
            app.router.add_get(routes.get(path.name, f"/{path.name}"), _page(path))
        app.router.add_get("/socket", self._talk)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, keepalive_timeout=10)
        self._loop.run_until_complete(runner.setup())
        self._loop.run_until_complete(web.SockSite(runner, self._socket).start())
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            yield
        finally:
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(runner.cleanup(), self._loop).result(2)
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _take(self, event: str, fields: Fields) -> None:
        if event == "scene" and "free" in fields:
            self._door.free(fields["free"])
        else:
            self._view.take(event, fields)
        self._door.reseat(self._view.seats)
        self._refresh()

    def _refresh(self) -> None:
        self._pads = frozenset(filter(None, (guest.seat for guest in self._guests)))
        for stale in self._guests.values():
            stale.set()

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        address = request.remote or ""
        theirs = sum(guest.address == address for guest in self._guests)
        if len(self._guests) >= _MOST_GUESTS or theirs >= _MOST_FROM_ONE:
            raise web.HTTPTooManyRequests
        line = web.WebSocketResponse(max_msg_size=_LARGEST, heartbeat=15, compress=False, timeout=1)
        await line.prepare(request)
        trusted = ipaddress.ip_address(address).is_loopback
        guest = Guest(self._view, self._door, address, trusted=trusted)
        self._guests[guest] = asyncio.Event()
        writer = asyncio.create_task(self._write(guest, line))
        try:
            await self._read(guest, line)
        except (ValueError, TimeoutError, ConnectionError):
            await line.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            writer.cancel()
            del self._guests[guest]
            self._refresh()
        return line

    async def _read(self, guest: Guest, line: web.WebSocketResponse) -> None:
        def in_use(token: str) -> bool:
            return any(other.token == token for other in self._guests)

        while True:
            async with asyncio.timeout(None if guest.page else _GREETS_WITHIN):
                message = await line.receive()
            if message.type is not WSMsgType.TEXT:
                raise ValueError("not text")
            try:
                said = guest.take(message.data, in_use)
            except Refused as cause:
                await line.send_json({"refused": str(cause), "outside": not guest.page})
                if not guest.page:
                    raise ValueError("no entry") from cause
            else:
                self._refresh()
                if said:
                    self.post(said)

    async def _write(self, guest: Guest, line: web.WebSocketResponse) -> None:
        """Only the latest view is ever sent, so a slow page piles nothing up."""
        stale = self._guests[guest]
        with suppress(ConnectionError):
            while await stale.wait():
                stale.clear()
                if guest.page:
                    more: dict[str, Any] = (
                        {"invitation": self._invitation} if guest.page == "table" else {}
                    )
                    await line.send_json(guest.shown() | more)
