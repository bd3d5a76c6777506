"""The trivia cards that were drawn lately on this machine."""

from typing import Literal

from host.data import Record
from host.store import places
from host.store.shelf import Shelf

_REMEMBERED = 5000


class Seen(Record):
    version: Literal[1] = 1
    cards: tuple[str, ...] = ()
    """The latest last."""


def _shelf() -> Shelf[Seen]:
    return Shelf(places.home() / "seen.json", Seen)


def cards() -> tuple[str, ...]:
    return _shelf().read().cards


def note(card: str) -> None:
    _shelf().change(
        lambda seen: Seen(cards=(*(c for c in seen.cards if c != card), card)[-_REMEMBERED:])
    )
