"""`tablehost decks`: a family's own cards."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from host.base.errors import BadInput, Message
from host.base.spelling import printable, slug
from host.games.registry import card_sources
from host.language.wording import listed, render, worded
from host.sheets import advice, reading, templates
from host.sheets.card_source import all_kinds, all_sections
from host.sheets.faults import LINES_SHOWN, Faults, UnusableFile
from host.store import own_decks
from host.store.own_decks import OwnDeck


def decks(options: Namespace) -> None:
    jobs = {"new": _new, "check": _check, "add": _add, "list": _list, "remove": _remove}
    try:
        jobs[options.job](options)
    except UnusableFile as error:
        raise with_details(error) from None


def lines(messages: Iterable[Message]) -> list[str]:
    """Messages that quote a file, each as one line that is safe to print."""
    return [printable(render(message)) for message in messages]


def with_details(error: UnusableFile) -> BadInput:
    """The same error as one message, of several lines."""
    return BadInput("deck-fault-lines", lines="\n".join(lines([error.message, *error.details])))


def _contents(deck: OwnDeck) -> str:
    counts = [(len(deck.themes), ("count-one-theme", "count-themes"))]
    counts += [(kind.count(deck), kind.count_messages) for kind in all_kinds(card_sources())]
    return listed([worded(many if n > 1 else one, count=n) for n, (one, many) in counts if n])


def _print_some(warnings: list[str], stream: TextIO) -> None:
    for line in warnings[:LINES_SHOWN]:
        print(line, file=stream)
    if (more := len(warnings) - LINES_SHOWN) > 0:
        print(worded("deck-more-warnings", count=more), file=stream)


def _read(options: Namespace) -> tuple[OwnDeck, list[str]]:
    """With what was left out of it or is in doubt, which is also told on standard error."""
    deck = reading.read(Path(options.file), card_sources(), faults := Faults(), options.read_as)
    _print_some(warnings := lines(faults.warnings), sys.stderr)
    return deck, warnings


def _advice(deck: OwnDeck) -> list[str]:
    return [worded("deck-advice", advice=each) for each in advice.warnings(deck, card_sources())]


def _new(options: Namespace) -> None:
    path = Path(options.file or f"{options.kind}.csv")
    templates.write(options.kind, path, card_sources())
    print(worded("template-written", name=printable(str(path))))


def _check(options: Namespace) -> None:
    deck, warnings = _read(options)
    if options.json:
        understood: dict[str, Any] = deck.model_dump(mode="json") | {
            "warnings": [*warnings, *map(render, advice.warnings(deck, card_sources()))]
        }
        for theme in understood["themes"].values():
            theme["terms"] = theme["terms"].splitlines()
        in_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
        print(json.dumps(understood, ensure_ascii=not in_utf8))
        return
    print(worded("deck-understood", contents=_contents(deck)))
    for id_, theme in list(deck.themes.items())[:LINES_SHOWN]:
        first = theme.terms.splitlines()[0]
        print(worded("deck-theme-summary", theme=id_, count=theme.size, first=first))
    _print_some(_advice(deck), sys.stdout)


def _add(options: Namespace) -> None:
    deck, _ = _read(options)
    name = Path(options.file).stem if options.name is None else options.name
    # Worked out first, so that nothing can fail once the deck is stored.
    warnings = _advice(deck)
    done = "deck-replaced" if own_decks.add(name, deck) else "deck-added"
    print(worded(done, name=slug(name), contents=_contents(deck)))
    _print_some(warnings, sys.stdout)


def _list(_: Namespace) -> None:
    for name in own_decks.names():
        try:
            summary = _contents(own_decks.read(name, all_sections(card_sources())))
        except BadInput as cause:
            summary = render(cause)
        print(worded("deck-list-entry", name=printable(name), summary=summary))
    if not own_decks.names():
        print(worded("deck-list-empty"))


def _remove(options: Namespace) -> None:
    own_decks.remove(options.name)
    print(worded("deck-removed", name=slug(options.name)))
