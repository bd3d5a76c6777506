"""What people type before a question or its answer: "1.", "Q:", "Question 2)", "Answer:"."""

import re

_NUMBER = r"(?:(?:#|\(?)[0-9]{1,4}(?:[.):]+[\s,]+|[.)](?=[A-Z][a-z: ]))|[-*\u2022\u2013]\s+)"
_LOOSE_NUMBER = r"#?[0-9]{1,4}\s+(?:[-\u2013]\s+)?(?=(?:Wh(?:at|ich|o|ere|en|y)|How)\b)"
_MARK = r"\s?#?[0-9]{0,4}(?:\s?:|[.)](?=\s)|\s[-\u2013\u2014=](?=\s))[\s,]*"
_NUMBERING = re.compile(f"{_NUMBER}|{_LOOSE_NUMBER}")
_QUESTION = re.compile(rf"{_NUMBER}?(?i:(?:q|question){_MARK}|q[0-9]{{1,4}}\s+)")
_ANSWER = re.compile(rf"{_NUMBER}?(?i:(?:correct )?(?:answers?|ans)){_MARK}(.*)")
_SHORT_ANSWER = re.compile(rf"{_NUMBER}?[Aa]{_MARK}(.*)")
_BARE_QUESTION = re.compile(r"(?:Q|(?i:question))[0-9]{0,4}:?,? (.+)")
_BARE_ANSWER = re.compile(r"(?:A|(?i:answer))[0-9]{0,4}:?,? (.+)")
ANSWER_IN_LINE = re.compile(r"(?<=[\s?(])(?:(?i:(?:correct )?(?:answer|ans))|A)[0-9]{0,4} ?:\s*")
VERDICT_IN_LINE = re.compile(r"(?i)(?<=[.!])\s+(?=(?:true|false)\.?$)")
"""Between a statement and whether it is true."""


def has_question_label(line: str) -> bool:
    return bool(_QUESTION.match(line))


def bare_question(line: str) -> str:
    """Without its number, its bullet or its label."""
    found = _QUESTION.match(line) or _NUMBERING.match(line)
    return line[found.end() :] if found else line


def unlabelled(ask: str, given: str) -> tuple[str, str] | None:
    """If both have a label, which then needs no colon: "Q Who purrs?" and "A A cat"."""
    one, other = _BARE_QUESTION.fullmatch(ask), _BARE_ANSWER.fullmatch(given)
    return (one[1], other[1]) if one and other else None


def answer(line: str) -> str | None:
    """What follows "Answer:"."""
    return found[1].strip() if (found := _ANSWER.fullmatch(line)) else None


def short_answer(line: str) -> str | None:
    """What follows "A:", which may also be the first of some choices."""
    return found[1].strip() if (found := _SHORT_ANSWER.fullmatch(line)) else None
