"""A question and its answer on each line: "1. Who purrs? A cat", "dog - chien"."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from host.base.errors import Message
from host.language.en.sheets import labels
from host.language.en.sheets.quiz_words import (
    ends_as_question,
    is_question,
    names_a_kind,
    names_a_quiz,
    names_a_section,
)
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row
from host.sheets.question import Draft, Question
from host.sheets.quiz import markup
from host.sheets.quiz.typed.aiken import LINES_SEARCHED, line_of
from host.sheets.quiz.unheaded import Verdict

_SIGN = r"(?:\s(?:--?|\u2013)\s|\u2014|-+>|=+>?|\u2192)"
_ASKED = r"\?+[\"'\u201d\u2019)]?+"
_AFTER_QUESTION = re.compile(
    rf"({_ASKED})\s*(?:(?:--?|\u2013)(?:\s|$|(?=[A-Za-z]{{2}}))|\u2014|-+>|=+>?|[:\u2192])"
)
_AT_QUESTION = re.compile(rf"({_ASKED})(?![?!.]|\s*[,;|\t])")
_AT_SIGN = re.compile(_SIGN)
_AT_COLON = re.compile(r":\s")
_COLUMNS = re.compile(r"[\t|;]|\?\s*,|,(?![0-9]{3}\b)\S|[^0-9],\S")
_CHOICES = re.compile(r"(?i)(?:^|\s)\(?a[.)] .*\s\(?b\) |(?:^|\s)a\. \w\w.*\sb\. ")
_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")


class _Cut(NamedTuple):
    ask: str
    answer: str
    has_sign: bool


def _cuts_at(pattern: re.Pattern[str], line: str) -> list[_Cut]:
    """The last first. A pattern's group stays with the question."""
    has_sign = pattern is not _AT_QUESTION
    return [
        _Cut(line[: at.end(1) if pattern.groups else at.start()], line[at.end() :], has_sign)
        for at in reversed(list(pattern.finditer(line)))
        if at.start() and (has_sign or any(map(str.isalnum, line[at.end() :])))
    ]


def _cuts(line: str) -> list[_Cut]:
    """Each place where the answer may begin, the likeliest first."""
    line = labels.bare_question(line)
    for pattern in (labels.ANSWER_IN_LINE, _AFTER_QUESTION, labels.VERDICT_IN_LINE):
        if found := _cuts_at(pattern, line):
            return found
    found = _cuts_at(_AT_QUESTION, line)
    # A sign before the question mark is the question's own: "What is 5 - 3?".
    signs = [cut for cut in _cuts_at(_AT_SIGN, line) if "?" not in cut.answer]
    if found or signs or "?" in line or not is_question(line):
        return found + signs
    return _cuts_at(_AT_COLON, line)


def _asks(line: str) -> bool:
    cuts = _cuts(line)
    return bool(cuts) and (is_question(cuts[0].ask.strip()) or labels.has_question_label(line))


def _is_numbered(line: str) -> bool:
    return labels.bare_question(line) != line


def _mostly(test: Callable[[str], object], lines: Sequence[str]) -> bool:
    return 2 * sum(bool(test(line)) for line in lines) > len(lines)


def verdict(lines: Sequence[str]) -> Verdict | None:
    """Given the lines that are not empty. None unless most of them have two sides."""
    top = [markup.without_entities(line[:1000]) or line for line in lines[:LINES_SEARCHED]]
    written = [line for line in lines[:LINES_SEARCHED] if "\t" in labels.bare_question(line)]
    body = [line for line in top if not names_a_section(line)]
    has_title = bool(body) and not (_cuts(body[0]) or _is_numbered(body[0]))
    title, body = (body[0], body[1:]) if has_title else ("", body)
    if not _mostly(_cuts, body) or 2 * len(written) > len(body):
        return None
    if _mostly(lambda line: _COLUMNS.search(labels.bare_question(line)), body):
        return None
    if _mostly(ends_as_question, body):
        return None
    if not _mostly(_asks, body):
        if not has_title:
            return "either"
        # "Songs", over "Queen - Flash".
        is_plain = names_a_kind(title) and not _mostly(lambda line: "=" in line, body)
        return "themes" if is_plain else "likely themes"
    if not names_a_kind(title) or names_a_quiz(title) or _mostly(_is_numbered, body):
        return "quiz"
    # Titles of songs begin as questions do.
    return "either" if _mostly(lambda line: "?" in line, body) else "themes"


def _question(cut: _Cut) -> Question:
    ask, answer = cut.ask.strip(), cut.answer.strip()
    if ask.endswith("(") and answer.endswith(")"):
        ask, answer = ask[:-1].strip(), answer[:-1].strip()
    if found := _BRACKETED.fullmatch(answer):
        answer = found[1] or found[2] or ""
    return Question(ask.rstrip(" -=,\u2013\u2014"), (answer,))


def drafts(rows: list[Row], faults: Faults) -> list[Draft]:
    lines = [markup.plain(line_of(row)) for row in rows]
    top = lines[:LINES_SEARCHED]
    has_signs = _mostly(lambda line: (cuts := _cuts(line)) and cuts[0].has_sign, top)
    has_questions, has_numbers = _mostly(_asks, top), _mostly(_is_numbered, top)
    found = list[Draft]()
    for at, (row, line) in enumerate(zip(rows, lines, strict=True)):
        cuts = sorted(_cuts(line), key=lambda cut: cut.has_sign != has_signs)
        if not (_asks(line) or is_question(line) or _is_numbered(line)):
            is_apart = not found or row.number > rows[at - 1].number + 1
            is_unlike = not cuts or has_numbers or (has_questions and not found)
            if names_a_section(line) or (is_apart and is_unlike):
                faults.unused(Message("unused-title", row=row.number, text=quoted(line)))
                continue
        if not cuts or not (question := _question(cuts[0])).answers[0]:
            faults.add(row.number, Message("quiz-line-without-answer", text=quoted(line)))
        elif _CHOICES.search(line):
            faults.add(row.number, Message("quiz-choices-in-line"))
        else:
            if len(cuts) > 1:
                answer = quoted(question.answers[0])
                faults.warn(row.number, Message("quiz-line-cut-in-doubt", answer=answer))
            found.append(Draft(row.number, question))
    return found
