"""Checks of a family's challenges and themes, beyond what the form of a card can say."""

from collections.abc import Container, Iterator, Sequence

from host.base.errors import Message
from host.base.spelling import key
from host.games.ten_seconds.rules.cards import TERMS, Challenge
from host.games.ten_seconds.sheet import vocabulary
from host.language.en.answers.duration import LONGEST_ANSWER, seconds_to_say
from host.referee.lexicon import Theme
from host.sheets.advice import guessed_readings, too_long
from host.sheets.faults import quoted

_MOST_WORDS = 7  # In one answer. No one says more just as the card has them.


def faults(card: Challenge, themes: Container[str], pools: Container[str]) -> Iterator[Message]:
    for theme in card.themes:
        if theme not in themes:
            yield Message("challenge-theme-unknown", card=card.id, theme=theme)
    if card.pool and card.pool not in pools:
        yield Message("challenge-pool-unknown", card=card.id, pool=card.pool)
    answers = card.answer.split(",") if card.answer else []
    if not all(map(key, answers)) or (card.phrase and not key(card.phrase)):
        yield Message("challenge-answer-wordless", card=card.id)


def theme_advice(theme: Theme) -> Iterator[Message]:
    if theme.size < TERMS:
        yield Message("advice-theme-too-small", name=quoted(theme.name), count=theme.size)


def _too_slow(label: Message, card: Challenge, answers: list[str]) -> Iterator[Message]:
    said = [card.phrase] * card.count if card.phrase else answers
    # One answer is never too long, and there may be thousands to check.
    if len(said) > 1 and card.judging != "some":
        seconds = seconds_to_say(", ".join(said))
        if seconds > LONGEST_ANSWER:
            yield Message("advice-challenge-too-slow", label=label, seconds=seconds)


def _fewest_words(answer: str) -> int:
    return min(len(way.split()) for way in answer.split("/"))


def _name(card: Challenge) -> str:
    """All of a quiz's cards have much the same text."""
    is_question = card.text.startswith(vocabulary().question_card.rstrip("."))
    return card.tell if is_question and card.tell else card.text


def advice(cards: Sequence[Challenge]) -> Iterator[Message]:
    for card in cards:
        label = Message("advice-label-challenge", text=quoted(_name(card)))
        yield from too_long(label, card.text, card.tell, card.prepare)
        answers = [item.split("/")[0].strip() for item in card.answer.split(",")]
        yield from _too_slow(label, card, answers)
        if len(answers) == 1 and (count := _fewest_words(card.answer)) > _MOST_WORDS:
            yield Message("advice-answer-too-long", label=label, count=count)
        yield from guessed_readings(label, card.text, card.tell, card.prepare, *answers)
