"""From a file of any kind that we read to a deck, or to a list of all that is wrong with it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from host.base.errors import BadInput, Message
from host.base.spelling import printable
from host.referee.lexicon import Theme
from host.sheets import columns, limits, native, row_numbers
from host.sheets.card_source import CardKind, CardSource, all_kinds
from host.sheets.columns import SheetLayout
from host.sheets.faults import Faults, quoted
from host.sheets.files import text
from host.sheets.grid import Row
from host.sheets.themes import notes
from host.sheets.themes.sheet import themes
from host.store.own_decks import OwnDeck, deck_type

_ZIP = b"PK\x03\x04"  # The first bytes of an xlsx file.
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"  # The first bytes of an xls file, or of a locked xlsx.

_Kinds = Sequence[CardKind[Any]]


def read(path: Path, sources: Sequence[CardSource], faults: Faults | None = None) -> OwnDeck:
    """What was left out or is in doubt is added to the `warnings` of `faults`."""
    name = printable(str(path))
    try:
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(limits.LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", error))
        raise BadInput("deck-file-unreadable", name=name, cause=cause) from error
    return parse(data, name, sources, faults)


def parse(
    data: bytes, name: str, sources: Sequence[CardSource], faults: Faults | None = None
) -> OwnDeck:
    """As `read`, from the bytes of the file that is called `name`."""
    _check_size(len(data))
    if data.startswith(_OLD_WORKBOOK):
        raise BadInput("deck-file-old-workbook", name=name)
    faults, kinds = faults or Faults(), all_kinds(sources)
    if data.startswith(_ZIP):
        parts = _workbook(data, kinds, faults)
    elif re.search(r"(?i)\.(toml|json)$", name):
        parts = [native.deck(text.decoded(data, faults), kinds, faults)]
    else:
        parts = [_sheet(text.rows(data, faults), kinds, faults)]
    deck = _joined(parts, kinds, faults)
    if faults.found:
        raise faults.error(Message("deck-file-has-faults", name=name))
    if not _size(deck, kinds):
        raise faults.error(Message("deck-file-empty", name=name))
    return deck


def _check_size(size: int) -> None:
    if size > limits.LARGEST_FILE:
        raise limits.too_large("too-many-megabytes", most=limits.LARGEST_FILE // 10**6)


def _size(deck: OwnDeck, kinds: _Kinds) -> int:
    return len(deck.themes) + sum(kind.count(deck) for kind in kinds)


def _workbook(data: bytes, kinds: _Kinds, faults: Faults) -> list[OwnDeck]:
    from host.sheets.files import workbook

    sheets, parts = workbook.sheets(data, faults), []
    several = sum(bool(sheet.rows) for sheet in sheets) > 1
    for title, rows, in_sheet in sheets:
        if several and notes.is_sheet(title, rows) and not _has_cards(rows, kinds):
            # A date or a broken formula among the notes is no fault of the deck's.
            faults.unused(Message("unused-notes-sheet", title=quoted(title)))
        else:
            parts.append(_sheet(rows, kinds, in_sheet))
            faults.extend(in_sheet)
    return parts


def _layouts(kinds: _Kinds) -> list[tuple[CardKind[Any], SheetLayout[Any]]]:
    """In the order in which they are tried: the more columns, the less likely a false match."""
    found = [(kind, kind.sheet) for kind in kinds if kind.sheet]
    return sorted(found, key=lambda pair: -len(pair[1].headings()))


def _has_cards(rows: list[Row], kinds: _Kinds) -> bool:
    return any(columns.header(rows, layout, sure=True) is not None for _, layout in _layouts(kinds))


def _sheet(rows: list[Row], kinds: _Kinds, faults: Faults) -> OwnDeck:
    rows = row_numbers.removed(rows, faults)
    for kind, layout in _layouts(kinds):
        if (at := columns.header(rows, layout)) is not None:
            cards = tuple(columns.cards(columns.under_titles(rows, at, faults), layout, faults))
            return deck_type([kind.section]).model_validate({kind.section.name: cards})
    return OwnDeck(themes=themes(rows, faults) if rows else {})


def _joined(parts: list[OwnDeck], kinds: _Kinds, faults: Faults) -> OwnDeck:
    """Cards are numbered in the order in which they come."""
    if sum(_size(part, kinds) for part in parts) > limits.MOST_CARDS:
        raise limits.too_large("too-many-cards", most=limits.MOST_CARDS)
    if sum(theme.size for part in parts for theme in part.themes.values()) > limits.MOST_TERMS:
        raise limits.too_large("too-many-terms", most=limits.MOST_TERMS)
    joined: dict[str, Theme] = {}
    for part in parts:
        for id_ in sorted(joined.keys() & part.themes.keys()):
            faults.add_for_file(Message("theme-in-two-sheets", theme=id_))
        joined |= part.themes
    fields: dict[str, object] = {"themes": dict(sorted(joined.items()))}
    for kind in kinds:
        cards = enumerate((card for part in parts for card in kind.section.cards(part)), 1)
        fields[kind.section.name] = tuple(
            card.model_copy(update={"id": f"{kind.id_prefix}-{number}"}) for number, card in cards
        )
    return deck_type([kind.section for kind in kinds]).model_validate(fields)
