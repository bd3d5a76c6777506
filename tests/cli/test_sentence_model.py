"""The sentence model is used whenever it is there, and typing needs none."""

import json

import pytest

from host.cli.fetching import fetch
from host.cli.optional_models import SentenceLoader
from host.store import models
from tests.support.program import GAME, NO_NETWORK, run


def heard(lines, env=NO_NETWORK):
    printed = run("hear", "--for", "offer", "--text", typed="\n".join(lines), env=env)[1]
    return [(each["answers"], each["command"]) for each in map(json.loads, printed.splitlines())]


def test_with_no_model_the_rules_read_what_is_typed(tmp_path):
    env = NO_NETWORK | {"TABLEHOST_MODELS": str(tmp_path / "none")}
    lines = ["no thanks, it's not my thing", "who is winning", "not with my knees"]
    assert heard(lines, env) == [(["pass"], None), ([], "who-leads"), ([], None)]
    assert not (tmp_path / "none").exists()


def test_a_damaged_model_is_told_of_once_and_the_game_goes_on(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    (folder := models.folder_of(SentenceLoader.name)).mkdir()
    (folder / "vocab.txt").write_text("a")
    (folder / "weights.npz").write_text("PK\x03\x04torn")
    status, prose, complaint = run(*GAME, typed="florp\nno thanks, it's not my thing\n")
    assert (status, "Passed to" in prose) == (0, True)
    assert (complaint.count("models fetch minilm"), "Traceback" in complaint) == (1, False)


@pytest.mark.long
def test_with_the_model_typed_sentences_are_understood():
    fetch(SentenceLoader.name)
    lines = ["not with my knees", "I didn't catch a word of that", "what's the weather like"]
    assert heard(lines) == [(["pass"], None), ([], "repeat"), ([], None)]
