"""Sheets of cards for Four Pictures."""

import re
import unicodedata

from host.games.four_pictures.cards import PICKS, Card
from host.language.en.numbers import UNITS
from host.sheets.columns import Cells, Headings
from host.sheets.grid import quoted
from host.spelling import key

_PLACES = tuple(f"picture {letter}" for letter in "ABCD")
_QUESTIONS = {kind: kind if kind == "solo" else f"pick {kind}" for kind in PICKS}
_LONGEST_NAME = 40


def _ways(kind: str, ending: str) -> tuple[str, ...]:
    numbered = [f"pick {UNITS.index(kind)} {ending}"] if kind in UNITS else []
    return (f"{kind} {ending}", *numbered)


HEADINGS: Headings = {
    **{place: (place[-1], f"picture {n}") for n, place in enumerate(_PLACES, 1)},
    **{
        f"{title} {ending}".strip(): (*_ways(kind, ending), f"{title} {ending or 'question'}")
        for kind, title in _QUESTIONS.items()
        for ending in ("", "answer", "why")
    },
    "spotlight": ("spotlight question",),
    "spotlight player": (),
}


def is_header(columns: set[str]) -> bool:
    return not columns.isdisjoint(_PLACES) and not columns.issubset(_PLACES)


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
    known = dict(zip("abcd", names, strict=True)) | {key(name): name for name in names}
    picked = set()
    for piece in filter(
        key, re.split(r"[,;+]|(?<!\d)/|/(?!\d)", _picture(cells.needed(column))[0])
    ):
        parts = [piece] if key(piece) in known else re.split(r"(?i)\band\b|&", piece)
        for part in filter(key, parts):
            if key(part) in known:
                picked.add(known[key(part)])
            elif all(way.lower() in known for way in part.split()):
                picked.update(known[way.lower()] for way in part.split())
            else:
                cells.faults.append(f'"{column}" has {quoted(part.strip())}, which is no picture.')
                return ()
    if key(cells[column]) and len(picked) != wanted:
        cells.faults.append(f'"{column}" must name {wanted} of the pictures, not {len(picked)}.')
    return tuple(name for name in names if name in picked)


def card(cells: Cells) -> Card | None:
    pictures = [_picture(cells[place]) for place in _PLACES]
    names = [name for name, _ in pictures]
    for place, name in zip(_PLACES, names, strict=True):
        if not key(name) or "," in name or len(name) > _LONGEST_NAME:
            cells.faults.append(
                f'"{place}" needs a name of 1 to {_LONGEST_NAME} letters, no comma.'
            )
    if not cells.faults and len(set(map(key, names))) < len(names):
        cells.faults.append("two pictures have the same name. Change one.")
    if cells.faults:
        return None
    facts = {
        kind: {
            "ask": cells.needed(title),
            "answer": _answer(cells, f"{title} answer", names, PICKS[kind]),
            "why": cells[f"{title} why"],
        }
        for kind, title in _QUESTIONS.items()
    }
    rest = {
        "id": "card",
        "pictures": dict(pictures),
        "spotlight": cells["spotlight"] or "Which does {captain} like best?",
        "spotlight_player": cells["spotlight player"],
    }
    return None if cells.faults else Card.model_validate(facts | rest)
