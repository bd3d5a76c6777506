"""The host's lines."""

import re
from pathlib import Path

import host
from host.games import registry
from host.language.script import Script
from host.language.sentences.decision import REMARKS


def test_every_line_in_the_prompts_is_used():
    source = "".join(path.read_text("utf-8") for path in Path(host.__file__).parent.rglob("*.py"))
    quoted = set(re.findall(r'"([a-z-]+)"', source))
    unused = {name for game in registry.games() for name in Script(game.prompts).names} - quoted
    commands = {*(phrase.meaning for phrase in registry.games().phrasebook.commands()), *REMARKS}
    unused -= {
        form.format(c) for c in commands for form in ("tell-{}", "confirm-{}", "confirm-{}-number")
    }
    unused -= {f"simpler-{question}" for question in quoted}
    built = ("sound-", "chose-", "kind-", "name-", "notice-", "without-", "place-", "undo-")
    built += ("rule-", "level-")
    assert {name for name in unused if not name.startswith(built)} == set()
