"""The server behind the screen and the pads, spoken to as a page would, and as none should."""

import asyncio
import socket
from contextlib import asynccontextmanager
from functools import wraps
from queue import SimpleQueue

import aiohttp
import pytest

from host.dialogue.inputs import PadCommand, SitDown, Tap
from host.dialogue.scene import PadFreed, PadPrompt, Prompted, SeatsShown
from host.screen.server import Screen
from tests.support.messages import refused

SEATS = {"red": "Ana", "green": "Ben"}
PROMPT = PadPrompt(7, "Will you try it?", ("accept", "pass"))


def with_screen(test):
    @wraps(test)
    def run(**given):
        async def main():
            screen = Screen(0, lan=False)
            screen.posts = posts = SimpleQueue()
            screen.send_inputs_to(lambda sent: isinstance(sent, SitDown) or posts.put(sent))
            await asyncio.to_thread((running := screen.running()).__enter__)
            try:
                screen.watch(SeatsShown(SEATS))
                screen.watch(Prompted({"red": PROMPT}))
                async with aiohttp.ClientSession(f"http://{screen.address}") as screen.client:
                    await asyncio.wait_for(test(**given | {"screen": screen}), 20)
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
        sent = await asyncio.to_thread(screen.posts.get, timeout=5)
    assert (sent, capfd.readouterr().err) == (Tap("red", 7, 1), "")


@with_screen
async def test_a_tap_counts_once_and_only_from_the_pad_that_was_asked(screen):
    async with pad(screen, "Ana") as ana, pad(screen, "Ben") as ben:
        question_id = ana.view["own"]["prompt"]["question_id"]
        assert ben.view["own"]["prompt"] is None
        await say(ben, do="tap", question_id=question_id, option=1)
        await ana.send_json({"do": "text", "question_id": question_id, "text": "undo"})
        for _ in range(2):
            await ana.send_json({"do": "tap", "question_id": question_id, "option": 0})
        await ana.send_json({"do": "command", "command": "pause"})
        posts = [await asyncio.to_thread(screen.posts.get, timeout=5) for _ in range(2)]
    assert posts == [Tap("red", 7, 0), PadCommand("red", "pause")]


@with_screen
async def test_a_seat_is_kept_for_a_sleeping_pad_until_the_table_frees_it(screen):
    async with pad(screen, "Ana") as ana:
        token = ana.view["token"]
    async with pad(screen, "ana") as thief:
        assert "has a phone" in thief.view["refused"]
    screen.watch(SeatsShown(SEATS | {"red": "Anneke"}))
    async with pad(screen, token=token) as woken:
        assert (woken.view["own"]["seat"]["colour"], screen.pads()) == ("red", {"red"})
    screen.watch(PadFreed("Anneke"))
    async with pad(screen, "Anneke") as new_phone:
        assert new_phone.view["own"]["seat"]["colour"] == "red"


@with_screen
async def test_a_new_tab_on_the_same_phone_takes_the_seat_over(screen):
    async with (
        pad(screen, "Ana") as old,
        pad(screen, "Ana", code=screen.code, last_token=old.view["token"]) as new,
    ):
        assert new.view["own"]["seat"]["colour"] == "red"


@with_screen
async def test_a_newcomer_whose_name_would_be_misheard_is_asked_for_another(screen):
    async with pad(screen, "Anna") as newcomer:
        assert "sounds too much like Ana" in newcomer.view["refused"]
