"""A quiz's question as a challenge."""

from host.base.errors import Invalid
from host.base.spelling import key, words
from host.games.ten_seconds.rules.cards import Challenge
from host.games.ten_seconds.rules.ways import WAYS
from host.games.ten_seconds.sheet import vocabulary
from host.language.en.answers.truth import is_true_or_false, says_true_or_false
from host.language.en.answers.written import doubtful_comma, doubtful_date, ways_to_say
from host.sheets.faults import quoted
from host.sheets.question import Question

_VALUES = {"easy": 1, None: 2, "medium": 2, "hard": 3}  # Spaces, by level.
_SHORTEST_HINT = 3  # Letters in a word of the answer that a category could give away.


def _text(category: str, ways: list[str]) -> str:
    """What is offered, before the question is told. A category must not give the answer away."""
    # Open Trivia has "Entertainment: Film".
    category = category.rpartition(":")[2].strip(" .")
    telling = (word for way in ways for word in words(way) if len(word) >= _SHORTEST_HINT)
    if not key(category) or any(word in key(category) for word in telling):
        return vocabulary().question_card
    return vocabulary().category_card.replace("{category}", category)


def challenge(question: Question) -> Challenge:
    for answer in question.answers:
        if date := doubtful_date(answer):
            raise Invalid("quiz-date-in-figures", date=quoted(date))
        if figures := doubtful_comma(answer):
            raise Invalid("quiz-decimal-or-two", figures=quoted(figures))
    ways = list(dict.fromkeys(way for each in question.answers for way in ways_to_say(each)))
    if not ways:
        raise Invalid("quiz-answer-unsayable", answer=quoted(question.answers[0]))
    tell = question.ask
    if is_true_or_false(ways[0]):
        ways = [key(ways[0])]
        if not says_true_or_false(tell):
            tell = vocabulary().true_or_false.replace("{question}", tell)
    return Challenge(
        id="card",
        kind=WAYS["each"].kind,
        value=_VALUES[question.level],
        text=_text(question.category, ways),
        judging="each",
        needs=WAYS["each"].needs,
        answer="/".join(ways),
        tell=tell,
    )
