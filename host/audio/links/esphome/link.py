"""A link to one device: connect, hold its microphone open, and play for as long as that lasts."""

import asyncio
import logging
import threading
import time
from collections.abc import Coroutine
from typing import Any

from aioesphomeapi.client import APIClient
from aioesphomeapi.core import APIConnectionError
from aioesphomeapi.timezone import get_local_timezone

from host.audio.links.address import Address
from host.audio.links.esphome import limits
from host.audio.links.esphome.dialling import Dialler, Keyring
from host.audio.links.esphome.microphone import Microphone
from host.audio.links.esphome.player import Player
from host.audio.links.esphome.playout import DELAY, FilePlayout
from host.audio.links.esphome.sound_server import serving
from host.audio.links.link import ClipHandler
from host.audio.samples import RATE
from host.base.errors import Trouble

_log = logging.getLogger(__name__)

TIMEOUT = 4.0
"""Seconds for any answer. The firmware can take 2 s to notice that an announcement is over."""
_STOPPING = 0.25
"""Seconds. The firmware drops an announcement that comes while it is stopping the sound before."""
_POLL = 0.05
"""Seconds."""


async def _first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    """Until one returns or fails."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome


class EsphomeDevice:
    rate = RATE
    is_live = False
    delay = DELAY
    max_retry_wait = 15.0
    """Seconds. A device may be off for days."""

    def __init__(
        self,
        address: Address,
        keyring: Keyring,
        *,
        sound_port: int = 0,
        timeout: float = TIMEOUT,
    ) -> None:
        self._dialler = Dialler(address, keyring, timeout)
        self._sound_port = sound_port
        # The library looks this up once, in a way that two event loops at a time cannot share.
        asyncio.run(get_local_timezone())

    def run(self, handler: ClipHandler, closing: threading.Event) -> None:
        asyncio.run(self._run(handler, closing))

    async def _run(self, handler: ClipHandler, closing: threading.Event) -> None:
        lost = asyncio.Event()

        async def on_stop(_: bool) -> None:
            lost.set()

        async def until_lost() -> None:
            await lost.wait()
            raise Trouble("satellite-stream-stopped")

        async def serve() -> None:
            async with self._dialler.connected(on_stop) as client:
                await _first_of(self._serve(client, handler), until_lost())

        try:
            await _first_of(serve(), _until_closing(closing))
        except (APIConnectionError, TimeoutError) as error:
            raise Trouble("satellite-stream-stopped") from error

    async def _serve(self, client: APIClient, handler: ClipHandler) -> None:
        if (device := client.connected_address) is None:
            raise Trouble("esphome-hung-up")
        async with serving(device, self._dialler.address.port, self._sound_port) as server:
            timeout = self._dialler.timeout
            player = await asyncio.wait_for(Player.of(client, server), timeout)
            microphone, playout = Microphone(client, timeout), FilePlayout(handler, player)
            await _first_of(
                microphone.pass_on(lambda heard: playout.answer(heard, time.monotonic())),
                self._keep_open(microphone, player, playout),
            )

    async def _keep_open(
        self, microphone: Microphone, player: Player, playout: FilePlayout
    ) -> None:
        openings = limits.opening_allowance()
        while True:
            openings.spend(1)
            await _open(microphone, player)
            playout.on_open()
            await _first_of(microphone.until_ended(), player.stay_ready(self._dialler.timeout))
            _log.info("a device has closed its microphone, which is opened again")
            playout.on_gap()
            await asyncio.sleep(_STOPPING)


async def _open(microphone: Microphone, player: Player) -> None:
    """The firmware queues an announcement behind a file that an earlier link left playing, and
    opens its microphone without it. So that file is stopped, but only once the device is ours."""
    for _ in range(2):
        await microphone.announce(file := player.silent_file())
        if file.is_fetched:
            return
        player.stop()
        await asyncio.sleep(_STOPPING)
    raise Trouble("esphome-cannot-fetch", origin=file.origin)


async def _until_closing(closing: threading.Event) -> None:
    allowance, used = limits.processor_allowance(), time.thread_time()
    while not closing.is_set():
        await asyncio.sleep(_POLL)
        before, used = used, time.thread_time()
        allowance.spend(used - before)
