"""Fit a question's choices on a card, in an order that gives nothing away."""

import re
from collections.abc import Sequence
from decimal import Decimal

from host.base.errors import Message
from host.base.spelling import key
from host.engine.chance import lot
from host.language.en.answers import signs
from host.language.en.answers.truth import is_true_or_false, written_value
from host.language.en.choices import can_be_told_apart
from host.language.en.sheets.quiz_words import is_about_places, is_about_the_rest
from host.sheets.faults import Faults, quoted
from host.sheets.question import MOST_CHOICES, Draft, Question

_FEWEST_FOR_A_HABIT = 4  # Questions with the answer in one place. Three may be so by chance.
_QUANTITY = re.compile(r"([^\w-]*)(-?[0-9]{1,3}(?:,[0-9]{3})+|-?[0-9]+(?:\.[0-9]+)?)([^0-9]*)")


def have_one_place(drafts: Sequence[Draft]) -> bool:
    """Whether the writer always put the right choice in the same place."""
    cards = [each.question for each in drafts if len(each.question.choices) > 2]
    places = {each.choices.index(each.answers[0]) for each in cards}
    return len(places) == 1 and len(cards) >= _FEWEST_FOR_A_HABIT


def _sizes(choices: Sequence[str]) -> dict[str, Decimal] | None:
    """If all are numbers of one unit."""
    found = [each for choice in choices if (each := _QUANTITY.fullmatch(choice))]
    if len(found) < len(choices) or len({(each[1], each[3].rstrip("s")) for each in found}) > 1:
        return None
    return {each[0]: Decimal(each[2].replace(",", "")) for each in found}


def _shuffled(question: Question) -> tuple[str, ...]:
    """The order depends only on the card's text, and not on which choice is right."""
    last = sorted(filter(is_about_the_rest, question.choices))
    rest = [choice for choice in question.choices if choice not in last]
    if all(written_value(choice) is not None for choice in rest):
        rest.sort(key=lambda choice: not written_value(choice))
    elif sizes := _sizes(rest):
        rest.sort(key=sizes.__getitem__)
    else:
        rest.sort(key=lambda choice: (lot(0, key(question.ask), key(choice)), choice))
    return (*rest, *last)


def _distinct(draft: Draft, faults: Faults) -> Question | None:
    question, kept = draft.question, dict[str, str]()
    for choice in question.choices:
        if choice not in kept:
            # A spreadsheet writes TRUE for True.
            kept[choice] = key(choice).title() if is_true_or_false(choice) else signs.named(choice)
        elif question.choices.count(choice) > question.answers.count(choice) > 0:
            faults.add(draft.row, Message("quiz-choice-right-and-wrong", choice=quoted(choice)))
            return None
        else:
            faults.unused(Message("unused-repeated-choice", choice=quoted(choice), row=draft.row))
    answers = tuple(dict.fromkeys(kept[answer] for answer in question.answers))
    return question._replace(answers=answers, choices=tuple(dict.fromkeys(kept.values())))


def _fewer(question: Question, row: int, faults: Faults) -> Question:
    """The right ones stay, and the first of the others."""
    wrong = [choice for choice in question.choices if choice not in question.answers]
    dropped = wrong[MOST_CHOICES - len(question.answers) :]
    faults.unused(Message("unused-choices", choices=list(map(quoted, dropped)), row=row))
    return question._replace(choices=tuple(c for c in question.choices if c not in dropped))


def fitted(draft: Draft, faults: Faults, *, shuffles: bool) -> Question | None:
    """None if it has added a fault, or has said that the question is left out."""
    if not (question := _distinct(draft, faults)):
        return None
    if len(question.choices) == 1:
        faults.add(draft.row, Message("quiz-one-choice", choice=quoted(question.choices[0])))
        return None
    if len(question.answers) >= min(len(question.choices), MOST_CHOICES):
        faults.unused(Message("unused-too-many-right", row=draft.row))
        return None
    is_fixed = any(map(is_about_places, question.choices))
    is_moved = len(question.choices) > MOST_CHOICES or question.choices != draft.question.choices
    if is_fixed and is_moved:
        faults.unused(Message("unused-choices-about-places", row=draft.row))
        return None
    if len(question.choices) > MOST_CHOICES:
        question = _fewer(question, draft.row, faults)
    if not can_be_told_apart(question.choices):
        faults.unused(Message("unused-choices-unsayable", row=draft.row))
        return None
    if (shuffles or draft.is_right_first) and not is_fixed:
        question = question._replace(choices=_shuffled(question))
    return question._replace(answers=tuple(c for c in question.choices if c in question.answers))
