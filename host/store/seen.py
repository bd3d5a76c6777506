"""The trivia cards that were drawn lately on this machine."""

from contextlib import suppress
from typing import Literal

from host.data import Record
from host.store import places

_REMEMBERED = 5000


class Seen(Record):
    version: Literal[1] = 1
    cards: tuple[str, ...] = ()
    """The latest last."""


def _read() -> Seen | None:
    """None for a file that is damaged or newer, which is then left as it is."""
    try:
        return Seen.model_validate_json((places.home() / "seen.json").read_bytes())
    except FileNotFoundError:
        return Seen()
    except (OSError, ValueError):
        return None


def cards() -> tuple[str, ...]:
    return (_read() or Seen()).cards


def note(card: str) -> None:
    if seen := _read():
        cards = (*(each for each in seen.cards if each != card), card)[-_REMEMBERED:]
        with suppress(OSError):
            places.write_whole(places.home() / "seen.json", Seen(cards=cards).model_dump_json())
