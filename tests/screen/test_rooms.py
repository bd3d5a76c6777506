"""The screens of `serve`: one for each room, which outlasts its sittings and its tables."""

import asyncio
import shutil
import socket
import time
from contextlib import ExitStack
from dataclasses import asdict
from functools import wraps

import pytest

from host.dialogue.events import SoundChanged
from host.dialogue.inputs import Notice
from host.screen.arrivals import KEPT_FOR, Arrivals
from host.screen.view import SharedView
from host.store import places
from host.store.players import pads
from tests.support.messages import refused
from tests.support.served_rooms import screens_of, served

CALL = "hey host, let's play"


def awaited(test):
    return wraps(test)(lambda **given: asyncio.run(test(**given)))


@awaited
async def test_two_rooms_are_kept_apart():
    async with served("den", "attic") as (den, attic):
        upstairs = await attic.arrive("Zeb")
        ana, _ = await den.begin()
        for hello in ({"code": den.screen.code}, {"token": ana.view["token"]}):
            stranger = await attic.open(**hello)
            assert (stranger.view, stranger.refusals[0]["needs_code"]) == ({}, True)
        await upstairs.send("tap", question_id=ana.view["own"]["prompt"]["question_id"], option=0)
        await upstairs.send("start", id="new-game")
        await upstairs.until(lambda page: page.seats == ["Zeb"])
        await ana.tap("pass")
        assert ("Ana" in "".join(upstairs.frames), "Zeb" in "".join(ana.frames)) == (False, False)
    held = [set(pads.read(places.room(name)).names.values()) for name in ("den", "attic")]
    assert held == [{"ana", "ben"}, {"zeb"}]


@awaited
async def test_a_second_sitting_shows_nothing_of_the_first_and_seats_only_those_who_are_in():
    async with served("den") as (den,):
        ana, ben = await den.begin()
        await ana.tap("pass")
        await ana.until(lambda page: "Passed to Ben" in str(page.shared["captions"]))
        await den.stop_the_game(ana)
        blank = {name: value or None for name, value in asdict(SharedView()).items()}
        shown = {name: value or None for name, value in ana.shared.items()}
        assert (shown | {"standby": None}, ana.view["own"]) == (blank, None)
        assert ana.starts == {
            "saved-game": "Ten Seconds: Ana and Ben",
            "new-game": "",
            "same-again": "Ten Seconds: Ana and Ben",
        }

        # Ben's old phone has been left on, and does not keep him from his name.
        ana.frames.clear()
        new_phone = await den.arrive("Ben")
        await ana.send("start", id="new-game", name="Cleo")
        await ana.until(lambda page: page.seats == ["Ben", "Cleo"])
        await new_phone.tap("Four Pictures")
        await ben.until(lambda page: page.seats == ["Ben", "Cleo"])
        assert (ben.view["own"], ana.view["own"]["seat"]["name"]) == (None, "Cleo")
        assert not [each for each in ana.frames if '"standby": null' in each and "Ana" in each]


@awaited
async def test_a_tap_goes_on_with_the_saved_game_and_pads_have_their_seats_after_a_restart():
    async with served("den") as (den,):
        ana, ben = await den.begin()
        tv = await den.open("table")
        await ana.tap("pass")
        await ben.until(lambda page: "accept" in page.buttons)
        before = den.screen.address, den.screen.code
    await tv.until(lambda page: page.shared["has_stopped"])
    async with served("den") as (den,):
        assert (den.screen.address, den.screen.code) == before
        assert (await den.open("table", token=tv.view["token"])).shared["standby"]
        ben = await (await den.open(token=ben.view["token"])).waiting()
        ana, cleo = await den.arrive("ana"), await den.arrive("Cleo")
        await ben.send("start", id="saved-game")
        await cleo.until(lambda page: page.view["own"])
        await ana.until(lambda page: page.view["own"] and "Cleo" in page.seats)
        assert (ana.seats, ana.view["own"]["seat"]["name"]) == (["Ana", "Ben", "Cleo"], "Ana")
        await ben.tap("accept")


@pytest.mark.parametrize(
    ("start", "seats", "asked"),
    [
        ("saved-game", ["Ana", "Ben", "Cleo"], "green"),
        ("same-again", ["Ana", "Ben", "Cleo"], "red"),
        ("new-game", ["Cleo"], None),
    ],
)
@awaited
async def test_a_tap_answers_the_spoken_offer_of_a_saved_game(start, seats, asked):
    async with served("den") as (den,):
        ana, _ = await den.begin()
        await ana.tap("pass")
        await ana.until(lambda page: "Passed to Ben" in str(page.shared["captions"]))
        await den.stop_the_game(ana)
        den.table.post(CALL)
        await ana.until(lambda page: page.shared["question"])
        cleo = await den.arrive("Cleo")
        await cleo.send("start", id=start)
        await cleo.until(lambda page: page.view["own"] and page.shared["question"])
        assert cleo.seats == seats
        assert cleo.shared["question"]["awaited"] == [asked] * bool(asked)


