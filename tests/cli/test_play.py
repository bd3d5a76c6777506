"""The `play` command."""

import json
import re
from pathlib import Path

import pytest

from host.games.four_pictures.deck import SEEN
from tests.support.paths import ROOT, SAMPLES
from tests.support.program import COMMAND, GAME, play_to_the_end, run


def test_a_whole_game_writes_its_events_and_the_same_seed_gives_the_same_game():
    games = [play_to_the_end([*COMMAND, *GAME, "--track", "8"]) for _ in range(2)]
    first, second = ([event | {"t": 0} for event in game] for game in games)
    assert first == second
    fields = {
        "say": {"text"},
        "heard": {"text"},
        "ask": {"player", "question", "options"},
        "go": {"player", "seconds", "theme"},
        "verdict": {"player", "success"},
        "positions": {"positions"},
        "card": {"id"},
        "end": {"winners"},
    }
    assert {event["type"] for event in first} == set(fields)
    assert all(fields[event["type"]] <= set(event) for event in first)
    last = {event["type"]: event for event in first}
    assert last["positions"]["positions"][last["end"]["winners"][0]] >= 8


def test_typed_play_loads_no_model_and_no_sound(tmp_path):
    status, prose, imports = run(
        *GAME, env={"PYTHONPROFILEIMPORTTIME": "1", "TABLEHOST_MODELS": str(tmp_path / "m")}
    )
    assert (status, prose.startswith("Host: Hello")) == (0, True)
    assert "sounddevice" not in imports
    assert not (tmp_path / "m").exists()


def test_with_no_sound_device_it_says_so_and_goes_on_typed(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    status, prose, complaint = run(typed="Ana and Ben\n", env={"PYTHONPATH": str(tmp_path)})
    assert (status, "No sound device" in complaint, "Which game" in prose) == (0, True, True)


def test_odd_bytes_and_endless_lines_do_no_harm():
    status, prose, _ = run(*GAME, typed=b"\xff\x00\x1b[2J\n" + b"a " * 100_000 + b"\npass\r\n")
    assert (status, "\x1b" in prose, "Passed to Ben" in prose) == (0, False, True)


def saved(home, text):
    (home / "saves").mkdir(parents=True)
    (home / "saves/game.jsonl").write_text(text, "utf-8")
    return home / "saves/game.jsonl"


def test_a_save_of_version_1_opens(home):
    saved(home, (SAMPLES / "save-1-ten-seconds.jsonl").read_text())
    events = [json.loads(line) for line in run("resume", "--text", "--events", "-")[1].splitlines()]
    assert events[0]["positions"] == {"Ana": 2, "Ben": 4, "Cleo": 0}
    assert (events[-1]["player"], events[-1]["question"]) == ("Cleo", "offer")


def test_the_wake_phrase_can_be_changed(tmp_path):
    # The sentence model would understand both, since a question is open.
    env = {"TABLEHOST_MODELS": str(tmp_path)}
    prose = run(
        *GAME, "--wake", "Hey Jeeves", typed="hey host faster\nhey jeeves slower\n", env=env
    )[1]
    assert ("Faster." in prose, "Slower." in prose) == (False, True)


def test_the_readmes_transcript_is_what_happens():
    readme = (ROOT / "README.md").read_text("utf-8")
    command, transcript = re.search(
        r"<!-- tablehost (.*?) -->\n```text\n(.*?)```", readme, re.S
    ).groups()
    typed = "".join(f"{line[2:]}\n" for line in transcript.splitlines() if line.startswith("> "))
    assert transcript in run(*command.split(), typed=typed)[1]


def test_a_save_of_four_pictures_and_the_seen_cards_of_version_1_open(home):
    saved(home, (SAMPLES / "save-1-four-pictures.jsonl").read_text("utf-8"))
    (home / "seen.json").write_text((SAMPLES / "seen-1.json").read_text())
    assert SEEN.ids() == ("nature-fables", "home-time")
    last = json.loads(run("resume", "--text", "--events", "-")[1].splitlines()[-1])
    assert (last["player"], last["question"], last["options"]) == ("Ana", "wager", list("12345"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_the_events_does_not_end_the_game():
    status, prose, complaint = run(*GAME, "--events", "/dev/full", typed="pass\n")
    assert (status, "Passed to Ben" in prose, complaint.count("\n")) == (0, True, 1)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["play", "four-pictures", "--seconds", "20"], "--seconds does nothing"),
        (["play", "--mix"], "--mix does nothing"),
        (["practice", "--track", "5"], "--track does nothing"),
    ],
)
def test_a_flag_that_does_nothing_is_told(flags, told):
    status, _, complaint = run(*flags, "--text")
    assert (status, told in complaint) == (0, True)
