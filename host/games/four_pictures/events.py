"""What a move brought about, for the host to tell."""

from dataclasses import dataclass
from enum import Enum, auto

from host.games.four_pictures.state import State
from host.games.seats import Colour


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
    WON = auto()


@dataclass(frozen=True)
class Event:
    what: What
    state: State
    """The game just after it."""
    players: tuple[Colour, ...] = ()
    spaces: int = 0
