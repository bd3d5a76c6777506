"""No game is lost: to a kill, a torn file, a full disk or a second host."""

import itertools
import json
import os
import random
import shutil
import signal
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from host.base.errors import BadInput
from host.dialogue.events import PublicEvent
from host.dialogue.inputs import Closed
from host.engine.log import Log
from host.games import registry
from host.session.definition import GameOptions
from host.session.saved_game import restore
from host.store import journal
from host.store.saves import NoSave, SaveFile
from host.tables.typed import PipedTable
from tests.support.messages import refused
from tests.support.paths import SAMPLES
from tests.support.saves import THREE, files, kept
from tests.support.typed_table import greeted, resumed, session

SAMPLE = (SAMPLES / "save-1-ten-seconds.jsonl").read_bytes()


class Victim:
    """Plays on from any save, and stamps each event with the moves that had been made by then."""

    def __init__(self, pipe, chance):
        self._pipe, self._chance, self._options, self.game = pipe, chance, [], None

    def report(self, event):
        self._options = getattr(event, "options", self._options)
        if isinstance(event, PublicEvent) and self.game:
            moves = [move.model_dump(mode="json") for move in self.game.log]
            os.write(self._pipe, json.dumps({"moves": moves} | event.as_record()).encode() + b"\n")

    def play(self, home, name):
        begin = Log.__init__
        Log.__init__ = lambda game, *parts: setattr(self, "game", game) or begin(game, *parts)
        table = PipedTable(
            self, (self._chance.choice(self._options or [""]) for _ in itertools.count())
        )
        options = GameOptions(name, ("Ana", "Ben", "Cleo"), self._chance.randrange(99), track=200)
        session(table, options).run(
            restore(SaveFile.latest(home), registry.games()) if files(home) else None
        )


def killed(home, name, chance):
    ours, theirs = os.pipe()
    if not (child := os.fork()):
        try:
            Victim(theirs, chance).play(home, name)
        finally:
            os._exit(1)
    os.close(theirs)
    with os.fdopen(ours, "rb") as pipe:
        lines = [pipe.readline() for _ in range(chance.randint(1, 25))]
        time.sleep(chance.uniform(0, 0.004))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return [json.loads(line) for line in (*lines, *pipe) if line.endswith(b"\n")]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("name", ["ten-seconds", "four-pictures"])
def test_a_hundred_kills_lose_no_announced_move(home, name):
    greeted(game=name, **THREE).say("mumble", Closed())
    chance, waiting_at = random.Random(name), None
    for kill in range(100):
        if not kill % 10:
            shutil.rmtree(home / "saves")
            waiting_at = None
        events = killed(home, name, random.Random(chance.random()))
        asks = [(e["player"], e["question"], e["options"]) for e in events if e["type"] == "ask"]
        if waiting_at and asks:
            assert asks[0] == waiting_at
        saved = [move.model_dump(mode="json") for move in kept(home).game.log]
        assert saved[: len(events[-1]["moves"])] == events[-1]["moves"]
        last = next((e for e in reversed(events) if e["type"] == "ask"), None)
        waiting_at = asks[-1] if last and last["moves"] == saved else None


def test_a_saved_game_is_not_buried_by_one_that_was_only_begun(home):
    greeted(**THREE).say("pass", Closed())
    table = greeted(seed=None, players=("Yuki", "Zeb"), track=200)
    assert "Ana, Ben and Cleo have a saved game" in table.reply
    assert table.say("continue our game").asked == ("Ben", "offer")
    assert table.say("continue our game").asked == ("Ben", "offer")
    assert len(files(home)) == 2


def test_a_file_of_zeros_hides_no_game(home):
    greeted(**THREE).say("pass", Closed())
    (home / "saves/later.jsonl").write_bytes(bytes(5000))
    assert resumed(home).asked == ("Ben", "offer")


def test_a_won_game_is_cleared_away_and_older_ones_are_no_longer_offered(home):
    greeted(**THREE).say(Closed())
    assert greeted(**THREE, track=1).say("no").ended
    assert (len(files(home)), "saved game" in greeted().reply) == (2, False)


