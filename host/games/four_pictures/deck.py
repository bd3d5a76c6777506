"""The cards for one game: ours, the family's own, or both."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from host.base.bundle import BUNDLED
from host.base.data import read
from host.base.errors import BadInput
from host.engine.moves import HouseRules
from host.games.four_pictures import checks, sheet
from host.games.four_pictures.rules.cards import Board, Box, Card, Deck
from host.sheets import templates
from host.sheets.card_source import CardKind, CardSource, FromQuiz
from host.store import own_decks
from host.store.own_decks import Section
from host.store.seen import SeenCards

PICTURES = Section("pictures", Card)
SEEN = SeenCards("seen.json")


@cache
def bundled(cards: Path = BUNDLED / "cards") -> Box:
    """Our own cards."""
    folder = cards / "four-pictures"
    files = sorted(folder.glob("deck/*.toml"))
    deck = tuple(card for path in files for card in read(path, Deck).cards)
    if not deck or len({card.id for card in deck}) < len(deck):
        raise BadInput("bundled-pictures-unusable", path=folder / "deck")
    return Box(read(folder / "board.toml", Board), deck)


def box(house: HouseRules) -> Box:
    ours = bundled()
    cards = tuple(
        card.model_copy(update={"id": f"{name}:{card.id}"})
        for name, deck in own_decks.still_there(house.decks, [PICTURES]).items()
        for card in PICTURES.cards(deck)
    )
    cards += ours.cards if house.mixed or not cards else ()
    return replace(ours, cards=cards, spares=ours.cards)


CARDS = CardSource(
    check=bundled,
    kinds=(
        CardKind(
            section=PICTURES,
            id_prefix="pictures",
            count_messages=("count-one-picture-card", "count-picture-cards"),
            sheet=sheet.LAYOUT,
            quiz=FromQuiz(has_choices=True, card=sheet.quiz_card),
            template=templates.FOLDER / "pictures.csv",
            advice=checks.advice,
            native_faults=lambda cards, _themes: checks.faults(cards),
            native_marker="pictures",
        ),
    ),
)
