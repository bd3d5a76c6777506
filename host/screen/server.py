"""Serve the table screen and the pads, from a thread of their own."""

import asyncio
import ipaddress
import logging
import socket
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path

import segno
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from host.base.errors import BadInput, Message
from host.dialogue.events import Event
from host.dialogue.inputs import PadInput, SitDown
from host.dialogue.scene import PadFreed, StandbyEnded, StandbyShown, TableStarting
from host.engine.seats import Colour
from host.language.wording import render, worded
from host.screen import addresses, arrivals, assets
from host.screen.admission import Admission
from host.screen.client import Client
from host.screen.presence import Presence
from host.screen.protocol import ProtocolViolation, encode
from host.screen.seating import take_seat
from host.screen.view import InvitationView, Refusal
from host.screen.view_builder import ViewBuilder
from host.store.players.pads import Admitted

# Safari 15 and older do not count a socket to the same host as 'self'.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{}; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 4096  # Bytes. A page of ours sends a few hundred.
_MOST_CLIENTS = 100  # Open sockets, to bound the work of sending a view to each.
_MOST_CLIENTS_FROM_ONE = 20  # For each address, so that one device cannot use them all up.
_HELLO_TIMEOUT = 10.0  # Seconds for which a silent socket may hold one of those places.
_HEARTBEAT = 6.0  # Seconds between pings, which find a phone that has gone.
_LAST_VIEW_WITHIN = 0.5  # Seconds for the pages to be sent that the host has stopped.


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site must not reach us, by a script of its own or under a name of its own."""
    reached, port, *_ = request.get_extra_info("sockname", ("", 0))
    name = socket.gethostname().lower()
    ours = {reached, "localhost", name, f"{name}.local"}
    host = request.headers.get("Host", "").lower()
    if host.removesuffix(f":{port}") not in ours:
        raise web.HTTPForbidden(text=worded("screen-foreign-host"))
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise web.HTTPForbidden(text=worded("screen-foreign-origin"))
    return await handler(request)


def _asset_handler(asset: assets.Asset) -> Handler:
    async def send(request: web.Request) -> web.Response:
        return _response(request, asset)

    return send


async def _send_picture(request: web.Request) -> web.Response:
    if (asset := assets.picture(request.match_info["code_points"])) is None:
        raise web.HTTPNotFound
    return _response(request, asset)


def _response(request: web.Request, asset: assets.Asset) -> web.Response:
    """The guard has found the request's host to be ours."""
    headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(request.host)}
    return web.Response(text=asset.text, content_type=asset.content_type, headers=headers)


def _listen(ports: Sequence[int], *, lan: bool) -> socket.socket:
    """On the first that is free."""
    for port in ports:
        with suppress(OSError):
            return socket.create_server(("" if lan else _LOOPBACK, port))
    raise BadInput("screen-port-unusable", port=ports[-1])


def _invitation(address: str, code: str) -> InvitationView:
    qr = segno.make(f"http://{address}/pad#{code}", micro=False)
    image = qr.svg_data_uri(border=3, light="#fff", omitsize=True)
    return InvitationView(f"{address}/pad", code, image)


