"""Load the cards, and check that they fit together."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from host.data import BUNDLED, read
from host.errors import BadInput
from host.games.four_pictures import cards as pictures
from host.games.ten_seconds.cards import Board, Box, Challenge, Deck, Pool
from host.referee.lexicon import Theme

CARDS = BUNDLED / "cards"


@cache
def themes(cards: Path = CARDS) -> Mapping[str, Theme]:
    return {path.stem: read(path, Theme) for path in sorted(cards.glob("themes/*.toml"))}


@cache
def ten_seconds(cards: Path = CARDS) -> Box:
    folder = cards / "ten-seconds"
    pools = {path.stem: read(path, Pool) for path in folder.glob("pools/*.toml")}
    deck = read(folder / "deck.toml", Deck)
    for card in (card for card in deck.cards if isinstance(card, Challenge)):
        missing = [f"theme {id_}" for id_ in card.themes if id_ not in themes(cards)]
        missing += [f"pool {card.pool}"] if card.pool and card.pool not in pools else []
        if missing:
            raise BadInput(
                f"Card {card.id} in {folder / 'deck.toml'} needs the {missing[0]}, which does not "
                "exist. Mend the file, or install Tablehost again."
            )
    return Box(read(folder / "board.toml", Board), deck.cards, pools, sizes={})


@cache
def four_pictures(cards: Path = CARDS) -> pictures.Box:
    folder = cards / "four-pictures"
    files = sorted(folder.glob("deck/*.toml"))
    deck = tuple(card for path in files for card in read(path, pictures.Deck).cards)
    if not deck or len({card.id for card in deck}) < len(deck):
        raise BadInput(f"{folder / 'deck'} needs cards, each with an id of its own. Mend it.")
    return pictures.Box(read(folder / "board.toml", pictures.Board), deck)
