"""Every theme that the host knows: ours, the family's own, and the terms learnt at the table."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from host.base.bundle import BUNDLED
from host.base.data import read
from host.referee.lexicon import Theme
from host.store import learnt, own_decks


@cache
def _read(cards: Path) -> Mapping[str, Theme]:
    return {path.stem: read(path, Theme) for path in sorted(cards.glob("themes/*.toml"))}


def bundled(cards: Path = BUNDLED / "cards") -> Mapping[str, Theme]:
    """Ours, by id. They are read once, whether or not the folder is named."""
    return _read(cards)


def ids() -> list[str]:
    return sorted({*bundled(), *(id_ for deck in own_decks.themes().values() for id_ in deck)})


def _lists(id_: str, deck: str = "") -> list[Theme]:
    own = own_decks.themes()
    if id_ in own.get(deck, {}):
        return [own[deck][id_]]
    return [each[id_] for each in (*own.values(), bundled()) if id_ in each]


def name(id_: str) -> str:
    return next((each.name for each in _lists(id_)), id_.replace("-", " "))


def theme(id_: str, deck: str = "") -> Theme:
    """As that deck has it, or else as all have it together.

    A saved game may have outlived its theme. The referee then judges every word.
    """
    lists, more = _lists(id_, deck), learnt.terms().get(id_, [])
    if len(lists) == 1 and not more:
        return lists[0]
    terms = "\n".join([*(each.terms for each in lists), *more])
    base = lists[-1] if lists else Theme(name=name(id_), scope="open", terms="?")
    return Theme(name=name(id_), scope=base.scope, unlike=base.unlike, terms=terms or base.terms)
