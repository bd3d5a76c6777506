"""Saved games: one JSON file each, holding the set-up and the log of moves."""

import json
import secrets
import time
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from host.data import Record, faults
from host.errors import BadInput
from host.store import places

VERSION = 1


class Save(Record):
    version: Literal[1] = 1
    game: str
    setup: dict[str, Any]
    log: list[dict[str, Any]]


class Slot:
    """The file that one game is kept in."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.json"
        self.path = path or places.home() / "saves" / name

    @classmethod
    def latest(cls) -> "Slot":
        paths = list(places.home().glob("saves/*.json"))
        if not paths:
            raise BadInput("There is no saved game. Start one with: tablehost play")
        return cls(max(paths, key=lambda path: path.stat().st_mtime_ns))

    def write(self, save: Save) -> None:
        places.write_whole(self.path, save.model_dump_json())

    def read(self) -> Save:
        try:
            stored = json.loads(self.path.read_bytes())
            version = stored.get("version") if isinstance(stored, dict) else None
            if isinstance(version, int) and version > VERSION:
                raise BadInput(f"{self.path} is from a newer Tablehost. Upgrade to go on with it.")
            return Save.model_validate(stored)
        except (OSError, ValueError) as error:
            raise self.damaged(error) from error

    def damaged(self, error: Exception) -> BadInput:
        cause = faults(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
        return BadInput(
            f"Cannot open the saved game {self.path}: {cause}. "
            "Move it away to reach the one before, or start anew with: tablehost play"
        )

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)
