"""A small JSON file with a version, which several hosts may change at once."""

import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Generic

from filelock import FileLock

from host.base.notices import notify
from host.base.record import R
from host.store import places

_log = logging.getLogger(__name__)

_LOCK_TIMEOUT = 2.0  # Seconds. Another host holds the lock for only one small write.


@cache
def _notify_once(path: Path) -> None:
    notify("stored-file-unreadable", path=path)


class JsonFile(Generic[R]):
    def __init__(self, path: Path, form: type[R], *, private: bool = False) -> None:
        self._path, self._form, self._private = path, form, private

    def read(self) -> R:
        return self._read() or self._form()

    def change(self, changed: Callable[[R], R]) -> bool:
        """Returns whether it was stored. A file that cannot be read is never written over."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self._path}.lock", _LOCK_TIMEOUT):
                if before := self._read():
                    text = changed(before).model_dump_json(indent=1)
                    places.write_whole(self._path, text, private=self._private)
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
            _notify_once(self._path)
            return None
