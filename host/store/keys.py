"""The encryption key of a room's ESPHome device. Only its owner can read the file."""

import base64
import binascii
import re
from pathlib import Path
from typing import Literal

from pydantic import Field

from host.base.record import Record
from host.store.json_file import JsonFile

_KEY_BYTES = 32
_KEY = r"[A-Za-z0-9+/]{43}="


class StoredKey(Record):
    version: Literal[1] = 1
    key: str | None = Field(default=None, pattern=f"^{_KEY}$", repr=False)


def parse(text: str) -> str | None:
    """As it is pasted, perhaps with the quotes that ESPHome's YAML has. None if it is no key."""
    try:
        key = base64.b64decode(text.strip().strip("\"'").encode(errors="replace"), validate=True)
    except binascii.Error:
        return None
    return base64.b64encode(key).decode() if len(key) == _KEY_BYTES else None


def is_within(text: str) -> bool:
    return re.search(_KEY, text) is not None


def path(folder: Path) -> Path:
    return folder / "key.json"


def read(folder: Path) -> str | None:
    return JsonFile(path(folder), StoredKey).read().key


def keep(folder: Path, key: str) -> bool:
    """Returns whether it was stored."""
    return JsonFile(path(folder), StoredKey, private=True).change(lambda _: StoredKey(key=key))


def forget(folder: Path) -> bool:
    """Returns whether there was one."""
    try:
        path(folder).unlink()
    except FileNotFoundError:
        return False
    return True
