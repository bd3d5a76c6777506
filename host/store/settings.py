"""How a table likes its host."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from host.base.record import Record
from host.store.json_file import JsonFile

PACES = (0.5, 3.0)  # The least and the most, as multiples of the usual rate of speech.
VOLUMES = (0.15, 2.0)  # The least and the most, as multiples of the usual amplitude.


class Settings(Record):
    version: Literal[1] = 1
    pace: float = Field(default=1.0, ge=PACES[0], le=PACES[1])
    volume: float = Field(default=1.0, ge=VOLUMES[0], le=VOLUMES[1])
    voice: str = "ljspeech"
    brief: bool = False
    turn_sound: bool = False
    microphone: str = ""


def file(room: Path) -> JsonFile[Settings]:
    return JsonFile(room / "settings.json", Settings)
