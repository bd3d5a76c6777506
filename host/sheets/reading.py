"""From a file of any kind that we read to a deck, or to a list of all that is wrong with it."""

import re
from pathlib import Path

from host.errors import BadInput
from host.sheets import (
    challenges,
    columns,
    grid,
    native,
    notes,
    pictures,
    row_numbers,
    text,
    themes,
)
from host.sheets.grid import Faults, Row
from host.spelling import printable
from host.store.own_decks import OwnDeck

_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read(path: Path, faults: Faults | None = None) -> OwnDeck:
    """What was left out or is in doubt is added to the `warnings` of `faults`."""
    name = printable(str(path))
    try:
        if path.stat().st_size > grid.LARGEST_FILE:
            raise grid.too_large(f"more than {grid.LARGEST_FILE // 10**6} MB")
        with path.open("rb") as file:
            data = file.read(grid.LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"Cannot read {name}: {cause}. Check the name.") from error
    return understood(data, name, faults)


def understood(data: bytes, name: str, faults: Faults | None = None) -> OwnDeck:
    if len(data) > grid.LARGEST_FILE:
        raise grid.too_large(f"more than {grid.LARGEST_FILE // 10**6} MB")
    if data.startswith(_OLD_WORKBOOK):
        raise BadInput(f"{name} is an old or locked workbook. Save it as xlsx, with no password.")
    faults = faults or Faults()
    if data.startswith(_ZIP):
        parts = _workbook(data, faults)
    elif re.search(r"(?i)\.(toml|json)$", name):
        parts = [native.deck(text.decoded(data, faults), faults)]
    else:
        parts = [_sheet(text.rows(data, faults), faults)]
    deck = _joined(parts, faults)
    if faults.found:
        raise faults.refusal(f"Cannot use {name}. Mend what is listed, and try again.")
    if deck == OwnDeck():
        raise faults.refusal(f"{name} has no cards in it. For a template, run: tablehost decks new")
    return deck


def _workbook(data: bytes, faults: Faults) -> list[OwnDeck]:
    from host.sheets import workbook

    sheets, parts = workbook.sheets(data, faults), []
    several = sum(bool(sheet.rows) for sheet in sheets) > 1
    for title, rows, in_sheet in sheets:
        if several and notes.is_sheet(title, rows) and not _has_cards(rows):
            # A date or a broken formula among the notes is no fault of the deck's.
            faults.passed_over(
                f"the sheet {grid.quoted(title)}, taken for notes. "
                "If it is a theme, put it in a file of its own"
            )
        else:
            parts.append(_sheet(rows, in_sheet))
            faults.extend(in_sheet)
    return parts


def _has_cards(rows: list[Row]) -> bool:
    found = (
        columns.header(rows, k.HEADINGS, k.is_header, sure=True) for k in (pictures, challenges)
    )
    return any(at is not None for at in found)


def _sheet(rows: list[Row], faults: Faults) -> OwnDeck:
    rows = row_numbers.removed(rows, faults)
    if (at := columns.header(rows, pictures.HEADINGS, pictures.is_header)) is not None:
        rows = columns.under_titles(rows, at, faults)
        trivia = columns.cards(rows, pictures.HEADINGS, pictures.card, faults)
        return OwnDeck(pictures=tuple(trivia))
    if (at := columns.header(rows, challenges.HEADINGS, challenges.is_header)) is not None:
        rows = columns.under_titles(rows, at, faults)
        tasks = columns.cards(rows, challenges.HEADINGS, challenges.challenge, faults)
        return OwnDeck(challenges=tuple(tasks))
    return OwnDeck(themes=themes.themes(rows, faults)) if rows else OwnDeck()


def _joined(parts: list[OwnDeck], faults: Faults) -> OwnDeck:
    """Cards are numbered in the order in which they come."""
    if sum(len(p.challenges) + len(p.pictures) + len(p.themes) for p in parts) > grid.MOST_CARDS:
        raise grid.too_large(f"more than {grid.MOST_CARDS:,} cards")
    if sum(theme.size for part in parts for theme in part.themes.values()) > grid.MOST_TERMS:
        raise grid.too_large(f"more than {grid.MOST_TERMS:,} terms")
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
