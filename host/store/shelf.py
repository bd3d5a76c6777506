"""A small JSON file with a version, which several hosts may change at once."""

import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Generic

from filelock import FileLock

from host import aloud
from host.data import R
from host.store import places

_log = logging.getLogger(__name__)

_PATIENCE = 2.0


@cache
def _warn(path: Path) -> None:
    _log.warning("cannot read %s", path)
    aloud.tell(
        f"Cannot read {path}: it is damaged, or from a newer Tablehost. "
        "It is left as it is, and not used. Upgrade, or move it away."
    )


class Shelf(Generic[R]):
    def __init__(self, path: Path, form: type[R]) -> None:
        self._path, self._form = path, form

    def read(self) -> R:
        return self._read() or self._form()

    def change(self, changed: Callable[[R], R]) -> bool:
        """Returns whether it was stored. A file that cannot be read is never written over."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self._path}.lock", _PATIENCE):
                if before := self._read():
                    places.write_whole(self._path, changed(before).model_dump_json(indent=1))
                return before is not None
        except OSError as error:
            _log.warning("cannot write %s: %s", self._path, error)
            return False

    def _read(self) -> R | None:
        try:
            return self._form.model_validate_json(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return self._form()
        except (OSError, ValueError):
            _warn(self._path)
            return None
