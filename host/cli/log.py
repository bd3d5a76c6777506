"""The log for diagnosis: faults and timings, and never anything that was said."""

import logging
import os
import platform
from contextlib import suppress
from importlib.metadata import version
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from host.store import places

_LARGEST = 1_000_000
"""Bytes. One earlier file is kept beside it."""
_FORMAT = "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"


def path() -> Path:
    return places.home() / "tablehost.log"


class _File(RotatingFileHandler):
    """A log that cannot be written is no reason to disturb a game. `doctor` reports its folder."""

    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        pass

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def start() -> None:
    """The file is made when there is first something to write. Libraries log their warnings."""
    file = _File(path(), maxBytes=_LARGEST, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(format=_FORMAT, handlers=[file], force=True)
    logging.captureWarnings(True)
    logging.getLogger("host").setLevel(logging.INFO)


def note_machine(command: str) -> None:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    facts = (version("tablehost"), command, platform.python_version(), system, os.cpu_count())
    logging.getLogger(__name__).info("Tablehost %s, %s; Python %s; %s; %s cores", *facts)
