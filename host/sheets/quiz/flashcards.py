"""Cards with two sides and no headings, as Quizlet and Anki export them."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from host.base.errors import Message
from host.language.en.sheets.quiz_words import ends_as_question, is_question
from host.language.wording import worded
from host.sheets import limits
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row, letter
from host.sheets.question import Draft, Question
from host.sheets.quiz import markup

SHORTEST_DEFINITION = 5  # Words. No one says so many just as the card has them.
_LONGEST_TERM = 3  # Words.
_MEDIA = re.compile(r"\[sound:[^\]]*\]|\[anki:play:[^\]]*\]|\[\[type:[^\]]*\]\]")
_CLOZE = re.compile(r"\{\{c([0-9]+)::((?:(?!\{\{|::).)*?)(?:::((?:(?!\{\{).)*?))?\}\}")


def with_tabs(text: str) -> str | None:
    """Quizlet parts the sides with a bare comma, and does not quote the commas of the text.

    None unless each line has just one with no space after it, and some line has others.
    """
    if "\t" in text or ", " not in text or re.search(r'(?m)^"|,"', text):
        return None
    tabbed = re.sub(r",(?=\S)", "\t", text)
    return None if re.search(r"(?m)^(?=.*\S)[^\t\n]*$|\t.*\t", tabbed) else tabbed


def is_cloze(text: str) -> bool:
    return bool(_CLOZE.search(text))


def _clozes(text: str) -> Iterator[Question]:
    """One for each number, with that number's words left out and the others in place."""
    gaps = list(_CLOZE.finditer(text))
    for number in dict.fromkeys(gap[1] for gap in gaps):

        def shown(gap: re.Match[str], number: str = number) -> str:
            if gap[1] != number:
                return gap[2]
            return worded("quiz-blank-with-hint", hint=gap[3]) if gap[3] else worded("quiz-blank")

        hidden = dict.fromkeys(gap[2] for gap in gaps if gap[1] == number)
        yield Question(worded("quiz-cloze", text=_CLOZE.sub(shown, text)), (", ".join(hidden),))


def _is_backwards(ask: str, answer: str) -> bool:
    return ends_as_question(answer) and not ends_as_question(ask) and not is_cloze(ask)


def card(row: int, front: str, back: str, faults: Faults, *, is_html: bool | None) -> list[Draft]:
    """`is_html` is None where the file does not say."""
    plain = {None: markup.plain, True: markup.without_tags, False: markup.without_entities}[is_html]
    ask, answer = (" ".join(_MEDIA.sub(" ", plain(side)).split()) for side in (front, back))
    is_media = (front and not ask) or (back and not answer and not is_cloze(ask))
    if is_media or markup.has_picture(back if _is_backwards(ask, answer) else front):
        faults.unused(Message("unused-question-with-media", row=row))
    elif is_cloze(ask):
        found = [Draft(row, question) for question in _clozes(ask)]
        if not any(re.search(r"\{\{c[0-9]", each.question.ask) for each in found):
            return found
        faults.unused(Message("unused-nested-cloze", row=row))
    elif not ask:
        faults.add(row, Message("quiz-question-missing"))
    elif not answer:
        faults.add(row, Message("quiz-answer-missing", question=quoted(ask)))
    else:
        return [Draft(row, Question(ask, (answer,)))]
    return []


def drafts(rows: Sequence[Row], sides: tuple[int, int], faults: Faults) -> list[Draft]:
    """`sides` are the columns of the questions and of the answers."""
    found = []
    for row in rows:
        if extra := row.cells.keys() - set(sides):
            faults.add(row.number, Message("quiz-third-cell", letter=letter(min(extra))))
        else:
            front, back = (row.cells.get(at, "") for at in sides)
            found += card(row.number, front, back, faults, is_html=None)
            limits.check_cards(len(found))
    return right_way_round(found, faults)


def _turned(draft: Draft) -> Draft:
    each = draft.question
    return draft._replace(question=each._replace(ask=each.answers[0], answers=(each.ask,)))


def warn_of_backwards(found: list[Draft], faults: Faults) -> None:
    for draft in found:
        ask, answer = draft.question.ask, draft.question.answers[0]
        if not draft.question.choices and _is_backwards(ask, answer) and not is_question(ask):
            faults.warn(draft.row, Message("quiz-answer-asks", answer=quoted(answer)))


def right_way_round(found: list[Draft], faults: Faults) -> list[Draft]:
    """For cards whose headings, if they have any, leave open which side is asked."""
    cards = [draft.question for draft in found]
    if any(each.choices or len(each.answers) > 1 for each in cards):
        warn_of_backwards(found, faults)
        return found
    backwards = sum(_is_backwards(each.ask, each.answers[0]) for each in cards)
    forwards = sum(_is_backwards(each.answers[0], each.ask) for each in cards)
    if backwards > forwards and 2 * sum(is_question(c.answers[0]) for c in cards) >= len(cards):
        faults.warn_for_file(Message("quiz-questions-second"))
        return [
            draft if _is_backwards(each.answers[0], each.ask) else _turned(draft)
            for draft, each in zip(found, cards, strict=True)
        ]
    found = _short_side_answered(found, faults)
    warn_of_backwards(found, faults)
    return found


def _short_side_answered(found: list[Draft], faults: Faults) -> list[Draft]:
    """Of terms and their definitions, the host reads the definitions and listens for the terms."""
    cards = [draft.question for draft in found]
    if not cards:
        return found
    if (
        2 * sum(is_question(each.ask) for each in cards) >= len(cards)
        or median(len(each.ask.split()) for each in cards) > _LONGEST_TERM
        or median(len(each.answers[0].split()) for each in cards) < SHORTEST_DEFINITION
    ):
        return found
    faults.warn_for_file(Message("quiz-sides-swapped"))
    return list(map(_turned, found))
