"""The cards for one game: ours, the family's own, or both."""

from dataclasses import replace

from host.games.four_pictures import cards as pictures
from host.games.pawns import Opening
from host.games.seats import COLOURS
from host.games.ten_seconds.cards import TERMS, Box, Card, Challenge
from host.store import decks, own_decks


def _theme_cards(ids: list[str]) -> list[Challenge]:
    """One for each theme, which it shares with the next five."""
    return [
        Challenge(
            id=id_,
            kind="theme",
            value=2,
            text="name eight of one theme.",
            judging="theme",
            needs=("speech",),
            count=TERMS,
            themes=tuple(ids[(at + n) % len(ids)] for n in range(min(len(COLOURS), len(ids)))),
        )
        for at, id_ in enumerate(ids)
    ]


def ten_seconds(opening: Opening) -> Box:
    ours, cards, sizes = decks.ten_seconds(), list[Card](), dict[tuple[str, str], int]()
    for name, deck in own_decks.still_there(opening.decks).items():
        own = (*_theme_cards(list(deck.themes)), *deck.challenges)
        cards += (card.model_copy(update={"id": f"{name}:{card.id}"}) for card in own)
        sizes |= {(name, id_): theme.size for id_, theme in deck.themes.items()}
    cards += ours.cards if opening.mixed or not cards else ()
    return replace(ours, cards=tuple(cards), sizes=sizes, spares=ours.cards)


def four_pictures(opening: Opening) -> pictures.Box:
    ours = decks.four_pictures()
    cards = tuple(
        card.model_copy(update={"id": f"{name}:{card.id}"})
        for name, deck in own_decks.still_there(opening.decks).items()
        for card in deck.pictures
    )
    return replace(ours, cards=cards + (ours.cards if opening.mixed or not cards else ()))
