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

from host.base.data import faults
from host.base.errors import BadInput, Invalid
from host.base.record import Record
from host.language.wording import render
from host.store import journal

VERSION = 2
"""Version 2 only adds fields and moves, so a save of version 1 is read by the same rules."""
_SUFFIXES = (".jsonl", ".copy")  # Of the two copies of a journal.


class NoSave(BadInput):
    pass


class _Head(Record):
    version: Literal[1, 2] = 2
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


class _JournalFiles:
    """The two copies of one journal, and the lock that keeps other hosts from them."""

    def __init__(self, folder: Path, name: str | None = None) -> None:
        self._stem = folder / (name or time.strftime("%Y%m%d-%H%M%S-") + secrets.token_hex(3))
        self.copies = tuple(Path(f"{self._stem}{suffix}") for suffix in _SUFFIXES)
        self._lock = FileLock(f"{self._stem}.lock", 0, thread_local=False)

    def claim(self) -> bool:
        try:
            self._lock.acquire()
        except Timeout:
            return False
        except OSError:
            pass  # On a read-only disk there is nothing to guard.
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def create(self, head: _Head) -> None:
        self._stem.parent.mkdir(parents=True, exist_ok=True)
        self.claim()
        try:
            journal.append(self.copies, 0, head.model_dump())
        except OSError:
            self.remove()
            raise

    def mark_continued(self) -> None:
        """The files stay as they are, and are no longer offered as a game."""
        with suppress(OSError):
            Path(f"{self._stem}.continued").touch()

    def remove(self) -> None:
        self.release()
        for path in (*self.copies, Path(self._lock.lock_file)):
            with suppress(OSError):
                path.unlink()


class SaveFile:
    """Where one game is kept. Only the host that has claimed it writes to it."""

    def __init__(self, room: Path, name: str | None = None) -> None:
        self._folder = room / "saves"
        self._files = _JournalFiles(self._folder, name)
        self._entries = 0
        self._written: list[Record] = []
        self._corrupt = False
        """Whether its files have a fault, so that the game must go on in new ones."""
        self._outdated = False
        """Whether they are of an earlier version, and so are replaced at the next change."""

    @classmethod
    def find_latest(cls, room: Path, but: "SaveFile | None" = None) -> "SaveFile | None":
        """Claimed, or None if there is no saved game.

        Games that another host is playing are passed over. Raises BadInput if that is all of them.
        """
        paths = [p for end in _SUFFIXES for p in room.glob(f"saves/*{end}") if _is_a_game(p)]
        paths = [path for path in paths if not (but and path in but.paths)]
        for name in dict.fromkeys(path.stem for path in sorted(paths, key=_changed, reverse=True)):
            if (found := cls(room, name)).claim():
                return found
        if paths:
            raise BadInput("save-in-use")
        return None

    @classmethod
    def latest(cls, room: Path, but: "SaveFile | None" = None) -> "SaveFile":
        """As `find_latest`, for when the user has asked for a game that must be there."""
        if found := cls.find_latest(room, but):
            return found
        raise NoSave("save-not-found")

    @property
    def paths(self) -> tuple[Path, ...]:
        """The journal, and its copy."""
        return self._files.copies

    @property
    def name(self) -> str:
        return self.paths[0].stem

    @property
    def is_recent(self) -> bool:
        """Whether no other game has been won since."""
        return max(map(_changed, self.paths)) > _changed(self._folder / "last-won")

    def claim(self) -> bool:
        """Returns False if another host has it."""
        return self._files.claim()

    def release(self) -> None:
        self._files.release()

    def read(self) -> Save:
        contents = journal.read(self.paths)
        if contents.version > VERSION:
            raise BadInput("save-too-new", path=self.paths[0])
        try:
            if not contents.entries:
                raise Invalid("save-first-line-damaged")
            head = _Head.model_validate(contents.entries[0])
            log = head.log
            for change in map(_Change.model_validate, contents.entries[1:]):
                log[change.keep :] = change.then
        except ValueError as error:
            raise self.damaged(error) from error
        self._entries, self._corrupt = len(contents.entries), not contents.intact
        self._outdated = head.version < VERSION
        return Save(head.game, head.setup, log, contents.whole)

    def damaged(self, error: Exception) -> BadInput:
        """What to raise for a save that could not be restored because of `error`."""
        # The cause may be a whole sentence, and here it becomes a clause.
        cause = faults(error) if isinstance(error, ValidationError) else render(error).rstrip(".")
        return BadInput("save-damaged", path=self.paths[0], cause=cause)

    def mark_written(self, log: Sequence[Record]) -> None:
        """These moves are on disk already, so `write` stores only how a log differs from them."""
        self._written = list(log)

    def write(self, game: str, setup: Record, log: Sequence[Record]) -> None:
        if self._corrupt or self._outdated or not self._entries:
            self._begin(_Head(game=game, setup=setup.model_dump(mode="json"), log=_dumped(log)))
        elif list(log) != self._written:
            same = [a == b for a, b in zip(log, self._written, strict=False)]
            keep = [*same, False].index(False)
            try:
                change = _Change(keep=keep, then=_dumped(log[keep:]))
                journal.append(self.paths, self._entries, change.model_dump())
            except OSError:
                self._corrupt = True
                raise
            self._entries += 1
        self.mark_written(log)

    def _begin(self, head: _Head) -> None:
        """Corrupt files are left as they are, and the game goes on in new ones."""
        files = _JournalFiles(self._folder) if self._corrupt or self._outdated else self._files
        files.create(head)
        if self._corrupt:
            self._files.mark_continued()
            self._files.release()
        elif self._outdated:
            self._files.remove()
        self._files, self._entries, self._corrupt, self._outdated = files, 1, False, False

    def clear(self) -> None:
        """The game is won."""
        with suppress(OSError):
            (self._folder / "last-won").touch()
        self.discard()

    def discard(self) -> None:
        if self._corrupt:
            self._files.mark_continued()
        else:
            with suppress(OSError):
                self._files.remove()


def _is_a_game(path: Path) -> bool:
    """A kill before the first write leaves a file empty, and a power cut may fill it with zeros."""
    with suppress(OSError), path.open("rb") as file:
        blocks = iter(partial(file.read, 4096), b"")
        return any(map(any, blocks)) and not path.with_suffix(".continued").exists()
    return False
