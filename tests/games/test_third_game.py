"""A game that `host/` has never heard of gets all that the other two have."""

import asyncio
import json
import re
import subprocess
import sys
from dataclasses import replace

import aiohttp
import pytest

from host.dialogue.table import TableConfig
from host.games import registry
from host.hearing import recording
from host.session.definition import GameList, GameOptions
from scripts.bench.scripted import ScriptedTable
from scripts.bench.voices import mixed, synthetic
from tests.support import high_low
from tests.support.program import play_to_the_end
from tests.support.scripted_table import played, said
from tests.support.typed_table import greeted, session

GAMES = GameList([*registry.games(), high_low.GAME])
COMMAND = [sys.executable, "-m", "tests.support.high_low"]
PLAY = [*COMMAND, "play", "high-low", "--text", "--players", "Ana,Ben", "--seed", "1"]


def seated(config=None):
    return greeted(config, GAMES, game="high-low", players=("Ana", "Ben"))


def test_it_is_set_up_and_won_by_voice():
    lines = [
        "Ana and Ben",
        "let's play high or low",
        "Ben",
        "what are the odds",
        *["I say high"] * 30,
    ]
    script = {number: [(0.5, line)] for number, line in enumerate(lines, 1)}
    table = played(lambda table: session(table, GameOptions(seed=1), games=GAMES).run(), script)
    assert "Which game: Ten Seconds, Four Pictures or High or Low?" in said(table)
    assert {"Ben, high or low?", "The odds are even."} <= set(said(table))
    assert len(said(table, "end", "winners")) == 1


@pytest.mark.long
def test_the_real_recogniser_hears_its_answers_in_a_synthetic_voice(whisper):
    class Room(ScriptedTable):
        def expect(self, expected):
            if said(self, "end", "winners"):
                return
            sound = mixed([(0.4, synthetic("I say low.", "john"))])
            self.on_ask = lambda ask: [
                self.hears(replace(heard, start=self.now() + 1, end=self.now() + 2))
                for heard in recording.utterances(sound, whisper, expected)
                if ask["question"] == "side"
            ]

    table = Room()
    session(table, GameOptions("high-low", ("Ana", "Ben"), 1, track=2), games=GAMES).run()
    assert len(said(table, "end", "winners")) == 1


def test_it_is_won_by_single_keys():
    table = seated(TableConfig(single_keys=True))
    assert table.reply.endswith("I for high. J for low.")
    for key in "i2" * 20:
        if not table.all("end"):
            table.press(key)
    assert max(table.positions.values()) == 6


def test_it_has_undo_and_seats_and_the_common_commands():
    table = seated()
    start = table.positions
    table.say("high", "low", "undo", "undo")
    assert (table.asked, table.positions) == (("Ana", "side"), start)
    assert "Cleo is on Start" in table.say("add Cleo", "where is everyone").reply
    assert "doesn't apply" in table.say("coins").reply


def test_it_is_saved_and_resumed_by_the_real_command():
    first = subprocess.run(
        [*PLAY, "--events", "-"], input="high\nlow\nhigh\n", capture_output=True, text=True
    )
    left = [e for e in map(json.loads, first.stdout.splitlines()) if e["type"] == "positions"][-1]
    events = play_to_the_end([*COMMAND, "resume", "--text"])
    assert any(left["positions"].values())
    assert next(e for e in events if e["type"] == "positions")["positions"] == left["positions"]
    assert next(e for e in events if e["type"] == "ask")["player"] == "Ben"
    assert [e["type"] for e in events].count("end") == 1


async def tap_until_won(client, name, code):
    async with client.ws_connect("/socket") as page:
        await page.send_json({"do": "hello", "page": "pad", "code": code})
        while not (await page.receive_json())["shared"]["seats"]:
            pass
        await page.send_json({"do": "sit", "name": name})
        while not (view := await page.receive_json())["shared"]["standings"]:
            if prompt := (view["own"] or {}).get("prompt"):
                await asyncio.sleep(0.06)  # A page may send 20 messages a second.
                await page.send_json(
                    {"do": "tap", "question_id": prompt["question_id"], "option": 0}
                )
        return view["shared"]


async def play_on_pads(address):
    async with aiohttp.ClientSession(address) as client:
        async with client.ws_connect("/socket") as table:
            await table.send_json({"do": "hello", "page": "table"})
            code = (await table.receive_json())["invitation"]["code"]
        shown, _ = await asyncio.gather(*(tap_until_won(client, n, code) for n in ("Ana", "Ben")))
        return shown, await (await client.get("/games.css")).text()


def test_it_is_won_on_pads_through_the_real_server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PLAY, "--screen", "0"], **pipes, text=True) as host:
        address = re.search(r"http://\S+/", host.stderr.readline())[0]
        shown, styles = asyncio.run(asyncio.wait_for(play_on_pads(address), 60))
    assert shown["title"] == "High or Low"
    assert [place["is_winner"] for place in shown["standings"]] == [True, False]
    assert (shown["tiles"][1]["style"], ".tile.pip" in styles) == ("pip", True)
