"""The ids of the cards that were read out lately on this machine."""

from typing import Literal

from host.base.record import Record
from host.store import places
from host.store.json_file import JsonFile

_REMEMBERED = 5000  # Cards: many games' worth, in a file that is quick to rewrite at each draw.


class Seen(Record):
    version: Literal[1] = 1
    cards: tuple[str, ...] = ()
    """The latest last."""


class SeenCards:
    """Each game has a file of its own."""

    def __init__(self, file_name: str) -> None:
        self._name = file_name

    def _file(self) -> JsonFile[Seen]:
        return JsonFile(places.home() / self._name, Seen)

    def ids(self) -> tuple[str, ...]:
        return self._file().read().cards

    def note(self, card: str) -> None:
        self._file().change(
            lambda seen: Seen(cards=(*(c for c in seen.cards if c != card), card)[-_REMEMBERED:])
        )
