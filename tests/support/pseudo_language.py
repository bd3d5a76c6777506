"""A pseudo-language: each letter of English is swapped for another, and written in full width.

Run as a program beside a translated copy of the data, this plays a game by lines, keys and taps,
gives every command on the way, and prints all that was reported.
"""

import dataclasses
import json
import random
import re
import string
import sys
import tomllib

from host.dialogue.events import Asked
from host.dialogue.table import Invitation, TableConfig
from host.games import registry
from host.language.wording import PROMPTS
from host.session.definition import GameOptions
from host.tables.reports import EventFile, Reports
from tests.support.typed_table import Typed, greeted, practice

_SWAPPED = "ecdfighjoklmnpuqrstvawxzyb"
_CIPHER = {
    ord(letter): ord(swapped) + 0xFEE0
    for plain, cipher in (
        (string.ascii_lowercase, _SWAPPED),
        (string.ascii_uppercase, _SWAPPED.upper()),
    )
    for letter, swapped in zip(plain, cipher, strict=True)
}
_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_lowercase}
TERMS = ("dog", "cat", "zorilla")
"""What the player says in every attempt, translated."""
_IDS = {
    "id",
    "kind",
    "judging",
    "needs",
    "table",
    "themes",
    "pool",
    "scope",
    "kinds",
    "command",
    "secret",
    "personal",
    "off",
    "level",
    "routine",
}
"""Fields that hold no words."""


def translated(text):
    """Slots and rules stay as they are."""
    parts = re.split(r"({.*?}|<.*?>)", text)
    return "".join(part if at % 2 else part.translate(_CIPHER) for at, part in enumerate(parts))


def _toml(value, path=()):
    if isinstance(value, dict):
        names = translated if path == ("cards", "pictures") else str
        pairs = (f"{_toml_text(names(k))} = {_toml(v, (*path, k))}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}" if path else "\n".join(pairs)
    if isinstance(value, list):
        return "[" + ", ".join(_toml(each, path) for each in value) + "]"
    is_field = path[0] in ("cards", "keys", "sections") or len(path) == 1
    is_id = (is_field and path[-1] in _IDS) or path == ("lesson", "then")
    is_id |= path[0] == "keys" and "answers" in path
    return _toml_text(translated(value) if isinstance(value, str) and not is_id else value)


def _toml_text(value):
    return json.dumps(value, ensure_ascii=False)


def translate_data(source, target):
    for path in (*source.glob("prompts/**/*.toml"), *source.glob("cards/**/*.t[ox]*")):
        text, copy = path.read_text("utf-8"), target / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(
            _toml(tomllib.loads(text)) if path.suffix == ".toml" else translated(text), "utf-8"
        )


def _commands(names):
    files = (
        tomllib.loads(path.read_text("utf-8")) for path in sorted(PROMPTS.rglob("phrases.toml"))
    )
    slots = {
        "{player}": names[1],
        "{name}": translated("Kwame"),
        "{number}": "9",
        "{words}": names[0],
    }
    wanted = {name for file in files for name in file["commands"]} - {"saved-game"}
    phrases = {p.meaning: p for p in registry.games().phrasebook.commands() if p.meaning in wanted}
    return [
        " ".join(slots.get(word, word.translate(_WIDE)) for word in p.words)
        for p in phrases.values()
    ]


def _play(table, names, chance):
    book, commands = registry.games().phrasebook, _commands(names)
    while not table.ended:
        ask = table.shown(Asked)[-1]
        seats = [seat for seat, prompt in table.pads.items() if prompt.options]
        if ask.question in ("stop", "again"):
            table.press("n")
        elif ask.question in ("names", "name"):
            table.say(", ".join(names) if ask.question == "names" else translated("Oluwaseun"))
        elif ask.question == "paused":
            table.say(book.label("paused", "resume"))
        elif commands and ask.question != "player" and (table.verdicts or len(table.events) % 2):
            table.say(commands.pop(), *["?"] * (len(commands) == 1))
        elif not ask.options:
            table.say(chance.choice(["", translated(", ".join(TERMS))]))
        elif seats and chance.random() < 0.3:
            table.tap(seat := chance.choice(seats), chance.choice(table.pads[seat].options))
        elif chance.random() < 0.3:
            table.press(chance.choice("12ynh"))
        else:
            table.say(chance.choice(ask.options))


def main(game):
    names, chance = [translated(name) for name in ("Ana", "Ben", "Cleo")], random.Random(1)
    config = TableConfig(single_keys=True, invitation=Invitation("10.0.0.2", "12345"))
    if game == "practice":
        table = Typed(lambda table: practice(table, GameOptions(seed=1), config))
    else:
        table = greeted(config, game=None).say(
            ", ".join(names), "yes", registry.games()[game].title
        )
    _play(table, names, chance)
    for event in table.reported:
        Reports(EventFile(None), prose=True).report(event)
    print(json.dumps([{"": type(e).__name__} | dataclasses.asdict(e) for e in table.reported]))


if __name__ == "__main__":
    main(sys.argv[1])
