"""The server behind the screen and the pads, spoken to as a page would, and as none should."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from functools import wraps
from queue import SimpleQueue

import aiohttp
import pytest

from host.errors import BadInput
from host.screen.door import Door, Refused
from host.screen.guest import Guest
from host.screen.server import Screen
from host.screen.view import View
from host.talk.four_pictures.host import Host
from host.talk.table import NEWCOMER
from tests import test_four_pictures as trivia
from tests.rigging import Typed, hosting

SEATS = {"red": "Ana", "green": "Ben"}
OFFER = {"question": "offer", "options": ["accept", "pass"]}


def with_screen(test):
    @wraps(test)
    def run(**given):
        async def main():
            screen, posts = Screen(0, lan=False), SimpleQueue()
            screen.post, screen.posts = lambda said: said.seat == NEWCOMER or posts.put(said), posts
            await asyncio.to_thread((running := screen.running()).__enter__)
            try:
                screen.watch("scene", {"seats": SEATS, "pads": {"red": OFFER}})
                async with aiohttp.ClientSession(f"http://{screen.address}") as screen.client:
                    await asyncio.wait_for(test(**given | {"screen": screen}), 20)
            finally:
                running.__exit__(None, None, None)

        asyncio.run(main())

    return run


@pytest.fixture
def screen():
    """Filled in by `with_screen`."""


async def say(line, **message):
    await line.send_json(message)
    return await line.receive_json()


@asynccontextmanager
async def pad(screen, name=None, **hello):
    async with screen.client.ws_connect("/socket") as line:
        line.view = await say(line, do="hello", page="pad", **hello or {"code": screen.code})
        if name:
            await line.send_json({"do": "sit", "name": name})
            while not {"me", "refused"} & line.view.keys():
                line.view = await line.receive_json()
        yield line


@with_screen
async def test_it_listens_on_loopback_and_the_screen_needs_no_code_there(screen):
    assert screen._socket.getsockname()[0] == "127.0.0.1"
    page = await screen.client.get("/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    async with screen.client.ws_connect("/socket") as line:
        assert (await say(line, do="hello", page="table"))["invitation"]["code"] == screen.code


def test_a_screen_elsewhere_needs_the_code():
    guest = Guest(View(), Door(), "a phone", trusted=False)
    with pytest.raises(Refused):
        guest.take('{"do": "hello", "page": "table"}', bool)


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(BadInput, match="--screen"):
        Screen(other.getsockname()[1], lan=False)


@pytest.mark.parametrize("path", ["/", "/socket"])
@pytest.mark.parametrize(
    "headers", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}]
)
@with_screen
async def test_foreign_hosts_and_origins_are_refused(screen, path, headers):
    assert (await screen.client.get(path, headers=headers)).status == 403


@with_screen
async def test_guesses_at_the_code_are_limited(screen):
    refusals = []
    for code in [*"abcde", screen.code]:
        async with pad(screen, code=code) as line:
            refusals.append(line.view["refused"][:8])
    assert refusals == ["That is "] * 5 + ["Too many"]


@pytest.mark.parametrize(
    "junk",
    [
        "{",
        "[]",
        '{"do": "answer", "text": 4}',
        '{"do": "hello", "page": "table"}',
        "x" * 100_000,
        b"\0",
    ],
    ids=lambda junk: repr(junk[:12]),
)
@with_screen
async def test_a_malformed_message_ends_only_its_own_connection(screen, junk, capfd):
    async with pad(screen, "Ana") as ana, pad(screen) as other:
        await (other.send_str if isinstance(junk, str) else other.send_bytes)(junk)
        async for _ in other:
            pass
        await ana.send_json({"do": "answer", "offer": ana.view["offer"]["n"], "text": "pass"})
        said = await asyncio.to_thread(screen.posts.get, timeout=5)
    assert (said.text, said.seat, capfd.readouterr().err) == ("pass", "red", "")


@with_screen
async def test_a_tap_counts_once_and_only_from_the_pad_that_was_asked(screen):
    async with pad(screen, "Ana") as ana, pad(screen, "Ben") as ben:
        number = ana.view["offer"]["n"]
        assert ben.view["offer"] is None
        await say(ben, do="answer", offer=number, text="pass")
        for text in ("undo", "accept", "accept", "pause"):
            await ana.send_json({"do": "answer", "offer": number, "text": text})
        posts = [await asyncio.to_thread(screen.posts.get, timeout=5) for _ in range(2)]
    assert [(said.seat, said.text) for said in posts] == [("red", "accept"), ("red", "pause")]


@with_screen
async def test_a_seat_is_kept_for_a_sleeping_pad_until_the_table_frees_it(screen):
    async with pad(screen, "Ana") as ana:
        token = ana.view["token"]
    async with pad(screen, "ana") as thief:
        assert "has a phone" in thief.view["refused"]
    screen.watch("scene", {"seats": SEATS | {"red": "Anneke"}})
    async with pad(screen, token=token) as woken:
        assert (woken.view["me"], screen.pads()) == ("red", {"red"})
    screen.watch("scene", {"free": "Anneke"})
    async with pad(screen, "Anneke") as new_phone:
        assert new_phone.view["me"] == "red"


@with_screen
async def test_a_new_tab_on_the_same_phone_takes_the_seat_over(screen):
    async with (
        pad(screen, "Ana") as old,
        pad(screen, "Ana", code=screen.code, spare=old.view["token"]) as new,
    ):
        assert new.view["me"] == "red"


@with_screen
async def test_a_newcomer_whose_name_would_be_misheard_is_asked_for_another(screen):
    async with pad(screen, "Anna") as newcomer:
        assert "sounds too much like Ana" in newcomer.view["refused"]


def test_a_newcomer_does_not_inherit_the_pad_of_whoever_had_the_colour():
    door = Door()
    door.reseat(SEATS | {"yellow": "Cleo"})
    door.claim(token := door.admit("a phone", door.code), "Cleo")
    door.reseat(SEATS)
    door.reseat(SEATS | {"yellow": "Zeb"})
    assert door.seat(token) is None


def messages(kind, card, taps):
    """All that each page is sent up to the reveal."""
    table = Typed(
        hosting(trivia.game_of(4), trivia.dealer(trivia.ROLL[kind], card), Host, "four-pictures")
    )
    for seat, text in taps:
        table.tap(seat, text)
    view, door, sent = View(), Door(), []
    pages = [Guest(view, door, "", trusted=True) for _ in range(3)]
    for guest, name in zip(pages[1:], ("Ana", "Dmitri"), strict=True):
        guest.page, guest.token = "pad", door.admit("", door.code)
        door.claim(guest.token, name)
    for event in table.events:
        view.take(event.pop("type"), event)
        door.reseat(view.seats)
        sent += [json.dumps(guest.shown() | {"token": ""}) for guest in pages]
    return sent


@pytest.mark.parametrize("kind", ["solo", "spotlight"])
def test_other_pages_are_sent_the_very_same_whatever_the_secrets_are(kind):
    card = trivia.CARD.model_copy(update={"spotlight_player": ""})
    other = card.model_copy(
        update={"solo": card.solo.model_copy(update={"answer": ("owl",), "why": "So."})}
    )

    def taps(coin, pick):
        return [("green", coin), ("yellow", coin), ("blue", "3"), ("green", pick), ("yellow", pick)]

    one, two = messages(kind, card, taps("1", "owl")), messages(kind, other, taps("5", "bat"))
    assert one == two
    assert '"question": "' + kind in one[-1]
    revealing = [("red", "owl"), ("blue", "owl")]
    assert messages(kind, card, taps("1", "owl") + revealing) != messages(
        kind, card, taps("5", "bat") + revealing
    )
