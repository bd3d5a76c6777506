"""A stand-in ESPHome device, and a link to it that plays a playlist."""

import base64
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from host.audio.links.address import Address
from host.audio.links.esphome.link import EsphomeDevice
from host.audio.links.link import keep_running
from host.audio.playlist import Playlist
from host.audio.samples import RATE
from host.language.wording import render
from host.tables.duplex import Duplex
from scripts.bench.simulated_room import simulated_room
from scripts.bench.stand_in.device import Build, stand_in
from tests.support.waiting import PATIENCE, eventually

KEY, OTHER_KEY = (base64.b64encode(bytes(range(n, n + 32))).decode() for n in (220, 7))


@contextmanager
def device(**build):
    with simulated_room() as place, stand_in(place, Build(**build)) as made:
        made.place = place
        yield made


class Keys:
    def __init__(self, kept=None, offered=()):
        self.key, self.offered = kept, lambda: offered

    def kept(self):
        return self.key

    def keep(self, key):
        self.key = key


class Linked:
    def __init__(self):
        self.playlist, self.closing = Playlist(RATE), threading.Event()
        self.heard, self.gaps, self.causes = [], [], []
        ear = SimpleNamespace(
            give=lambda heard, _: self.heard.append(heard),
            reset_echo=str,
            expect_jump=str,
            echo_delay=0.0,
        )
        self.handler = Duplex(
            RATE, self.playlist, ear, self.closing, str, lambda: self.gaps.append(1)
        )

    def until_heard(self):
        """Some more sound."""
        count = len(self.heard) + 3
        eventually(lambda: len(self.heard) > count, lambda: self.causes)

    def until_told(self, words):
        """A busy machine can cause a timeout first. The link redials, as it would for a user."""
        told = eventually(lambda: [c for c in self.causes if words in c], lambda: self.causes)
        return told[0]


@contextmanager
def linked(uri, keys=None, timeout=30.0, **options):
    made = Linked()
    link = EsphomeDevice(Address.of(uri), keys or Keys(), timeout=timeout, **options)
    arguments = (link, made.handler, made.closing, lambda cause: made.causes.append(render(cause)))
    (thread := threading.Thread(target=keep_running, args=arguments, daemon=True)).start()
    try:
        yield made
    finally:
        made.closing.set()
        thread.join(PATIENCE)
    assert not thread.is_alive()
