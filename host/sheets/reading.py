"""From a file of any kind that we read to a deck, or to a list of all that is wrong with it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from host.base.errors import BadInput, Message
from host.base.spelling import printable
from host.language.en.sheets.headings import is_notes_sheet
from host.referee.lexicon import Theme
from host.sheets import columns, limits, native, row_numbers
from host.sheets.card_source import CardKind, CardSource, all_kinds
from host.sheets.columns import SheetLayout
from host.sheets.faults import Faults, ReadAs, quoted
from host.sheets.files import text
from host.sheets.grid import Row
from host.sheets.question import Draft
from host.sheets.quiz import anki, cards, flashcards, header, open_trivia, table, unheaded
from host.sheets.quiz.typed import aiken, one_line
from host.sheets.themes import notes
from host.sheets.themes.sheet import themes
from host.store.own_decks import OwnDeck, deck_type

_ZIP = b"PK\x03\x04"  # The first bytes of an xlsx file.
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"  # The first bytes of an xls file, or of a locked xlsx.

_Kinds = Sequence[CardKind[Any]]


def read(
    path: Path,
    sources: Sequence[CardSource],
    faults: Faults | None = None,
    read_as: ReadAs | None = None,
) -> OwnDeck:
    """What was left out or is in doubt is added to the `warnings` of `faults`."""
    name = printable(str(path))
    try:
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(limits.LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", error))
        raise BadInput("deck-file-unreadable", name=name, cause=cause) from error
    return parse(data, name, sources, faults, read_as)


def parse(
    data: bytes,
    name: str,
    sources: Sequence[CardSource],
    faults: Faults | None = None,
    read_as: ReadAs | None = None,
) -> OwnDeck:
    """As `read`, from the bytes of the file that is called `name`."""
    _check_size(len(data))
    if data.startswith(_OLD_WORKBOOK):
        raise BadInput("deck-file-old-workbook", name=name)
    faults, kinds = faults or Faults(), all_kinds(sources)
    deck = _deck(data, name, kinds, faults, read_as)
    for flag in sorted(faults.flags if read_as is None else ()):
        _try_flag(data, name, kinds, faults, flag)
    if faults.found:
        raise faults.error(Message("deck-file-has-faults", name=name))
    if not _size(deck, kinds):
        raise faults.error(Message("deck-file-empty", name=name))
    return deck


def _deck(data: bytes, name: str, kinds: _Kinds, faults: Faults, read_as: ReadAs | None) -> OwnDeck:
    if data.startswith(_ZIP):
        parts = _workbook(data, kinds, faults, read_as)
    else:
        parts = [_text(text.decoded(data, faults), name, kinds, faults, read_as)]
    return _joined(parts, kinds, faults)


def _try_flag(data: bytes, name: str, kinds: _Kinds, faults: Faults, flag: ReadAs) -> None:
    """Where a message recommends a flag that is not enough, say what else it takes."""
    try:
        _deck(data, name, kinds, trial := Faults(), flag)
    except BadInput as error:
        trial.add_for_file(error.message)
    if left := [fault for fault in trial.found if fault not in faults.found]:
        faults.warn_for_file(Message("flag-not-enough", flag=flag, what=left[0]))


def _check_size(size: int) -> None:
    if size > limits.LARGEST_FILE:
        raise limits.too_large("too-many-megabytes", most=limits.LARGEST_FILE // 10**6)


def _size(deck: OwnDeck, kinds: _Kinds) -> int:
    return len(deck.themes) + sum(kind.count(deck) for kind in kinds)


def _text(whole: str, name: str, kinds: _Kinds, faults: Faults, read_as: ReadAs | None) -> OwnDeck:
    if open_trivia.is_open_trivia(whole):
        in_list = Faults(has_rows=False)
        found = cards.deck(table.drafts(open_trivia.rows(whole, in_list), in_list), kinds, in_list)
        faults.extend(in_list)
        return found
    if re.search(r"(?i)\.(toml|json)$", name):
        return native.deck(whole, kinds, faults)
    if read_as != "themes" and aiken.is_aiken(text.first_lines(whole)):
        return cards.deck(aiken.drafts(text.lines(whole, faults), faults), kinds, faults)
    if read_as != "themes" and _is_typed(whole, kinds, read_as):
        return _sheet(text.lines(whole, faults), kinds, faults, read_as)
    if read_as != "themes" and (tabbed := flashcards.with_tabs(whole)):
        rows = text.rows(tabbed, Faults(), "\t")
        if header.find(rows) is None and (read_as or unheaded.verdict(rows)) in ("quiz", "either"):
            return _sheet(text.rows(tabbed, faults, "\t"), kinds, faults, read_as)
    return _sheet(text.rows(whole, faults, anki.separator(whole)), kinds, faults, read_as)


def _is_typed(whole: str, kinds: _Kinds, read_as: ReadAs | None) -> bool:
    """Whether each line is a question with its answer, so that its commas part no columns."""
    found = one_line.verdict(text.first_lines(whole))
    if not found or (read_as or found) not in ("quiz", "either"):
        return False
    rows = text.rows(whole, Faults())
    headers = [header.find(rows), *(columns.header(rows, each) for _, each in _layouts(kinds))]
    return not any(at is not None and len(rows[at].cells) > 1 for at in headers)


def _one_line_verdict(rows: list[Row]) -> unheaded.Verdict | None:
    top = rows[: aiken.LINES_SEARCHED]
    is_table = 2 * sum(len(row.cells) > 1 for row in top) >= len(top)
    return None if is_table else one_line.verdict(list(map(aiken.line_of, top)))


def _is_in_doubt(rows: list[Row], kinds: _Kinds) -> bool:
    _sheet(rows, kinds, trial := Faults(), None)
    return bool(trial.flags)


def _workbook(data: bytes, kinds: _Kinds, faults: Faults, read_as: ReadAs | None) -> list[OwnDeck]:
    from host.sheets.files import workbook

    sheets, parts = workbook.sheets(data, faults), []
    several = sum(bool(sheet.rows) for sheet in sheets) > 1
    are_notes = [
        several and notes.is_sheet(title, rows) and not _has_cards(title, rows, kinds)
        for title, rows, _ in sheets
    ]
    # A flag that settles one sheet must not spoil the others.
    in_doubt = [
        bool(several and read_as) and not is_notes and _is_in_doubt(sheet.rows, kinds)
        for sheet, is_notes in zip(sheets, are_notes, strict=True)
    ]
    for at, (title, rows, in_sheet) in enumerate(sheets):
        if are_notes[at]:
            # A date or a broken formula among the notes is no fault of the deck's.
            faults.unused(Message("unused-notes-sheet", title=quoted(title)))
        else:
            flag = read_as if in_doubt[at] or not any(in_doubt) else None
            parts.append(_sheet(rows, kinds, in_sheet, flag))
            faults.extend(in_sheet)
    return parts


def _layouts(kinds: _Kinds) -> list[tuple[CardKind[Any], SheetLayout[Any]]]:
    """In the order in which they are tried: the more columns, the less likely a false match."""
    found = [(kind, kind.sheet) for kind in kinds if kind.sheet]
    return sorted(found, key=lambda pair: -len(pair[1].headings()))


def _has_cards(title: str, rows: list[Row], kinds: _Kinds) -> bool:
    """Whether a sheet that is written in sentences is more than notes."""
    if any(columns.header(rows, layout, sure=True) is not None for _, layout in _layouts(kinds)):
        return True
    if header.find(rows) is not None or anki.settings_at(rows) is not None or _is_aiken(rows):
        return True
    return not is_notes_sheet(title) and "quiz" in (
        unheaded.verdict(rows),
        _one_line_verdict(rows),
    )


def _is_aiken(rows: list[Row]) -> bool:
    return aiken.is_aiken([aiken.line_of(row) for row in rows[: aiken.LINES_SEARCHED]])


def _exported(rows: list[Row], faults: Faults) -> list[Draft] | None:
    """The questions of a format that has no header. None if it is not one of those."""
    if (at := anki.settings_at(rows)) is not None:
        return anki.drafts(columns.without_titles(rows, at, faults), faults)
    return aiken.drafts(rows, faults) if _is_aiken(rows) else None


def _sheet(rows: list[Row], kinds: _Kinds, faults: Faults, read_as: ReadAs | None) -> OwnDeck:
    if not rows:
        return OwnDeck()
    if read_as != "themes" and (drafts := _exported(rows, faults)) is not None:
        return cards.deck(drafts, kinds, faults)
    if read_as == "themes" or not unheaded.may_ask_numbers(rows):
        rows = row_numbers.removed(rows, faults)
    quiz_at = None if read_as == "themes" else header.find(rows)
    for kind, layout in _layouts(kinds):
        at = columns.header(rows, layout)
        # Further down, it is a question whose choices happen to be a game's headings.
        if at is not None and (quiz_at is None or at <= quiz_at):
            found = tuple(columns.cards(columns.under_titles(rows, at, faults), layout, faults))
            return deck_type([kind.section]).model_validate({kind.section.name: found})
    is_headed = quiz_at is not None and len(rows[quiz_at].cells) > 1
    if read_as != "themes" and not is_headed and (typed := _one_line_verdict(rows)):
        if (read_as or typed) == "quiz":
            return cards.deck(one_line.drafts(rows, faults), kinds, faults)
        unheaded.doubt(typed, rows[0].number, [aiken.line_of(rows[0])], faults)
        return OwnDeck(themes={} if typed == "either" else themes(rows, faults))
    if quiz_at is not None:
        drafts = table.drafts(columns.under_titles(rows, quiz_at, faults), faults)
        return cards.deck(drafts, kinds, faults)
    if (verdict := read_as or unheaded.decided(rows, faults)) == "quiz":
        return cards.deck(unheaded.drafts(rows, faults), kinds, faults)
    return OwnDeck(themes=themes(rows, faults) if verdict else {})


def _joined(parts: list[OwnDeck], kinds: _Kinds, faults: Faults) -> OwnDeck:
    """Cards are numbered in the order in which they come."""
    limits.check_cards(sum(_size(part, kinds) for part in parts))
    if sum(theme.size for part in parts for theme in part.themes.values()) > limits.MOST_TERMS:
        raise limits.too_large("too-many-terms", most=limits.MOST_TERMS)
    joined: dict[str, Theme] = {}
    for part in parts:
        for id_ in sorted(joined.keys() & part.themes.keys()):
            faults.add_for_file(Message("theme-in-two-sheets", theme=id_))
        joined |= part.themes
    fields: dict[str, object] = {"themes": dict(sorted(joined.items()))}
    for kind in kinds:
        numbered = enumerate((card for part in parts for card in kind.section.cards(part)), 1)
        fields[kind.section.name] = tuple(
            card.model_copy(update={"id": f"{kind.id_prefix}-{n}"}) for n, card in numbered
        )
    return deck_type([kind.section for kind in kinds]).model_validate(fields)
