"""The Aiken format: a question, a line for each lettered choice, and "ANSWER: B".

Without the choices it is also how people type a quiz: "Q: Who purrs?", and then "A: A cat".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from host.base.errors import Message
from host.language.en.sheets import labels
from host.language.en.sheets.quiz_words import is_question
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row
from host.sheets.question import Draft, Question
from host.sheets.quiz import keys, markup

_CHOICE = re.compile(r"\(?([A-Za-z]) ?(?:\) ?|[.:](?: |$))(.*)")
LINES_SEARCHED = 60  # At the top of a file, for a question in this form.


def _place(line: str) -> int:
    """Of a choice, from 1 for A. 0 for any other line."""
    found = None if labels.has_question_label(line) else _CHOICE.fullmatch(line)
    return ord(found[1].lower()) - ord("a") + 1 if found else 0


def _asks(line: str) -> bool:
    return line.endswith("?") or labels.has_question_label(line)


def _answers(lines: Sequence[str]) -> list[str | None]:
    """What each line gives as an answer. "A: Paris" is a choice if a "B" or an answer follows."""
    found = list(map(labels.answer, lines))
    for at in range(1, len(lines)):
        after = lines[at + 1] if at + 1 < len(lines) else ""
        if found[at - 1] is not None or _place(after) > 1 or labels.answer(after) is not None:
            continue
        is_marked = ":" in lines[at][:4] or not _asks(lines[at])
        if found[at] is None and is_marked:
            found[at] = labels.short_answer(lines[at])
    return found


def is_aiken(lines: Sequence[str]) -> bool:
    """Given the lines that are not empty. Questions with no choices need only their answers."""
    top = lines[:LINES_SEARCHED]
    return any(
        answer is not None
        and (_asks(line) or (_place(line) > 1 and labels.answer(after) is not None))
        for line, after, answer in zip(top, top[1:], _answers(top)[1:], strict=False)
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
    given: str = ""
    """The answer, without its label."""


def _blocks(rows: list[Row]) -> Iterator[_Block]:
    lines, choices = list[Row](), list[Row]()
    texts = list(map(line_of, rows))
    for row, text, given in zip(rows, texts, _answers(texts), strict=True):
        if given is not None:
            yield _Block(lines, choices, row, given)
            lines, choices = [], []
        # "A. A. Milne wrote what?" is a question.
        elif lines and (_place(text) if choices else _place(text) in (1, 2)):
            choices.append(row)
        elif choices or (lines and labels.has_question_label(text)):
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
    return lines[start].number, labels.bare_question(" ".join(map(line_of, lines[start:])))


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


def _draft(block: _Block, faults: Faults, *, has_choices: bool) -> Draft | None:
    if block.answer and not block.lines:
        faults.add(block.answer.number, Message("quiz-question-missing"))
        return None
    row, ask = _ask(block.lines, faults)
    is_labelled = any(labels.has_question_label(line_of(each)) for each in block.lines)
    if not (block.answer or block.choices or is_question(ask) or is_labelled):
        faults.unused(Message("unused-comment", row=row, text=quoted(ask)))
        return None
    if not (block.answer and (answer := markup.without_entities(block.given))):
        id_ = "quiz-answer-line-missing" if block.choices else "quiz-answer-label-missing"
        faults.add(row, Message(id_, question=quoted(ask)))
        return None
    if (choices := _choices(block.choices, faults)) is None:
        return None
    ask = markup.without_entities(ask)
    if not choices and (has_choices or not is_labelled) and re.fullmatch("[A-H]", answer):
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
    blocks = list(_blocks(rows))
    has_choices = any(block.choices for block in blocks)
    return [draft for each in blocks if (draft := _draft(each, faults, has_choices=has_choices))]