@awaited
async def test_pads_reach_the_new_table_after_a_fault():
    async with served("den") as (den,):
        ana, ben = await den.begin()
        await ana.tap("pass")
        await ben.until(lambda page: "accept" in page.buttons)
        den.reports.report(SoundChanged(working=False))
        den.table.post(ZeroDivisionError())
        await ben.until(lambda page: page.shared["standby"])
        assert (ben.seats, ben.view["own"], ben.shared["has_sound"]) == ([], None, True)
        await (await ben.waiting()).send("start", id="saved-game")
        await ben.tap("accept")
        await ben.until(lambda page: "Ben takes it" in str(page.shared["captions"]))


@awaited
async def test_a_waiting_room_shows_its_wake_phrase_and_nothing_that_it_hears():
    async with served("den") as (den,):
        tv = await (await den.open("table")).waiting()
        assert tv.shared["standby"]["wake"] == "hey host"
        for line in ("the key is under the mat", "what is the code", "hey host, what is the code"):
            den.table.post(line)
        await tv.until(lambda page: page.shared["captions"])
        den.table.post(CALL)
        await tv.until(lambda page: page.shared["question"])
        told = [each for each in tv.frames if '"is_woken": false' in each][-1]
        assert told.count(", ".join(den.screen.code)) == 1
        assert not [each for each in tv.frames if "the mat" in each or "what is the" in each]


@awaited
async def test_names_and_starts_that_will_not_do_are_refused_while_the_room_waits():
    async with served("den") as (den,):
        ana = await den.arrive("Ana")
        assert "here already" in (await den.arrive("ANA")).refusals[0]["refused"]
        await ana.send("start", id="saved-game")
        await ana.send("start", id="new-game", name="Red")
        await ana.send("stand")
        await ana.until(lambda page: not page.view["arrived_as"])
        assert "colour of a pawn" in ana.refusals[0]["refused"]
        assert (ana.shared["standby"]["arrivals"], ana.shared["standby"]["is_woken"]) == ([], False)


@awaited
async def test_two_starts_at_once_begin_one_sitting_with_both_players():
    async with served("den") as (den,):
        both = {name: await (await den.open()).waiting() for name in ("Ana", "Ben")}
        for name, pad in both.items():
            await pad.send("start", id="new-game", name=name)
        for pad in both.values():
            await pad.until(lambda page: "Ten Seconds" in page.buttons)
            assert sorted(pad.seats) == ["Ana", "Ben"]


@awaited
async def test_pages_know_of_a_loss_of_sound_and_a_lost_tap_can_be_made_again():
    async with served("den") as (den,):
        ana, _ = await den.begin()
        den.reports.report(SoundChanged(working=False))
        await ana.until(lambda page: not page.shared["has_sound"])
        den.screen.send_inputs_to(lambda _: None)
        await ana.tap("pass")
        den.screen.send_inputs_to(den.table.post)
        den.reports.report(SoundChanged(working=True))
        den.table.post(Notice.BACK)
        await ana.tap("pass")
        assert ana.shared["has_sound"]


def test_a_name_is_forgotten_once_its_pad_has_long_gone(monkeypatch):
    arrivals = Arrivals()
    for token, name in (("a", "Ana"), ("b", "Ben")):
        arrivals.add(token, name, ())
    for now, names in ((0, ("Ana", "Ben")), (KEPT_FOR - 1, ("Ana", "Ben")), (KEPT_FOR, ("Ben",))):
        monkeypatch.setattr(time, "monotonic", lambda now=now: now)
        arrivals.expire({"b"})
        assert arrivals.names == names


def free_pair():
    while True:
        with socket.create_server(("127.0.0.1", 0)) as first:
            try:
                socket.create_server(("127.0.0.1", first.getsockname()[1] + 1)).close()
            except (OSError, OverflowError):
                continue
            return first.getsockname()[1]


def test_rooms_take_ports_in_order_and_each_address_is_told(capsys):
    with ExitStack() as stack:
        screens_of(stack, "attic")
    port, _ = free_pair(), capsys.readouterr()
    with ExitStack() as stack:
        screens_of(stack, "den", "attic", port=port)
    assert [line.split(" (")[0] for line in capsys.readouterr().err.splitlines()] == [
        f"The screen of den is at http://127.0.0.1:{port}/",
        f"The screen of attic is at http://127.0.0.1:{port + 1}/",
    ]


def test_a_port_that_is_taken_or_too_high_is_named():
    port = free_pair()
    with socket.create_server(("127.0.0.1", port + 1)), ExitStack() as stack:
        with refused(f"port {port + 1}"):
            screens_of(stack, "den", "attic", port=port)
        with refused("up to 65536"):
            screens_of(stack, "den", "attic", port=65535)


@awaited
async def test_a_room_whose_folder_was_copied_gets_a_code_of_its_own():
    async with served("den") as (den,):
        token = (await den.open()).view["token"]
    shutil.copytree(places.room("den"), places.room("attic"))
    async with served("den", "attic") as (den, attic):
        assert den.screen.code != attic.screen.code
        assert (await den.open(token=token)).view
        assert (await attic.open(token=token)).refusals
