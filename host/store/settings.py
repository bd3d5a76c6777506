"""How a table likes its host."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from host.data import Record
from host.store.shelf import Shelf

PACES, VOLUMES = (0.5, 3.0), (0.15, 2.0)


class Settings(Record):
    version: Literal[1] = 1
    pace: float = Field(default=1.0, ge=PACES[0], le=PACES[1])
    volume: float = Field(default=1.0, ge=VOLUMES[0], le=VOLUMES[1])
    voice: str = "ljspeech"
    brief: bool = False
    turn_sound: bool = False
    microphone: str = ""


def shelf(room: Path) -> Shelf[Settings]:
    return Shelf(room / "settings.json", Settings)
