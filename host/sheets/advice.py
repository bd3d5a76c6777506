"""Warn of what will not play well by ear."""

from collections.abc import Iterator
from itertools import combinations

from host.games.four_pictures.cards import PICKS
from host.games.ten_seconds.cards import TERMS, Challenge
from host.language.en.reading import guesses, spoken
from host.referee.duration import LONGEST_ANSWER, seconds_to_say
from host.referee.likeness import sound_alike
from host.sheets.grid import quoted
from host.store.own_decks import OwnDeck

_MOST_WORDS = 35
"""About a quarter of a minute of talk."""


def _too_long(label: str, *texts: str) -> Iterator[str]:
    if (count := max(len(text.split()) for text in texts)) > _MOST_WORDS:
        yield f"{label} is too long to read out: {count} words. Keep to {_MOST_WORDS}."


def _guessed(label: str, *texts: str) -> Iterator[str]:
    for text in dict.fromkeys(texts):
        if guesses(text):
            yield (
                f'{label}: {quoted(text)} will be read as "{spoken(text)}". '
                "If that is wrong, write it in words."
            )


def _too_slow(label: str, card: Challenge, answers: list[str]) -> Iterator[str]:
    said = [card.phrase] * card.count if card.phrase else answers
    # One answer is never too long, and there may be thousands to check.
    if len(said) > 1 and card.judging != "some":
        seconds = seconds_to_say(", ".join(said))
        if seconds > LONGEST_ANSWER:
            yield f"{label} takes about {seconds:.0f} seconds to say. Shorten it, or allow 20."


def warnings(deck: OwnDeck) -> Iterator[str]:
    for theme in deck.themes.values():
        yield from _guessed("A theme's name", theme.name)
        if theme.size < TERMS:
            yield (
                f"The theme {quoted(theme.name)} has fewer than eight terms ({theme.size}), "
                "so a player must name them all."
            )
    for card in deck.challenges:
        label = f"The challenge {quoted(card.text)}"
        yield from _too_long(label, card.text, card.tell, card.prepare)
        answers = [item.split("/")[0].strip() for item in card.answer.split(",")]
        yield from _too_slow(label, card, answers)
        yield from _guessed(label, card.text, card.tell, card.prepare, *answers)
    for number, trivia in enumerate(deck.pictures, 1):
        label = f"Card {number} ({', '.join(trivia.pictures)})"
        for one, other in combinations(trivia.pictures, 2):
            if sound_alike(spoken(one), spoken(other)):
                yield f"{label}: {quoted(one)} and {quoted(other)} sound alike."
        facts = (text for kind in PICKS for text in (trivia.fact(kind).ask, trivia.fact(kind).why))
        texts = (trivia.spotlight, trivia.spotlight_player, *facts)
        yield from _too_long(label, *texts)
        yield from _guessed(label, *trivia.pictures, *texts)
