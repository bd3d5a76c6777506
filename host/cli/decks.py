"""`tablehost decks`: a family's own cards."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any, TextIO

from host.errors import BadInput
from host.sheets import advice, reading, templates
from host.sheets.grid import Faults
from host.spelling import listed, printable, slug
from host.store import own_decks
from host.store.own_decks import OwnDeck

_WARNINGS_SHOWN = 200  # Lines. No one reads more.


def decks(options: Namespace) -> None:
    {"new": _new, "check": _check, "add": _add, "list": _list, "remove": _remove}[options.job](
        options
    )


def _contents(deck: OwnDeck) -> str:
    counts = {
        "theme": deck.themes,
        "challenge": deck.challenges,
        "Four Pictures card": deck.pictures,
    }
    return listed([f"{len(v):,} {name}{'s' * (len(v) > 1)}" for name, v in counts.items() if v])


def _print_some(lines: list[str], stream: TextIO) -> None:
    for line in lines[:_WARNINGS_SHOWN]:
        print(line, file=stream)
    if (more := len(lines) - _WARNINGS_SHOWN) > 0:
        print(f"And {more} more. For all of them, use check --json.", file=stream)


def _read(path: Path) -> tuple[OwnDeck, list[str]]:
    """With what was left out of it or is in doubt, which is also told on standard error."""
    deck = reading.read(path, faults := Faults())
    _print_some(faults.warnings, sys.stderr)
    return deck, faults.warnings


def _advice(deck: OwnDeck) -> list[str]:
    return [f"Warning: {warning}" for warning in advice.warnings(deck)]


def _new(options: Namespace) -> None:
    templates.write(options.kind, path := Path(options.file or f"{options.kind}.csv"))
    name = printable(str(path))
    print(f"Wrote {name}. Put your cards in place of the samples, and then check it and add it.")


def _check(options: Namespace) -> None:
    deck, warnings = _read(Path(options.file))
    if options.json:
        understood: dict[str, Any] = deck.model_dump(mode="json") | {
            "warnings": [*warnings, *advice.warnings(deck)]
        }
        for theme in understood["themes"].values():
            theme["terms"] = theme["terms"].splitlines()
        in_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
        print(json.dumps(understood, ensure_ascii=not in_utf8))
        return
    print(f"Understood {_contents(deck)}.")
    for id_, theme in list(deck.themes.items())[:_WARNINGS_SHOWN]:
        print(f"  {id_}: {theme.size} terms, from {theme.terms.splitlines()[0]}")
    _print_some(_advice(deck), sys.stdout)


def _add(options: Namespace) -> None:
    path = Path(options.file)
    deck, _ = _read(path)
    name = path.stem if options.name is None else options.name
    # Worked out first, so that nothing can fail once the deck is stored.
    warnings = _advice(deck)
    done = "Replaced" if own_decks.add(name, deck) else "Added"
    print(f"{done} {slug(name)}: {_contents(deck)}. To use it: tablehost play --deck {slug(name)}")
    _print_some(warnings, sys.stdout)


def _list(_: Namespace) -> None:
    for name in own_decks.names():
        try:
            print(f"{printable(name)}: {_contents(own_decks.read(name))}")
        except BadInput as cause:
            print(f"{printable(name)}: {cause}")
    if not own_decks.names():
        print("You have no decks yet. For a template, run: tablehost decks new themes")


def _remove(options: Namespace) -> None:
    own_decks.remove(options.name)
    print(f"Removed {slug(options.name)}.")
