"""Hand each question, once, to the kind of card that takes it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from host.base.data import each_fault
from host.base.errors import Invalid, Message
from host.language.en.sheets.quiz_words import asks_for_a_date
from host.sheets import limits
from host.sheets.card_source import CardKind
from host.sheets.faults import Faults, quoted
from host.sheets.question import Draft, Question
from host.sheets.quiz import choices
from host.store.own_decks import OwnDeck, deck_type

_SERIAL_DATE = re.compile(r"[1-5][0-9]{4}")
"""How a spreadsheet holds a day from 1927 to 2064."""


def _fitted(drafts: Sequence[Draft], faults: Faults) -> Iterator[tuple[int, Question]]:
    shuffles = choices.have_one_place([each for each in drafts if not each.is_right_first])
    for draft in drafts:
        if not draft.question.choices:
            ask, answer = draft.question.ask, draft.question.answers[0]
            if _SERIAL_DATE.fullmatch(answer) and asks_for_a_date(ask):
                faults.warn(draft.row, Message("quiz-date-as-number", answer=quoted(answer)))
            yield draft.row, draft.question
        elif question := choices.fitted(draft, faults, shuffles=shuffles):
            yield draft.row, question


def _distinct(drafts: Sequence[Draft], faults: Faults) -> list[tuple[int, Question]]:
    """A question that comes again with another answer takes either, unless it has choices."""
    found: dict[tuple[str, frozenset[str]], tuple[int, Question]] = {}
    for row, question in _fitted(drafts, faults):
        identity = question.ask.casefold(), frozenset(question.choices)
        if identity not in found:
            found[identity] = row, question
            continue
        first_row, first = found[identity]
        if {each.casefold() for each in question.answers} <= set(map(str.casefold, first.answers)):
            faults.unused(Message("unused-repeated-question", row=row, first_row=first_row))
        elif question.choices or len(first.answers) >= limits.MOST_ANSWERS:
            faults.add(row, Message("quiz-answers-differ", first_row=first_row))
        else:
            faults.warn(row, Message("quiz-either-answer", ask=quoted(first.ask), first=first_row))
            found[identity] = first_row, first._replace(answers=first.answers + question.answers)
    return list(found.values())


def deck(drafts: Sequence[Draft], kinds: Sequence[CardKind[Any]], faults: Faults) -> OwnDeck:
    limits.check_cards(len(drafts))
    takers = {k.quiz.has_choices: (k.section, k.quiz.card) for k in reversed(kinds) if k.quiz}
    cards = defaultdict(list)
    for row, question in _distinct(drafts, faults):
        if bool(question.choices) not in takers:
            faults.unused(Message("unused-question-of-no-game", row=row))
            continue
        section, card = takers[bool(question.choices)]
        try:
            cards[section.name].append(card(question))
        except ValidationError as error:
            for fault in each_fault(error):
                faults.add(row, fault)
        except Invalid as error:
            faults.add(row, error.message)
    return deck_type([kind.section for kind in kinds]).model_validate(cards)
