"""Checks of a family's cards, beyond what the form of a card can say."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from host.base.errors import Message
from host.base.spelling import key
from host.games.four_pictures.rules.cards import Card
from host.language.en.likeness import sound_alike
from host.language.en.reading import spoken
from host.sheets.advice import guessed_readings, too_long
from host.sheets.faults import quoted


def faults(cards: Sequence[Card]) -> Iterator[Message]:
    # A quiz's choices are as they come, since each can be picked by its letter.
    for card in (card for card in cards if not card.is_quiz):
        usable = {key(name) for name in card.pictures if "," not in name} - {""}
        if len(usable) < len(card.pictures):
            yield Message("picture-names-unusable", card=card.id)


def _has_figures(text: str) -> bool:
    return any(map(str.isdigit, text))


def advice(cards: Sequence[Card]) -> Iterator[Message]:
    for number, card in enumerate(cards, 1):
        label = Message("advice-label-picture-card", number=number, pictures=list(card.pictures))
        for one, other in combinations(card.pictures, 2):
            # 1945 is never mistaken for 1946.
            if not (card.is_quiz and _has_figures(one + other)) and sound_alike(
                spoken(one), spoken(other)
            ):
                yield Message(
                    "advice-pictures-sound-alike", label=label, one=quoted(one), other=quoted(other)
                )
        facts = (text for fact in card.facts.values() for text in (fact.ask, fact.why))
        texts = (card.spotlight, card.spotlight_player, *facts)
        yield from too_long(label, *texts, " ".join(card.pictures))
        yield from guessed_readings(label, *card.pictures, *texts)
