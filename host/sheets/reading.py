"""From a file of any kind that we read to a deck, or to a list of all that is wrong with it."""

import re
from pathlib import Path

from host.errors import BadInput
from host.sheets import challenges, columns, grid, native, pictures, text, themes
from host.sheets.grid import Faults, Row
from host.spelling import printable
from host.store.own_decks import OwnDeck

_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read(path: Path) -> OwnDeck:
    name = printable(str(path))
    try:
        if path.stat().st_size > grid.LARGEST_FILE:
            raise grid.too_large(f"more than {grid.LARGEST_FILE // 10**6} MB")
        with path.open("rb") as file:
            data = file.read(grid.LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"Cannot read {name}: {cause}. Check the name.") from error
    return understood(data, name)


def understood(data: bytes, name: str) -> OwnDeck:
    if len(data) > grid.LARGEST_FILE:
        raise grid.too_large(f"more than {grid.LARGEST_FILE // 10**6} MB")
    if data.startswith(_OLD_WORKBOOK):
        raise BadInput(f"{name} is an old or locked workbook. Save it as xlsx, with no password.")
    faults, parts = Faults(), []
    if data.startswith(_ZIP):
        from host.sheets import workbook

        for title, rows in workbook.sheets(data, faults):
            faults.sheet = title
            parts.append(_sheet(rows, faults))
    elif re.search(r"(?i)\.(toml|json)$", name):
        parts.append(native.deck(text.decoded(data), faults))
    else:
        parts.append(_sheet(text.rows(data, faults), faults))
    deck = _joined(parts, faults)
    faults.refuse(name)
    if deck == OwnDeck():
        raise BadInput(f"{name} has no cards in it. For a template, run: tablehost decks new")
    return deck


def _sheet(rows: list[Row], faults: Faults) -> OwnDeck:
    if (at := columns.header(rows, pictures.HEADINGS, pictures.is_header)) is not None:
        return OwnDeck(
            pictures=tuple(columns.cards(rows[at:], pictures.HEADINGS, pictures.card, faults))
        )
    if (at := columns.header(rows, challenges.HEADINGS, challenges.is_header)) is not None:
        cards = columns.cards(rows[at:], challenges.HEADINGS, challenges.challenge, faults)
        return OwnDeck(challenges=tuple(cards))
    return OwnDeck(themes=themes.themes(rows, faults)) if rows else OwnDeck()


def _joined(parts: list[OwnDeck], faults: Faults) -> OwnDeck:
    """Cards are numbered in the order in which they come."""
    if sum(len(p.challenges) + len(p.pictures) + len(p.themes) for p in parts) > grid.MOST_CARDS:
        raise grid.too_large(f"more than {grid.MOST_CARDS:,} cards")
    joined = OwnDeck().themes
    for part in parts:
        twice = joined.keys() & part.themes.keys()
        faults.found += [f"Two sheets have the theme {id_}. Rename one." for id_ in sorted(twice)]
        joined = joined | part.themes
    tasks = enumerate((card for part in parts for card in part.challenges), 1)
    trivia = enumerate((card for part in parts for card in part.pictures), 1)
    return OwnDeck(
        themes=dict(sorted(joined.items())),
        challenges=tuple(card.model_copy(update={"id": f"challenge-{n}"}) for n, card in tasks),
        pictures=tuple(card.model_copy(update={"id": f"pictures-{n}"}) for n, card in trivia),
    )
