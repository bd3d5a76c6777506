"""How a table last played, for "same as last time"."""

from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt

from host.base.record import Record
from host.engine.moves import HouseRules
from host.engine.pawns import Level
from host.engine.seats import MOST
from host.store.json_file import JsonFile


class Seat(Record):
    """Needs are not here, since they are remembered by name."""

    name: str
    members: tuple[str, ...] = ()
    rival: Level | None = None


class LastGame(Record):
    version: Literal[1] = 1
    game: str = ""
    """Empty until one has been played."""
    seats: tuple[Seat, ...] = Field(default=(), max_length=MOST)
    rules: HouseRules = Field(default_factory=HouseRules)
    has_box: bool = False
    answers: dict[str, str] = Field(default_factory=dict)
    """To the questions of the set-up."""
    seconds: PositiveInt | None = None
    track: PositiveInt | None = None


def file(room: Path) -> JsonFile[LastGame]:
    return JsonFile(room / "last-game.json", LastGame)
