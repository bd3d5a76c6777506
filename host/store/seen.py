"""The ids of the cards that were drawn lately on this machine."""

from typing import Literal

from host.base.record import Record
from host.store import places
from host.store.json_file import JsonFile

_REMEMBERED = 5000  # Cards: many games' worth, in a file that is quick to rewrite at each draw.


class Seen(Record):
    version: Literal[1] = 1
    cards: tuple[str, ...] = ()
    """The latest last."""


def _file() -> JsonFile[Seen]:
    return JsonFile(places.home() / "seen.json", Seen)


def cards() -> tuple[str, ...]:
    return _file().read().cards


def note(card: str) -> None:
    _file().change(
        lambda seen: Seen(cards=(*(c for c in seen.cards if c != card), card)[-_REMEMBERED:])
    )