class Screen:
    """Its public methods may be called from any thread. All the rest runs on the server's."""

    def __init__(
        self,
        port: int,
        *,
        lan: bool,
        address: str | None = None,
        stylesheets: Sequence[Path] = (),
        before: Admitted | None = None,
        keep: Callable[[Admitted], None] = lambda _: None,
        other_codes: Collection[str] = (),
    ) -> None:
        """`address` is the one of this computer's that phones are given.

        Those who were let in `before` come back in. `keep` is told of each change to them.
        Its code is none of the `other_codes`.
        """
        if address is not None and not lan:
            raise BadInput("screen-address-needs-lan")
        chosen, others = addresses.choose(address) if lan else (None, [])
        self.other_addresses = others
        """The rest of this computer's, the likeliest first."""
        self._assets = assets.load(stylesheets)
        self._kept, self._keep = before or Admitted(), keep
        self._listener = _listen((port or self._kept.port, port), lan=lan)
        self.bound_to: tuple[str, int] = self._listener.getsockname()
        self.address = f"{chosen or _LOOPBACK}:{self.bound_to[1]}"
        self._admission = Admission(self._kept.code, self._kept.names, other_codes)
        self.code = self._admission.code
        self._views = ViewBuilder(_invitation(self.address, self.code))
        self._post: Callable[[PadInput], None] = lambda _: None
        self._clients: dict[Client, asyncio.Event] = {}
        """Each with a flag that is set while its page's view is stale."""
        self.presence = Presence()
        self._loop = asyncio.new_event_loop()
        self._runner: web.AppRunner | None = None
        self._stopping: Future[None] | None = None

    def send_inputs_to(self, post: Callable[[PadInput], None]) -> None:
        """It is called on the server's thread, so it must not block."""
        self._post = post

    def watch(self, event: Event) -> None:
        self._loop.call_soon_threadsafe(self._apply, event)

    @contextmanager
    def running(self) -> Iterator[None]:
        # A malformed request is refused. It is no cause for a traceback in the game's terminal.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
        app = web.Application(middlewares=[_guard], client_max_size=_LARGEST_REQUEST)
        for path, asset in self._assets.items():
            app.router.add_get(path, _asset_handler(asset))
        app.router.add_get("/pictures/{code_points:[0-9A-F-]{1,80}}.svg", _send_picture)
        app.router.add_get("/socket", self._serve_socket)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, keepalive_timeout=10)
        self._runner = runner
        self._loop.run_until_complete(runner.setup())
        self._loop.run_until_complete(web.SockSite(runner, self._listener).start())
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            yield
        finally:
            with suppress(TimeoutError):
                self.stop().result(2)
            self._loop.call_soon_threadsafe(self._loop.stop)

    def stop(self) -> Future[None]:
        """Begin to, while it is running. The end of `running` waits until it is done."""
        if self._stopping is None:
            self._stopping = asyncio.run_coroutine_threadsafe(self._stop(), self._loop)
        return self._stopping

    async def _stop(self) -> None:
        self._views.stop()
        self._refresh()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_VIEW_WITHIN):
                while any(stale.is_set() for stale in self._clients.values()):
                    await asyncio.sleep(0.01)
        if self._runner:
            await self._runner.cleanup()

    def _apply(self, event: Event) -> None:
        if isinstance(event, PadFreed):
            self._admission.free(event.player)
        if isinstance(event, TableStarting | StandbyShown):
            self._admission.end_sitting()
        self._views.apply(event)
        self._admission.reseat(self._views.sitters)
        joining = self._seat_arrivals() if isinstance(event, StandbyEnded) else []
        self._refresh()
        for each in joining:
            self._post(each)

    def _seat_arrivals(self) -> list[SitDown]:
        """A pad that is refused, and has no seat, is left with the list of seats."""
        outcomes = [
            take_seat(self._views, self._admission, token, name, self._tokens())
            for token, name in self._views.arrivals.take_all().items()
        ]
        return [each for each in outcomes if isinstance(each, SitDown)]

    def _tokens(self) -> set[str]:
        return {client.token for client in self._clients}

    def _refresh(self) -> None:
        self._views.arrivals.expire(self._tokens())
        held = (c for name, c in self._views.sitters.items() if self._admission.is_held(name))
        pages = any(client.admitted for client in self._clients)
        self.presence.update(self._connected(), held, has_pages=pages)
        now = Admitted(port=self.bound_to[1], code=self.code, names=self._admission.names)
        if now != self._kept:
            self._kept = now
            self._keep(now)
        for stale in self._clients.values():
            stale.set()

    def _connected(self) -> tuple[Colour, ...]:
        return tuple(sorted({client.seat for client in self._clients if client.seat}))

    async def _serve_socket(self, request: web.Request) -> web.StreamResponse:
        address = request.remote or ""
        from_there = sum(client.address == address for client in self._clients)
        if len(self._clients) >= _MOST_CLIENTS or from_there >= _MOST_CLIENTS_FROM_ONE:
            raise web.HTTPTooManyRequests
        websocket = web.WebSocketResponse(
            max_msg_size=_LARGEST_REQUEST, heartbeat=_HEARTBEAT, compress=False, timeout=1
        )
        await websocket.prepare(request)
        local = ipaddress.ip_address(address).is_loopback
        client = Client(self._views, self._admission, address, local=local)
        self._clients[client] = asyncio.Event()
        writer = asyncio.create_task(self._send_views(client, websocket))
        try:
            with suppress(ProtocolViolation, TimeoutError, ConnectionError):
                await self._read_requests(client, websocket)
            await websocket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            writer.cancel()
            del self._clients[client]
            self._refresh()
            if self._views.arrivals.name(client.token):
                self._loop.call_later(arrivals.KEPT_FOR + 1, self._refresh)
        return websocket

    async def _read_requests(self, client: Client, websocket: web.WebSocketResponse) -> None:
        """Until the page closes, or is refused entry."""
        while True:
            async with asyncio.timeout(None if client.admitted else _HELLO_TIMEOUT):
                frame = await websocket.receive()
            if frame.type is not WSMsgType.TEXT:
                return
            outcome = client.receive(frame.data, self._tokens())
            if not client.admitted:
                reason = render(outcome) if isinstance(outcome, Message) else ""
                await websocket.send_str(encode(Refusal(reason, needs_code=True)))
                return
            if isinstance(outcome, Message):
                await websocket.send_str(encode(Refusal(render(outcome), needs_code=False)))
                continue
            self._refresh()
            if outcome:
                self._post(outcome)

    async def _send_views(self, client: Client, websocket: web.WebSocketResponse) -> None:
        """Only the latest view is ever sent, so a slow page piles nothing up."""
        stale, sent = self._clients[client], None
        with suppress(ConnectionError):
            while await stale.wait():
                stale.clear()
                if (view := client.view(self._connected())) and view != sent:
                    sent = view
                    await websocket.send_str(encode(view))