@pytest.mark.parametrize(
    ("damage", "copies", "lost"),
    [
        (lambda data: data[:-9], 2, 1),
        (lambda data: data[:-9] + bytes(500), 2, 1),
        (lambda data: data[:-1], 2, 0),
        (lambda data: data + b"\xff{junk", 2, 0),
        (lambda data: data[: len(data) // 2], 1, 0),
        (lambda data: data.replace(b'"pass"', b'"skip"'), 1, 0),
        (lambda data: b"", 1, 0),
    ],
)
def test_a_damaged_save_loses_at_most_its_last_move_and_is_left_alone(home, damage, copies, lost):
    greeted(**THREE).say("pass", "pass", Closed())
    whole, damaged = kept(home).game.log, {}
    for path in files(home)[:copies]:
        path.write_bytes(damaged.setdefault(path, damage(path.read_bytes())))
    assert kept(home).game.log == whole[: len(whole) - lost]
    table = resumed(home)
    assert "damaged" in table.reply or not lost
    later = table.say("where am I", table.options[0] if table.options else "", Closed())
    assert resumed(home).asked == later.asked
    assert {path: path.read_bytes() for path in damaged} == damaged


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAMPLE.replace(b'"version": 1', b'"version": 3'), "newer Tablehost"),
        (SAMPLE[:50], "first line"),
    ],
    ids=["newer", "torn"],
)
def test_a_save_that_cannot_be_opened_says_why(home, data, cause):
    (home / "saves").mkdir(parents=True)
    (home / "saves/game.jsonl").write_bytes(data)
    with refused(cause):
        kept(home)
    assert cause in greeted().say("continue our game").reply
    assert (home / "saves/game.jsonl").read_bytes() == data


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["red", "", "roll", "leave", "ten-seconds"]),
    lambda each: (
        st.lists(each, max_size=2) | st.dictionaries(st.sampled_from(["move", "face"]), each)
    ),
    max_leaves=4,
)


def spots(value):
    for at, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, at
        yield from spots(inner) if isinstance(inner, dict | list) else ()


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted(SAMPLES.glob("save-*"))), st.integers(0, 9999), JSON | st.binary())
def test_any_save_gives_a_game_or_a_clear_error(sample, place, junk):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "saves/game.jsonl")).parent.mkdir()
        if isinstance(junk, bytes):
            data = sample.read_bytes()
            path.write_bytes(data[: place % len(data)] + junk + data[place % len(data) + 3 :])
        else:
            entries = journal.read([sample]).entries
            found = [spot for entry in entries for spot in spots(entry)]
            owner, at = found[place % len(found)]
            owner[at] = junk
            for number, entry in enumerate(entries):
                journal.append([path], number, entry)
        with suppress(BadInput):
            assert kept(Path(folder)).game.state.positions


def test_a_game_goes_on_where_it_cannot_be_saved(home):
    home.write_text("a file where the folder should be")
    table = greeted(**THREE).say("pass", "Ben is seven", "faster", "stop the game", "yes")
    assert sum("can't save" in line["text"] for line in table.all("say")) == 1
    assert table.reply == "Stopped. Goodbye!"


def test_saving_goes_on_once_a_full_disk_has_room_again(home, monkeypatch):
    def full(copies, *_):
        with copies[0].open("ab") as file:
            file.write(b'{"kee')
        raise OSError

    table = greeted(**THREE)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "append", full)
        assert "can't save" in table.say("pass").reply
        assert "can't save" not in table.say("undo", "pass").reply
    table.say("accept", Closed())
    assert resumed(home).asked == table.asked


def test_two_hosts_keep_to_their_own_games(home):
    first, second = greeted(**THREE), greeted(players=("Yuki", "Zeb"))
    with refused("another Tablehost") as refusal:
        SaveFile.latest(home)
    assert not isinstance(refusal.value, NoSave)
    first.say(Closed())
    assert resumed(home).positions == first.positions
    assert second.say(Closed()).positions == resumed(home).positions


@pytest.mark.parametrize(
    ("game", "positions", "asked"),
    [
        ("ten-seconds", {"Owls": 2, "Foxes": 3}, ("Ana", "offer")),
        ("four-pictures", {"Ana": 3, "Ben": 0, "Pixel": 0}, ("Ben", "group")),
    ],
)
def test_a_save_of_version_2_opens(home, game, positions, asked):
    (home / "saves").mkdir(parents=True)
    shutil.copy(SAMPLES / f"save-2-{game}.jsonl", home / "saves/game.jsonl")
    table = resumed(home)
    assert (table.positions, table.asked) == (positions, asked)


def test_a_save_of_version_1_becomes_version_2_at_its_next_move_with_nothing_lost(home):
    (home / "saves").mkdir(parents=True)
    for copy in ("game.jsonl", "game.copy"):
        (home / "saves" / copy).write_bytes(SAMPLE)
    before = kept(home).game.log
    assert [path.read_bytes() for path in files(home)] == [SAMPLE] * 2
    resumed(home).say("add Zoltan", Closed())
    assert [journal.read([path]).version for path in files(home)] == [2, 2]
    assert kept(home).game.log[:-1] == before
