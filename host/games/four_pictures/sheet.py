"""Sheets of cards for Four Pictures."""

import re
import unicodedata
from collections.abc import Set
from functools import cache

from host.base.bundle import BUNDLED
from host.base.data import read
from host.base.record import Record
from host.base.spelling import key
from host.games.four_pictures.rules.cards import PICKS, Card, Fact
from host.language.en.sheets.conjunctions import split_at_and
from host.sheets.columns import Cells, SheetLayout
from host.sheets.faults import quoted
from host.sheets.question import Question

_LETTERS = "abcd"  # By which an answer may name the pictures.
_PICTURE_COLUMNS = tuple(f"picture-{letter}" for letter in _LETTERS)
_ANSWER_COLUMNS = {kind: f"{kind}-answer" for kind in PICKS}
_LONGEST_NAME = 40  # Characters. A name is said again for every question.


class Vocabulary(Record):
    """The form of prompts/four-pictures/sheet.toml, which explains each field."""

    spotlight: str
    columns: dict[str, tuple[str, ...]]


@cache
def _vocabulary() -> Vocabulary:
    return read(BUNDLED / "prompts/four-pictures/sheet.toml", Vocabulary)


def _is_header(columns: Set[str]) -> bool:
    return 0 < sum(column in _PICTURE_COLUMNS for column in columns) < len(columns)


def _picture(cell: str) -> tuple[str, str]:
    """A name, and whatever emoji stands beside it."""
    kinds = [unicodedata.category(c) if c > "\u2000" else "L" for c in cell]
    # A currency sign is part of the name.
    drawn = [kind[0] in "SCM" and kind != "Sc" for kind in kinds]
    name, emoji = (
        "".join(c for c, d in zip(cell, drawn, strict=True) if d == side) for side in (0, 1)
    )
    return " ".join(name.split()), emoji


def _answer(cells: Cells, column: str, names: list[str], wanted: int) -> tuple[str, ...]:
    known = dict(zip(_LETTERS, names, strict=True)) | {key(name): name for name in names}
    picked = set()
    for piece in filter(
        key, re.split(r"[,;+]|(?<!\d)/|/(?!\d)", _picture(cells.needed(column))[0])
    ):
        parts = [piece] if key(piece) in known else split_at_and(piece)
        for part in filter(key, parts):
            if key(part) in known:
                picked.add(known[key(part)])
            elif all(way.lower() in known for way in part.split()):
                picked.update(known[way.lower()] for way in part.split())
            else:
                cells.fault_in(column, "picture-answer-unknown", name=quoted(part.strip()))
                return ()
    if key(cells[column]) and len(picked) != wanted:
        cells.fault_in(column, "picture-answer-count", wanted=wanted, count=len(picked))
    return tuple(name for name in names if name in picked)


def _card(cells: Cells) -> Card | None:
    pictures = [_picture(cells[column]) for column in _PICTURE_COLUMNS]
    names = [name for name, _ in pictures]
    for column, name in zip(_PICTURE_COLUMNS, names, strict=True):
        if not key(name) or "," in name or len(name) > _LONGEST_NAME:
            cells.fault_in(column, "picture-name-unusable", most=_LONGEST_NAME)
    if not cells.faults and len(set(map(key, names))) < len(names):
        cells.fault("picture-name-twice")
    if cells.faults:
        return None
    facts = {
        kind: {
            "ask": cells.needed(kind),
            "answer": _answer(cells, _ANSWER_COLUMNS[kind], names, wanted),
            "why": cells[f"{kind}-why"],
        }
        for kind, wanted in PICKS.items()
    }
    rest = {
        "id": "card",
        "pictures": dict(pictures),
        "spotlight": cells["spotlight"] or _vocabulary().spotlight,
        "spotlight_player": cells["spotlight-player"],
    }
    return None if cells.faults else Card.model_validate(facts | rest)


def quiz_card(question: Question) -> Card:
    """Its one question is a Pick One, Two or Three, by how many choices are right."""
    kind = next(kind for kind, count in PICKS.items() if count == len(question.answers))
    fact = Fact(ask=question.ask, answer=question.answers, why=question.why, level=question.level)
    return Card.model_validate(
        {"id": "card", "pictures": dict.fromkeys(question.choices, ""), kind: fact}
    )


LAYOUT = SheetLayout(
    headings=lambda: _vocabulary().columns,
    is_header=_is_header,
    card=_card,
    comma_free={*_PICTURE_COLUMNS, *_ANSWER_COLUMNS.values()},
)
