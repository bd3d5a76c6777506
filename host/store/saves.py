"""Saved games: each a journal of its set-up, and then of every change to its log of moves."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from filelock import FileLock, Timeout
from pydantic import NonNegativeInt, ValidationError

from host.data import Record, faults
from host.errors import BadInput
from host.store import journal

VERSION = 1
_COPIES = (".jsonl", ".copy")


class NoSave(BadInput):
    pass


class _Head(Record):
    version: Literal[1] = 1
    game: str
    setup: dict[str, Any]
    log: list[dict[str, Any]]


class _Change(Record):
    keep: NonNegativeInt
    then: list[dict[str, Any]]


class Save(NamedTuple):
    game: str
    setup: dict[str, Any]
    log: list[dict[str, Any]]
    whole: bool


def _dumped(moves: Sequence[Record]) -> list[dict[str, Any]]:
    return [move.model_dump(mode="json") for move in moves]


def _changed(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


class Slot:
    """Where one game is kept. Only the host that has claimed it writes to it."""

    def __init__(self, room: Path, name: str | None = None) -> None:
        self._folder = room / "saves"
        self._stem = self._folder / (name or time.strftime("%Y%m%d-%H%M%S-") + secrets.token_hex(3))
        self._copies = [Path(f"{self._stem}{ending}") for ending in _COPIES]
        self._lock = FileLock(f"{self._stem}.lock", 0, thread_local=False)
        self._entries = 0
        self._written: list[Record] = []
        self._spoilt = False
        """Whether its files have a fault, so that the game must go on in new ones."""

    @classmethod
    def latest(cls, room: Path, but: "Slot | None" = None) -> "Slot":
        """Claimed. Games that another host is playing are passed over."""
        paths = [p for end in _COPIES for p in room.glob(f"saves/*{end}") if _is_a_game(p)]
        paths = [path for path in paths if not (but and path in but._copies)]
        for name in dict.fromkeys(path.stem for path in sorted(paths, key=_changed, reverse=True)):
            if (slot := cls(room, name))._claim():
                return slot
        if paths:
            raise BadInput("The saved game is being played by another Tablehost. Stop that first.")
        raise NoSave("There is no saved game. Start one with: tablehost play")

    @property
    def is_recent(self) -> bool:
        """Whether no other game has been won since."""
        return max(map(_changed, self._copies)) > _changed(self._folder / "last-won")

    def _claim(self) -> bool:
        try:
            self._lock.acquire()
        except Timeout:
            return False
        except OSError:
            pass  # On a read-only disk there is nothing to guard.
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def read(self) -> Save:
        contents = journal.read(self._copies)
        if contents.version > VERSION:
            raise BadInput(
                f"{self._copies[0]} is from a newer Tablehost. Upgrade to go on with it."
            )
        try:
            if not contents.entries:
                raise ValueError("its first line is damaged")
            head = _Head.model_validate(contents.entries[0])
            log = head.log
            for change in map(_Change.model_validate, contents.entries[1:]):
                log[change.keep :] = change.then
        except ValueError as error:
            raise self.damaged(error) from error
        self._entries, self._spoilt = len(contents.entries), not contents.sound
        return Save(head.game, head.setup, log, contents.whole)

    def damaged(self, error: Exception) -> BadInput:
        cause = faults(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
        return BadInput(
            f"Cannot open the saved game {self._copies[0]}: {cause}. Move it and its copy away "
            "to reach the one before, or start anew with: tablehost play"
        )

    def holds(self, log: Sequence[Record]) -> None:
        """These are the moves that were read."""
        self._written = list(log)

    def write(self, game: str, setup: Record, log: Sequence[Record]) -> None:
        if self._spoilt:
            self._begin_anew(game, setup, log)
        elif not self._entries:
            self._begin(game, setup, log)
        elif list(log) != self._written:
            same = [a == b for a, b in zip(log, self._written, strict=False)]
            keep = [*same, False].index(False)
            try:
                change = _Change(keep=keep, then=_dumped(log[keep:]))
                journal.append(self._copies, self._entries, change.model_dump())
            except OSError:
                self._spoilt = True
                raise
            self._entries += 1
        self.holds(log)

    def _begin(self, game: str, setup: Record, log: Sequence[Record]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._claim()
        head = _Head(game=game, setup=setup.model_dump(mode="json"), log=_dumped(log))
        try:
            journal.append(self._copies, 0, head.model_dump())
        except OSError:
            self._remove()
            raise
        self._entries = 1

    def _begin_anew(self, game: str, setup: Record, log: Sequence[Record]) -> None:
        """The spoilt files stay as they are, with a mark that the game has gone on elsewhere."""
        heir = Slot(self._folder.parent)
        heir._begin(game, setup, log)
        with suppress(OSError):
            Path(f"{self._stem}.continued").touch()
        self.release()
        self._stem, self._copies, self._lock = heir._stem, heir._copies, heir._lock
        self._entries, self._spoilt = 1, False

    def clear(self) -> None:
        """The game is won."""
        with suppress(OSError):
            (self._folder / "last-won").touch()
        self.discard()

    def discard(self) -> None:
        with suppress(OSError):
            if self._spoilt:
                Path(f"{self._stem}.continued").touch()
            else:
                self._remove()

    def _remove(self) -> None:
        self.release()
        for path in (*self._copies, Path(self._lock.lock_file)):
            with suppress(OSError):
                path.unlink()


def _is_a_game(path: Path) -> bool:
    """A kill before the first write leaves a file empty, and a power cut may fill it with zeros."""
    with suppress(OSError), path.open("rb") as file:
        blocks = iter(partial(file.read, 4096), b"")
        return any(map(any, blocks)) and not path.with_suffix(".continued").exists()
    return False
