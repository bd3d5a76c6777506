"""Where things are kept on this machine."""

import os
from pathlib import Path

from platformdirs import user_data_path


def _chosen(variable: str, otherwise: Path) -> Path:
    return Path(os.environ.get(variable) or otherwise).expanduser()


def home() -> Path:
    return _chosen("TABLEHOST_HOME", user_data_path("tablehost", appauthor=False))


def models() -> Path:
    return _chosen("TABLEHOST_MODELS", user_data_path("tablehost", appauthor=False) / "models")


def write_whole(path: Path, text: str) -> None:
    """After a crash the file holds the old text or the new, never part of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
