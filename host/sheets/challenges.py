"""Sheets of challenges for Ten Seconds."""

import re
from typing import get_args

from host.games.ten_seconds.cards import Challenge, Judging, Need
from host.language.en.cells import doubtful_commas, unparted
from host.sheets.columns import Cells, Headings
from host.sheets.grid import quoted
from host.spelling import key, words

HEADINGS: Headings = {
    "challenge": ("challenges", "text", "card", "task"),
    "spaces": ("value", "points"),
    "judged by": ("judging", "judge"),
    "question": ("tell",),
    "answer": ("answers", "phrase"),
    "count": ("times", "how many"),
    "players": (),
    "needs": (),
    "prepare": ("preparation",),
}
_JUDGING: dict[str, Judging] = {
    "referee": "referee",
    "in order": "order",
    "any order": "each",
    "some": "some",
    "repeat": "repeat",
    "counting": "count",
    "claps": "claps",
    "note": "note",
    "silence": "silence",
}
_KINDS = {
    **dict.fromkeys(("referee", "count"), "physical"),
    **dict.fromkeys(("each", "some"), "wordplay"),
    **dict.fromkeys(("claps", "note", "silence"), "sound"),
    "order": "sequence",
    "repeat": "phrase",
}
_NEEDS = {
    "referee": ("sight", "standing", "hands"),
    "count": ("sight", "standing", "hands"),
    "claps": ("hands",),
    "silence": (),
}
"""Where a card does not say, it is kept from whoever might not be able to do it."""


def is_header(columns: set[str]) -> bool:
    return len(columns) > (1 if "challenge" in columns else 3)


def _judging(cells: Cells) -> Judging:
    ways = {key(way): judging for name, judging in _JUDGING.items() for way in (name, judging)}
    if (given := key(cells["judged by"])) and given not in ways:
        cells.faults.append(
            f'"judged by" is {quoted(cells["judged by"])}. Use one of: {", ".join(_JUDGING)}.'
        )
    return ways.get(given, "each" if cells["answer"] else "referee")


def _needs(cells: Cells, judging: Judging) -> tuple[str, ...]:
    if not cells["needs"]:
        return _NEEDS.get(judging, ("speech",))
    given = set(words(cells["needs"])) - {"and", "none", "nothing"}
    if not given <= set(get_args(Need)):
        cells.faults.append(
            f'"needs" is {quoted(cells["needs"])}. Use none, or: {", ".join(get_args(Need))}.'
        )
    return tuple(need for need in get_args(Need) if need in given)


def _answer(cells: Cells, judging: Judging) -> str:
    written = cells.needed("answer")
    if figures := doubtful_commas(written, is_list=judging != "each"):
        more = "two" if figures.count(",") == 1 else "several"
        cells.faults.append(
            f"is {quoted(figures)} one number or {more}? "
            "Remove the commas inside a number, and put a space after those between numbers."
        )
    if date := re.search(r"\b[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}\b", written):
        cells.faults.append(
            f"is {quoted(date[0])} a date? Slashes part the ways to say an answer, "
            "so write the month as a word."
        )
    answer = unparted(written)
    items = (item.split("/") for item in re.split("[,;]", answer))
    return ", ".join(filter(None, ("/".join(w.strip() for w in ways if key(w)) for ways in items)))


def challenge(cells: Cells) -> Challenge | None:
    judging = _judging(cells)
    counted = judging in ("some", "repeat", "count", "claps", "note")
    answer = _answer(cells, judging) if judging in ("order", "each", "some") else ""
    phrase = cells.needed("answer") if judging == "repeat" else ""
    count = cells.number("count", 0, 100)
    if counted != bool(cells["count"]):
        cells.faults.append(
            '"count" needs a number.' if counted else '"count" is of no use here. Empty it.'
        )
    if cells["answer"] and not (answer or phrase or cells.faults):
        cells.faults.append('only the referee or the ear judges this card. Empty its "answer".')
    if judging == "some" and answer and count > answer.count(",") + 1:
        cells.faults.append('"count" is more than the number of answers. Lower it.')
    text = cells.needed("challenge")
    fields = {
        "id": "card",
        "kind": _KINDS[judging],
        "value": cells.number("spaces", 2, 4),
        "text": text if text[-1:] in ".!?" else f"{text}.",
        "judging": judging,
        "needs": _needs(cells, judging),
        "table": "counts" if judging == "count" else "quiet",
        "players": cells.number("players", 1, 2),
        "prepare": cells["prepare"],
        "count": count,
        "answer": answer,
        "tell": cells["question"] or phrase,
        "phrase": phrase,
        "endures": judging == "silence" or "until the horn" in text.lower(),
    }
    return None if cells.faults else Challenge.model_validate(fields)
