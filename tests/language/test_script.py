"""The host's lines."""

import re
from pathlib import Path

import host
from host.games import registry
from host.language.script import Script


def test_every_line_in_the_prompts_is_used():
    source = "".join(path.read_text("utf-8") for path in Path(host.__file__).parent.rglob("*.py"))
    quoted = set(re.findall(r'"([a-z-]+)"', source))
    unused = {name for game in registry.games() for name in Script(game.prompts).names} - quoted
    assert {
        name
        for name in unused
        if not name.startswith(("sound-", "chose-", "kind-", "name-", "notice-", "without-"))
    } == set()
