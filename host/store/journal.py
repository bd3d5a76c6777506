"""Numbered JSON lines with checksums, only ever added to, and kept twice."""

import errno
import json
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from host.store import places

Entry = dict[str, Any]
_MAX_BYTES = 50_000_000  # Far beyond any game, so that a stray file cannot fill the memory.


class Contents(NamedTuple):
    entries: list[Entry]
    """From the first, for as long as one copy or the other has the next."""
    intact: bool
    """Whether the copies are the same, and without a fault."""
    whole: bool
    """Whether the entries are, as far as can be told, all that were written."""
    version: int
    """The highest that a first line claims, checked or not."""


def _checksum(entry: Entry) -> str:
    return f"{zlib.crc32(json.dumps(entry).encode()):08x}"


def append(copies: Sequence[Path], number: int, entry: Entry) -> None:
    """Returns once it is on disk."""
    numbered = entry | {"n": number}
    line = json.dumps(numbered | {"sum": _checksum(numbered)}).encode() + b"\n"
    for path in copies:
        with path.open("ab", buffering=0) as file:
            if file.write(line) != len(line):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            os.fsync(file.fileno())
    if not number:
        places.sync_folder(copies[0].parent)


def _parsed(line: bytes) -> Entry:
    with suppress(ValueError, RecursionError):
        if isinstance(entry := json.loads(line), dict):
            return entry
    return {}


def _bytes(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(_MAX_BYTES)
    return b""


def read(copies: Sequence[Path]) -> Contents:
    texts = [_bytes(path) for path in copies]
    found: dict[int, Entry] = {}
    faults, ends, version = 0, [], 0
    for text in texts:
        good = False
        for at, entry in enumerate(map(_parsed, text.splitlines())):
            if not at and isinstance(entry.get("version"), int):
                version = max(version, entry["version"])
            if good := entry.pop("sum", None) == _checksum(entry) and isinstance(
                entry.get("n"), int
            ):
                found[entry.pop("n")] = entry
            faults += not good
        ends.append(good)
    length = next(n for n in range(len(found) + 1) if n not in found)
    whole = any(ends) and length == len(found)
    intact = whole and not faults and len(set(texts)) == 1 and texts[0].endswith(b"\n")
    return Contents([found[n] for n in range(length)], intact, whole, version)
