"""The server behind the screen and the pads, spoken to as a page would, and as none should."""

import asyncio
import socket
from contextlib import asynccontextmanager
from functools import wraps
from queue import SimpleQueue

import aiohttp
import pytest

from host.dialogue.inputs import PadCommand, SitDown, Tap
from host.dialogue.scene import Button, PadFreed, PadPrompt, Prompted, SeatsShown
from host.screen.server import Screen
from tests.support.messages import refused
from tests.support.waiting import PATIENCE

SEATS = {"red": "Ana", "green": "Ben"}
PROMPT = PadPrompt(7, "Will you try it?", (Button("accept"), Button("pass")))


def with_screen(test):
    @wraps(test)
    def run(**given):
        async def main():
            screen = Screen(0, lan=False)
            screen.posts, screen.sat_down = posts, sat_down = SimpleQueue(), []
            screen.send_inputs_to(
                lambda sent: (sat_down.append if isinstance(sent, SitDown) else posts.put)(sent)
            )
            await asyncio.to_thread((running := screen.running()).__enter__)
            try:
                screen.watch(SeatsShown(SEATS))
                screen.watch(Prompted({"red": PROMPT}))
                async with aiohttp.ClientSession(f"http://{screen.address}") as screen.client:
                    await asyncio.wait_for(test(**given | {"screen": screen}), PATIENCE)
            finally:
                running.__exit__(None, None, None)

        asyncio.run(main())

    return run


@pytest.fixture
def screen():
    """Filled in by `with_screen`."""


async def say(page, /, **message):
    await page.send_json(message)
    return await page.receive_json()


@asynccontextmanager
async def pad(screen, name=None, **hello):
    async with screen.client.ws_connect("/socket") as page:
        page.view = await say(page, do="hello", page="pad", **hello or {"code": screen.code})
        if name:
            await page.send_json({"do": "sit", "name": name})
            while not (page.view.get("own") or "refused" in page.view):
                page.view = await page.receive_json()
        yield page


@with_screen
async def test_it_listens_on_loopback_and_the_screen_needs_no_code_there(screen):
    assert screen.bound_to[0] == "127.0.0.1"
    response = await screen.client.get("/")
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    async with screen.client.ws_connect("/socket") as page:
        assert (await say(page, do="hello", page="table"))["invitation"]["code"] == screen.code


@with_screen
async def test_a_pad_with_no_code_is_asked_for_it_and_sent_nothing_else(screen):
    async with pad(screen, code="") as page:
        assert page.view == {"refused": "", "needs_code": True}
        assert [message async for message in page] == []


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as other, refused("--screen"):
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
        async with pad(screen, code=code) as page:
            refusals.append(page.view["refused"][:8])
    assert refusals == ["That is "] * 5 + ["Too many"]


@pytest.mark.parametrize(
    "junk",
    [
        "{",
        "[]",
        '{"do": "text", "question_id": 7, "text": 4}',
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
        await ana.send_json({"do": "tap", "question_id": 7, "option": 1})
        sent = await asyncio.to_thread(screen.posts.get, timeout=PATIENCE)
    assert (sent, capfd.readouterr().err) == (Tap("red", 7, 1), "")


@with_screen
async def test_a_tap_counts_once_and_only_from_the_pad_that_was_asked(screen):
    async with pad(screen, "Ana") as ana, pad(screen, "Ben") as ben:
        question_id = ana.view["own"]["prompt"]["question_id"]
        assert ben.view["own"]["prompt"] is None
        await ben.send_json({"do": "tap", "question_id": question_id, "option": 1})
        await say(ben, do="stand")
        await ana.send_json({"do": "text", "question_id": question_id, "text": "undo"})
        for _ in range(2):
            await ana.send_json({"do": "tap", "question_id": question_id, "option": 0})
        await ana.send_json({"do": "command", "item": "pause", "revision": 3})
        posts = [await asyncio.to_thread(screen.posts.get, timeout=PATIENCE) for _ in range(2)]
    assert posts == [Tap("red", 7, 0), PadCommand("red", "pause", 3, "")]


@with_screen
async def test_a_pad_that_slept_has_its_seat_back_though_its_player_was_renamed(screen):
    async with pad(screen, "Ana") as ana:
        token = ana.view["token"]
    screen.watch(SeatsShown(SEATS | {"red": "Anneke"}))
    async with pad(screen, token=token) as woken:
        assert [woken.view["own"]["seat"][each] for each in ("colour", "name")] == ["red", "Anneke"]
        assert screen.presence.pads() == {"red"}


@with_screen
async def test_a_seat_whose_pad_is_connected_is_refused_until_the_table_frees_it(screen):
    async with pad(screen, "Ana"):
        async with pad(screen, "ana") as other:
            assert "Ana is playing on another phone" in other.view["refused"]
        screen.watch(PadFreed("Ana"))
        async with pad(screen, "Ana") as new_phone:
            assert new_phone.view["own"]["seat"]["colour"] == "red"


@with_screen
async def test_a_seat_whose_phone_has_gone_can_be_taken_and_the_old_phone_loses_it(screen):
    async with pad(screen) as new_phone:
        async with pad(screen, "Ana") as ana:
            token = ana.view["token"]
            while not new_phone.view["taken"]:
                new_phone.view = await new_phone.receive_json()
        while new_phone.view["taken"]:
            new_phone.view = await new_phone.receive_json()
        assert (await say(new_phone, do="sit", name="Ana"))["own"]["seat"]["colour"] == "red"
        async with pad(screen, token=token) as old_phone:
            assert old_phone.view["own"] is None
    assert screen.sat_down == [SitDown("Ana"), SitDown("Ana", takes_over=True)]


@with_screen
async def test_a_new_tab_on_the_same_phone_takes_the_seat_over(screen):
    async with (
        pad(screen, "Ana") as old,
        pad(screen, "Ana", code=screen.code, last_token=old.view["token"]) as new,
    ):
        assert new.view["own"]["seat"]["colour"] == "red"


@with_screen
async def test_a_picture_is_served_by_its_code_points_and_nothing_else_is(screen):
    owl = await screen.client.get("/pictures/1F989.svg")
    assert (owl.content_type, "<svg" in await owl.text()) == ("image/svg+xml", True)
    for name in ("0", "1F989-1F989", "..%2F__init__"):
        assert (await screen.client.get(f"/pictures/{name}.svg")).status == 404


def test_the_pages_of_an_earlier_run_come_back_in_and_no_token_is_kept():
    kept = []

    async def visit(before, name=None, **hello):
        screen = Screen(0, lan=False, before=before, keep=kept.append)
        await asyncio.to_thread((running := screen.running()).__enter__)
        screen.watch(SeatsShown(SEATS))
        async with (
            aiohttp.ClientSession(f"http://{screen.address}") as screen.client,
            pad(screen, name, **hello) as page,
        ):
            await asyncio.to_thread(running.__exit__, None, None, None)
            last = [message.json() async for message in page][-1]
        assert last["shared"]["has_stopped"]
        return screen.address, screen.code, page.view["token"], page.view["own"]["seat"]

    first = asyncio.run(visit(None, "Ben"))
    assert first[2] not in kept[-1].model_dump_json()
    assert asyncio.run(visit(kept[-1], token=first[2])) == first
