"""What a move brought about, for the host to tell."""

from dataclasses import dataclass
from enum import Enum, auto

from host.engine.seats import Colour
from host.games.four_pictures.rules.state import State


class What(Enum):
    ROLLED = auto()
    FINAL = auto()
    RESHUFFLED = auto()
    PICTURES = auto()
    COINS_RETURNED = auto()
    LAST_COIN = auto()
    REVEALED = auto()
    REWARDED = auto()
    SENT_BACK = auto()
    SKIPPED = auto()
    SHIFTED = auto()
    WON = auto()


@dataclass(frozen=True)
class Event:
    what: What
    state: State
    """The game just after it."""
    players: tuple[Colour, ...] = ()
    spaces: int = 0
