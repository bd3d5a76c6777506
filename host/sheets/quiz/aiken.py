"""The Aiken format: a question, a line for each lettered choice, and "ANSWER: B"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from host.base.errors import Message
from host.language.en.sheets.quiz_words import is_question
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row
from host.sheets.question import Draft, Question
from host.sheets.quiz import keys, markup

_CHOICE = re.compile(r"\(?([A-Za-z]) ?(?:\) ?|[.:](?: |$))(.*)")
_ANSWER = re.compile(r"(?i)(?:correct )?(?:answers?|ans) ?: ?(.*)")
_NUMBERING = re.compile(r"(?i)^(?:(?:q|question) ?[0-9]{0,4}[.):]|[0-9]{1,4}[.)]) +")
LINES_SEARCHED = 60  # At the top of a file, for a question in this form.


def _place(line: str) -> int:
    """Of a choice, from 1 for A. 0 for any other line."""
    return ord(found[1].lower()) - ord("a") + 1 if (found := _CHOICE.fullmatch(line)) else 0


def is_aiken(lines: Sequence[str]) -> bool:
    """Given the lines that are not empty. Questions with no choices need only their answers."""
    top = lines[:LINES_SEARCHED]
    return any(
        _ANSWER.fullmatch(after) and (_place(line) > 1 or line.endswith("?"))
        for line, after in pairwise(top)
    ) or any(
        is_question(line) and (_place(one), _place(two)) == (1, 2)
        for line, one, two in zip(top, top[1:], top[2:], strict=False)
    )


def line_of(row: Row) -> str:
    """A spreadsheet that opened the file has cut the line at its commas."""
    return ", ".join(row.cells.values())


@dataclass
class _Block:
    lines: list[Row] = field(default_factory=list)
    """Those before the choices."""
    choices: list[Row] = field(default_factory=list)
    answer: Row | None = None


def _blocks(rows: list[Row]) -> Iterator[_Block]:
    lines, choices = list[Row](), list[Row]()
    for row in rows:
        text = line_of(row)
        if _ANSWER.fullmatch(text):
            yield _Block(lines, choices, row)
            lines, choices = [], []
        # "A. A. Milne wrote what?" is a question.
        elif lines and (_place(text) if choices else _place(text) in (1, 2)):
            choices.append(row)
        elif choices:
            yield _Block(lines, choices)
            lines, choices = [row], []
        else:
            lines.append(row)
    if lines:
        yield _Block(lines, choices)


def _ask(lines: list[Row], faults: Faults) -> tuple[int, str]:
    """With its row. What an empty line parts from it is a title, or a question with no answer."""
    gaps = (at for at in range(1, len(lines)) if lines[at].number > lines[at - 1].number + 1)
    start = max(gaps, default=0)
    for row in lines[:start]:
        faults.unused(Message("unused-title", row=row.number, text=quoted(line_of(row))))
    if len(lines) - start > 1:
        faults.warn(lines[start].number, Message("quiz-lines-joined", last=lines[-1].number))
    return lines[start].number, _NUMBERING.sub("", " ".join(map(line_of, lines[start:])))


def _choices(rows: list[Row], faults: Faults) -> keys.Choices | None:
    found = {}
    for place, row in enumerate(rows, 1):
        choice = _CHOICE.fullmatch(text := line_of(row))
        if not choice or _place(text) != place:
            faults.add(row.number, Message("quiz-letter-out-of-turn", text=quoted(text)))
            return None
        if choice[2]:
            found[place] = markup.without_entities(choice[2].strip())
    return found


def _draft(block: _Block, faults: Faults) -> Draft | None:
    if block.answer and not block.lines:
        faults.add(block.answer.number, Message("quiz-question-missing"))
        return None
    row, ask = _ask(block.lines, faults)
    if not (block.answer or block.choices or is_question(ask)):
        faults.unused(Message("unused-comment", row=row, text=quoted(ask)))
        return None
    given = _ANSWER.fullmatch(line_of(block.answer)) if block.answer else None
    if not (block.answer and given and (answer := given[1].strip())):
        faults.add(row, Message("quiz-answer-line-missing", question=quoted(ask)))
        return None
    if (choices := _choices(block.choices, faults)) is None:
        return None
    ask = markup.without_entities(ask)
    if not choices and re.fullmatch("[A-H]", answer):
        faults.add(row, Message("quiz-choices-missing", answer=quoted(answer)))
        return None
    if not choices:
        return Draft(row, Question(ask, (answer,)))
    key = keys.key(answer, choices)
    right = keys.Habit([key], is_by_place=key.style == "letter").right(key)
    if isinstance(right, Message):
        faults.add(block.answer.number, right)
        return None
    return Draft(row, Question(ask, tuple(choices[at] for at in right), tuple(choices.values())))


def drafts(rows: list[Row], faults: Faults) -> list[Draft]:
    return [draft for block in _blocks(rows) if (draft := _draft(block, faults))]
