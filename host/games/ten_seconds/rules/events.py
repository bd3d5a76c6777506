"""What a move brought about, for the host to tell."""

from dataclasses import dataclass
from enum import Enum, auto

from host.engine.seats import Colour
from host.games.ten_seconds.rules.state import State


class What(Enum):
    ROLLED = auto()
    SHOWDOWN = auto()
    RESHUFFLED = auto()
    BONUS_KEPT = auto()
    MOVED_UP = auto()
    MOVED_BACK = auto()
    HELD_IN_SHOWDOWN = auto()
    CHALLENGE = auto()
    SWAPPED = auto()
    PASSED = auto()
    ACCEPTED = auto()
    OWN_COLOUR = auto()
    CAME_BACK = auto()
    PARTNERED = auto()
    BONUS_PLAYED = auto()
    BONUS_SAVED = auto()
    SUCCEEDED = auto()
    FAILED = auto()
    SKIPPED = auto()
    SHIFTED = auto()
    WON = auto()


@dataclass(frozen=True)
class Event:
    what: What
    state: State
    """The game just after it."""
    spaces: int = 0
    """How far the holder's pawn went, forward or back."""
    player: Colour | None = None
    """Whose pawn was shifted."""
