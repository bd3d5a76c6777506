"""Warn of what will not play well by ear."""

from collections.abc import Iterator, Sequence

from host.base.errors import Message
from host.language.en.reading import guesses, spoken
from host.sheets.card_source import CardSource, all_kinds
from host.sheets.faults import quoted
from host.store.own_decks import OwnDeck

_MOST_WORDS = 35  # About a quarter of a minute of talk.


def too_long(label: Message, *texts: str) -> Iterator[Message]:
    if (count := max(len(text.split()) for text in texts)) > _MOST_WORDS:
        yield Message("advice-too-long", label=label, count=count, most=_MOST_WORDS)


def guessed_readings(label: Message, *texts: str) -> Iterator[Message]:
    for text in dict.fromkeys(texts):
        if guesses(text):
            yield Message("advice-reading", label=label, text=quoted(text), spoken=spoken(text))


def warnings(deck: OwnDeck, sources: Sequence[CardSource]) -> Iterator[Message]:
    for theme in deck.themes.values():
        yield from guessed_readings(Message("advice-label-theme-name"), theme.name)
        for source in sources:
            yield from source.theme_advice(theme)
    for kind in all_kinds(sources):
        yield from kind.advice(kind.section.cards(deck))
