"""Rooms as `serve` wires them, with typed tables, and pages that speak to their sockets."""

import asyncio
import json
import threading
from argparse import Namespace
from contextlib import ExitStack, asynccontextmanager, nullcontext
from functools import partial

import aiohttp

from host.cli.rooms.room import Room
from host.cli.rooms.screens import open_room_screens, with_screen
from host.dialogue.table import TableConfig
from host.games import registry
from host.session.definition import GameOptions
from host.store import places
from host.tables.reports import EventFile, Reports
from host.tables.typed import TerminalTable
from tests.support.waiting import PATIENCE


def screens_of(stack, *names, port=0):
    options = Namespace(screen=port, lan=False, address=None)
    return open_room_screens(options, {name: places.room(name) for name in names}, stack)


class Page:
    def __init__(self, socket):
        self._socket, self.frames, self.refusals, self.view = socket, [], [], {}

    @property
    def shared(self):
        return self.view["shared"]

    @property
    def seats(self):
        return [seat["name"] for seat in self.shared["seats"]]

    @property
    def starts(self):
        standby = self.shared["standby"] or {"starts": ()}
        return {each["id"]: each["detail"] for each in standby["starts"]}

    @property
    def buttons(self):
        prompt = (self.view["own"] or {}).get("prompt") or {"buttons": ()}
        return [each["label"] for each in prompt["buttons"]]

    async def send(self, do, **fields):
        await self._socket.send_json({"do": do, **fields})

    async def receive(self):
        # The socket's own timeout begins again at each ping.
        async with asyncio.timeout(PATIENCE):
            self.frames.append(await self._socket.receive_str())
        if "refused" in (sent := json.loads(self.frames[-1])):
            self.refusals.append(sent)
        else:
            self.view = sent

    async def until(self, holds):
        while not holds(self):
            await self.receive()
        return self

    async def waiting(self):
        return await self.until(lambda page: page.starts)

    async def tap(self, label):
        await self.until(lambda page: label in page.buttons)
        prompt = self.view["own"]["prompt"]
        await self.send("tap", question_id=prompt["question_id"], option=self.buttons.index(label))
        await self.until(lambda page: (page.view["own"] or {}).get("prompt") != prompt)


class ServedRoom:
    def __init__(self, name, screen, session, options):
        self.screen, self._session = screen, session
        self.reports = Reports(EventFile(None), prose=False, table=name)
        self.room = Room(name, self.reports, self._new_table, lambda _: None)
        self.room.show_on(screen)
        config = partial(with_screen, TableConfig(places.room(name), idle_timeout=600), screen)
        arguments = (registry.games(), options, config)
        self.thread = threading.Thread(target=self.room.host, args=arguments, daemon=True)
        self.thread.start()

    def _new_table(self):
        self.table = TerminalTable(self.reports)
        self.table.running = nullcontext
        return self.table

    async def open(self, page="pad", **hello):
        opened = Page(await self._session.ws_connect(f"http://{self.screen.address}/socket"))
        await opened.send("hello", page=page, **hello or {"code": self.screen.code})
        await opened.receive()
        return opened

    async def arrive(self, name):
        pad = await (await self.open()).waiting()
        await pad.send("sit", name=name)
        return await pad.until(lambda page: page.view["arrived_as"] or page.refusals)

    async def stop_the_game(self, pad):
        self.table.post("stop the game")
        await pad.tap("yes")
        await pad.waiting()

    async def begin(self):
        """A game of Ana and Ben, by taps alone, as far as its first offer."""
        ana, ben = await self.arrive("Ana"), await self.arrive("Ben")
        await ben.send("start", id="new-game")
        await ana.until(lambda page: page.seats == ["Ana", "Ben"])
        for label in ("Ten Seconds", "Ana"):
            await ana.tap(label)
        await ana.until(lambda page: "pass" in page.buttons)
        return ana, ben


@asynccontextmanager
async def served(*names):
    options, stack = GameOptions(seed=119, seconds=10, track=24), ExitStack()
    screens = await asyncio.to_thread(screens_of, stack, *names)
    async with aiohttp.ClientSession() as session:
        rooms = [ServedRoom(name, screens[name], session, options) for name in names]
        try:
            yield rooms
        finally:
            for each in rooms:
                each.room.close()
                each.thread.join(PATIENCE)
            await asyncio.to_thread(stack.close)
