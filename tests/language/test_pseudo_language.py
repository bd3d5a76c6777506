"""With prompts/ and cards/ translated, and no code changed, no English is said or shown."""

import json
import os
import re
import subprocess
import sys
import unicodedata
from itertools import pairwise

import pytest

from host.base.bundle import BUNDLED
from tests.support.pseudo_language import translate_data, translated

IDS = {"", "colours", "colour", "seat", "awaited", "answered", "style", "theme", "kind", "id"}
IDS |= {"rivals"}
"""Fields of events that are for programs."""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    translate_data(BUNDLED, folder)
    for name in ("host", "scripts", "tests"):
        (folder / name).symlink_to(BUNDLED / name, target_is_directory=True)
    return folder


def texts(value, field=None):
    if isinstance(value, dict):
        yield from value if field in ("pictures", "positions") else ()
        for name, each in value.items():
            is_id = name in IDS or (name == "question" and isinstance(each, str))
            yield from () if is_id else texts(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from texts(each)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize(
    ("game", "last"),
    [("ten-seconds", "GameWon"), ("four-pictures", "GameWon"), ("practice", "Score")],
)
def test_a_whole_game_with_every_command_has_no_english(copy, game, last):
    command = [sys.executable, "-m", "tests.support.pseudo_language", game]
    environment = os.environ | {"PYTHONPATH": str(copy), "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    *printed, record = done.stdout.splitlines()
    events = json.loads(record)
    # The player's own terms are read back in their normal form, which has narrow letters.
    attempts = [
        heard["text"]
        for asked, heard in pairwise(e for e in events if e[""] in ("Asked", "Heard"))
        if asked.get("question") == "attempt" and heard[""] == "Heard"
    ]
    terms = set(re.findall("[a-z]+", unicodedata.normalize("NFKC", " ".join(attempts)).lower()))
    english = [t for t in (*texts(events), *printed) if set(re.findall("[A-Za-z]{2,}", t)) - terms]
    # The player tries one English word, which comes back as heard, and is not understood.
    assert english == ([] if game == "practice" else ["yes", "> yes"])
    assert last in (event[""] for event in events)
    assert len({event["text"] for event in events if event[""] == "Said"}) > 60
    if game != "practice":
        after_english = events[[e.get("text") for e in events].index("yes") + 1]
        assert translated("Sorry") in after_english["text"]
