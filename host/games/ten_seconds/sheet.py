"""Sheets of challenges for Ten Seconds."""

import re
from collections.abc import Set
from functools import cache

from host.base.bundle import BUNDLED
from host.base.data import read
from host.base.record import Record
from host.base.spelling import key, words
from host.games.ten_seconds.rules.cards import Challenge
from host.games.ten_seconds.rules.ways import WAYS, Judging, Need
from host.language.en.written.cells import doubtful_commas, unparted
from host.sheets.columns import Cells, SheetLayout
from host.sheets.faults import quoted

_DEFAULT_VALUE = 2  # Spaces.
_HIGHEST_VALUE = 4  # Spaces, as on our own cards.
_HIGHEST_COUNT = 100  # More could not be done in any turn.
_MOST_PLAYERS = 2  # In one attempt.
_DATE = re.compile(r"\b[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}\b")


class Vocabulary(Record):
    """The form of prompts/ten-seconds/sheet.toml, which explains each field."""

    theme_card: str
    question_card: str
    category_card: str
    true_or_false: str
    endures: tuple[str, ...]
    not_needs: frozenset[str]
    columns: dict[str, tuple[str, ...]]
    judging: dict[Judging, tuple[str, ...]]
    needs: dict[Need, str]


@cache
def vocabulary() -> Vocabulary:
    return read(BUNDLED / "prompts/ten-seconds/sheet.toml", Vocabulary)


@cache
def _judging_by_key() -> dict[str, Judging]:
    return {key(way): judging for judging, ways in vocabulary().judging.items() for way in ways}


def _is_header(columns: Set[str]) -> bool:
    return len(columns) > (1 if "text" in columns else 3)


def _judging(cells: Cells) -> Judging:
    if (given := key(cells["judging"])) and given not in _judging_by_key():
        known = [ways[0] for ways in vocabulary().judging.values()]
        cells.fault_in("judging", "challenge-judging-unknown", known=known)
    return _judging_by_key().get(given, "each" if cells["answer"] else "referee")


def _needs(cells: Cells, judging: Judging) -> tuple[Need, ...]:
    if not cells["needs"]:
        return WAYS[judging].needs
    given, known = set(words(cells["needs"])) - vocabulary().not_needs, vocabulary().needs
    if not given.issubset(known.values()):
        cells.fault_in("needs", "challenge-needs-unknown", known=list(known.values()))
    return tuple(need for need, word in known.items() if word in given)


def _answer(cells: Cells, judging: Judging) -> str:
    written = cells.needed("answer")
    if figures := doubtful_commas(written, is_list=judging != "each"):
        two = figures.count(",") == 1
        id_ = "challenge-one-number-or-two" if two else "challenge-one-number-or-several"
        cells.fault(id_, figures=quoted(figures))
    if date := _DATE.search(written):
        cells.fault("challenge-answer-is-date", date=quoted(date[0]))
    answer = unparted(written)
    items = (item.split("/") for item in re.split("[,;]", answer))
    return ", ".join(filter(None, ("/".join(w.strip() for w in ways if key(w)) for ways in items)))


def _challenge(cells: Cells) -> Challenge | None:
    judging = _judging(cells)
    counted = WAYS[judging].has_count
    answer = _answer(cells, judging) if WAYS[judging].has_answer else ""
    phrase = cells.needed("answer") if judging == "repeat" else ""
    count = cells.number("count", 0, _HIGHEST_COUNT)
    if counted != bool(cells["count"]):
        cells.fault_in("count", "challenge-count-missing" if counted else "challenge-count-unused")
    if cells["answer"] and not (answer or phrase or cells.faults):
        cells.fault_in("answer", "challenge-answer-unused")
    if judging == "some" and answer and count > answer.count(",") + 1:
        cells.fault_in("count", "challenge-count-too-high")
    text = cells.needed("text")
    fields = {
        "id": "card",
        "kind": WAYS[judging].kind,
        "value": cells.number("value", _DEFAULT_VALUE, _HIGHEST_VALUE),
        "text": text if text[-1:] in ".!?" else f"{text}.",
        "judging": judging,
        "needs": _needs(cells, judging),
        "table": "counts" if judging == "count" else "quiet",
        "players": cells.number("players", 1, _MOST_PLAYERS),
        "prepare": cells["prepare"],
        "count": count,
        "answer": answer,
        "tell": cells["tell"] or phrase,
        "phrase": phrase,
        "endures": judging == "silence" or any(way in text.lower() for way in vocabulary().endures),
    }
    return None if cells.faults else Challenge.model_validate(fields)


LAYOUT = SheetLayout(
    headings=lambda: vocabulary().columns,
    is_header=_is_header,
    card=_challenge,
    comma_free={"answer"},
)
