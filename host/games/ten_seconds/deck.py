"""The cards for one game: ours, the family's own, or both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args

from host.base.bundle import BUNDLED
from host.base.data import read
from host.base.errors import BadInput, Message
from host.engine.moves import HouseRules
from host.engine.race import Opening
from host.engine.seats import COLOURS
from host.games.ten_seconds import checks, questions, sheet
from host.games.ten_seconds.rules.cards import (
    TERMS,
    Board,
    Box,
    Card,
    Challenge,
    Deck,
    Pool,
    Special,
)
from host.language.wording import colour_name
from host.referee.lexicon import Theme
from host.sheets import templates
from host.sheets.card_source import BundledOnly, CardKind, CardSource, FromQuiz
from host.store import own_decks, themes
from host.store.own_decks import Section
from host.store.seen import SeenCards

CHALLENGES = Section("challenges", Challenge)
SEEN = SeenCards("seen-challenges.json")
_RELEASED, _PARTY = "deck.toml", "party.toml"
_SPECIAL_KINDS = get_args(Special.model_fields["kind"].annotation)
_THEME_CARD_VALUE = 2  # Spaces, for a card that is made of a family's theme.


def _checked(path: Path, cards: Path, pools: Mapping[str, Pool]) -> tuple[Card, ...]:
    """Against the themes and pools that they name."""
    deck = read(path, Deck)
    for card in (card for card in deck.cards if isinstance(card, Challenge)):
        for id_ in card.themes:
            if id_ not in themes.bundled(cards):
                raise BadInput("bundled-challenge-lacks-theme", card=card.id, path=path, theme=id_)
        if card.pool and card.pool not in pools:
            raise BadInput("bundled-challenge-lacks-pool", card=card.id, path=path, pool=card.pool)
    return deck.cards


@cache
def bundled(cards: Path = BUNDLED / "cards") -> Box:
    """Our own cards: the ninety of the first release, with the whole pool as its spares."""
    folder = cards / "ten-seconds"
    pools = {path.stem: read(path, Pool) for path in folder.glob("pools/*.toml")}
    released, party = (_checked(folder / name, cards, pools) for name in (_RELEASED, _PARTY))
    return Box(
        board=read(folder / "board.toml", Board),
        cards=released,
        pools=pools,
        colour_names={colour: colour_name(colour) for colour in COLOURS},
        sizes={},
        spares=Deck(cards=released + party).cards,
    )


def _theme_cards(ids: list[str]) -> list[Challenge]:
    """One for each theme, which it shares with the next five."""
    return [
        Challenge(
            id=id_,
            kind="theme",
            value=_THEME_CARD_VALUE,
            text=sheet.vocabulary().theme_card,
            judging="theme",
            needs=("speech",),
            count=TERMS,
            themes=tuple(ids[(at + n) % len(ids)] for n in range(min(len(COLOURS), len(ids)))),
        )
        for at, id_ in enumerate(ids)
    ]


def box(opening: Opening, house: HouseRules | None = None) -> Box:
    """`house` has the decks, if they have changed since the opening."""
    house = house or opening
    ours, cards, sizes = bundled(), list[Card](), dict[tuple[str, str], int]()
    for name, deck in own_decks.still_there(house.decks, [CHALLENGES]).items():
        own = (*_theme_cards(list(deck.themes)), *CHALLENGES.cards(deck))
        cards += (card.model_copy(update={"id": f"{name}:{card.id}"}) for card in own)
        sizes |= {(name, id_): theme.size for id_, theme in deck.themes.items()}
    is_released = opening.deals_as_released
    pool = ours.cards if is_released else ours.spares
    cards += pool if house.mixed or not cards else ()
    seen = None if is_released else {id_: rank for rank, id_ in enumerate(opening.seen, 1)}
    return replace(ours, cards=tuple(cards), sizes=sizes, spares=pool, seen=seen)


def _native_faults(cards: Sequence[Challenge], own: Mapping[str, Theme]) -> Iterator[Message]:
    # Our own files are read only for a deck that refers to them.
    known = own.keys() | themes.bundled().keys() if any(card.themes for card in cards) else set()
    pools = bundled().pools if any(card.pool for card in cards) else {}
    for card in cards:
        yield from checks.faults(card, known, pools)


CARDS = CardSource(
    check=bundled,
    plays_themes=True,
    theme_advice=checks.theme_advice,
    kinds=(
        CardKind(
            section=CHALLENGES,
            id_prefix="challenge",
            count_messages=("count-one-challenge", "count-challenges"),
            sheet=sheet.LAYOUT,
            quiz=FromQuiz(has_choices=False, card=questions.challenge),
            template=templates.FOLDER / "challenges.csv",
            advice=checks.advice,
            native_faults=_native_faults,
            bundled_only=BundledOnly(
                matches=lambda card: card.get("kind") in _SPECIAL_KINDS,
                message="unused-special-cards",
            ),
        ),
    ),
)
