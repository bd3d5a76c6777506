"""A tap that begins a sitting, from a pad that has no seat yet."""

from dataclasses import dataclass

from host.dialogue.inputs import PadCommand
from host.engine.seats import COLOURS, Colour

NEW_GAME = "new-game"
SAVED_GAME = "saved-game"
SAME_AGAIN = "same-again"


@dataclass(frozen=True, kw_only=True)
class StartTap(PadCommand):
    """Its `item` is one of the three above, and its `text` is the button's label."""

    seat: Colour = COLOURS[0]
    """It stands for no one."""
