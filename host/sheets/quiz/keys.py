"""Find the choices that an answer means: by letter, by number or by their text.

"2" may be the second choice or the choice "2". The sheet's other rows show which.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from host.base.errors import Message
from host.language.en.answers.truth import written_value
from host.language.en.sheets.quiz_words import bare_places
from host.language.en.tokens import identity
from host.sheets.faults import quoted
from host.sheets.quiz import lists

Choices = Mapping[int, str]
"""By place, from 1 for A, without the empty ones."""

_PLACE = re.compile(r"\(?([a-hA-H]|[0-9])(?:\.0|[.):])?")
_PLACE_AND_TEXT = re.compile(r"\(?([a-hA-H]|[1-8]) ?[-.):] (.+)")
_DECIMAL = re.compile(r"[1-8]\.[1-8]")
"""What a spreadsheet with decimal commas makes of "1,3"."""
_FORMS: tuple[Callable[[str], str], ...] = (str, str.casefold, identity)


class Key(NamedTuple):
    """The ways in which one row's answer can be read."""

    written: str
    choices: Choices
    by_text: tuple[int, ...]
    by_place: tuple[int, ...]
    style: Literal["letter", "number", "text"]

    @property
    def may_be_mistyped(self) -> bool:
        """Whether it looks like one of the choices, as "3" does among 2, 4, 6 and 8."""
        pattern = r"[-0-9., ]+" if self.style == "number" else r"[A-Za-z]"
        return any(re.fullmatch(pattern, choice) for choice in self.choices.values())


def _named(text: str, choices: Choices) -> tuple[int, ...]:
    for form in _FORMS:
        if (wanted := form(text)) and (
            found := tuple(at for at, choice in choices.items() if form(choice) == wanted)
        ):
            return found
    value = written_value(text, by_letter=True)
    return tuple(at for at in choices if value is not None and written_value(choices[at]) == value)


def _place(mark: str, choices: Choices) -> int:
    return int(mark) if mark.isdigit() else ord(mark.lower()) - ord("a") + (0 not in choices)


def _by_text(text: str, choices: Choices) -> tuple[int, ...]:
    if found := _named(text, choices):
        return found
    if both := _PLACE_AND_TEXT.fullmatch(text):
        at = _place(both[1], choices)
        if at in _named(both[2], choices):
            return (at,)
    each = [_named(item, choices) for item in lists.items(text) or ()]
    return tuple(sorted({at for found in each for at in found})) if all(each) else ()


def marks(text: str) -> list[str]:
    """The letters or numbers, if it has nothing else."""
    pieces = text.split(".") if _DECIMAL.fullmatch(text) else bare_places(text)
    found = [mark[1] for piece in pieces if (mark := _PLACE.fullmatch(piece))]
    return found if len(found) == len(pieces) else []


def key(text: str, choices: Choices) -> Key:
    if not (given := marks(text)):
        return Key(text, choices, _by_text(text, choices), (), "text")
    places = tuple(sorted({_place(mark, choices) for mark in given}))
    by_place = places if choices.keys() >= set(places) else ()
    style: Literal["letter", "number"] = "number" if given[0].isdigit() else "letter"
    return Key(text, choices, _by_text(text, choices), by_place, style)


class Habit:
    """How a sheet gives its answers, by those that can be read in only one way."""

    def __init__(self, keys: Sequence[Key], *, is_by_place: bool) -> None:
        """`is_by_place` if its heading says so."""
        self._is_by_place = is_by_place
        self._places = Counter(each.style for each in keys if each.by_place and not each.by_text)
        self._has_texts = any(each.by_text and not each.by_place for each in keys)

    def is_place(self, text: str) -> bool:
        """Whether an answer that has no choices beside it was meant to have some."""
        given = marks(text)
        style = "number" if given and given[0].isdigit() else "letter"
        return bool(given) and (self._is_by_place or style in self._places)

    def right(self, key: Key) -> tuple[int, ...] | Message:
        """The places of the right choices, or why they are not known."""
        if key.by_place and (self._is_by_place or key.by_place == key.by_text):
            return key.by_place
        if key.by_place and not key.by_text and not (self._has_texts and key.may_be_mistyped):
            return key.by_place
        if key.by_place and key.by_text:
            has_places = key.style in self._places
            if has_places != self._has_texts:
                return key.by_place if has_places else key.by_text
            id_ = "quiz-number-or-text" if key.style == "number" else "quiz-letter-or-text"
            return Message(id_, answer=quoted(key.written))
        if key.by_text and not (self._is_by_place and key.style == "number"):
            return key.by_text
        choices = list(map(quoted, key.choices.values()))
        return Message("quiz-answer-not-a-choice", answer=quoted(key.written), choices=choices)
