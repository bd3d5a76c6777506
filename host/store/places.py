"""Where things are kept on this machine."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path


def _from_environment(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()


def home() -> Path:
    return _from_environment("TABLEHOST_HOME", user_data_path("tablehost", appauthor=False))


def models() -> Path:
    return _from_environment(
        "TABLEHOST_MODELS", user_data_path("tablehost", appauthor=False) / "models"
    )


def room(name: str | None) -> Path:
    """A satellite's table keeps its own saves and settings."""
    return home() / "rooms" / name if name else home()


@contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """An unused name beside `path`. Whatever is left under it is removed."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.draft")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, text: str, *, private: bool = False) -> None:
    """After a crash the file holds the old text or the new, never part of one.

    A private one can at no time be read by anyone but its owner.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_for(path) as draft:
        draft.touch(0o600 if private else 0o666)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)


def write_new(path: Path, data: bytes) -> None:
    """Replaces no file, and leaves none if it fails."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is on disk. Windows has no such call."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
