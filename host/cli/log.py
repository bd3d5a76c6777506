"""Where log records go: to a file for diagnosis, and notices also to the user.

The file holds faults and timings, and never anything that was said.
"""

import logging
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from host.base import notices
from host.base.errors import Message
from host.language.en.last_resort import render_or_fallback
from host.store import places
from host.tables import aloud

_MAX_BYTES = 1_000_000
"""One earlier file is kept beside it."""
_FORMAT = "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"


def path() -> Path:
    return places.home() / "tablehost.log"


class _FileHandler(RotatingFileHandler):
    """A log that cannot be written is no reason to disturb a game. `doctor` reports its folder."""

    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        pass

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


class _NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        assert isinstance(record.msg, Message)
        # A closed standard error is no reason to disturb whichever thread gave the notice.
        with suppress(OSError):
            aloud.tell(render_or_fallback(record.msg))


@contextmanager
def telling_notices() -> Iterator[None]:
    """Tell the user each notice, from any thread. It also reaches the file, as any record does."""
    notices.LOGGER.addHandler(handler := _NoticeHandler())
    try:
        yield
    finally:
        notices.LOGGER.removeHandler(handler)


def start() -> None:
    """The file is made when there is first something to write. Libraries log their warnings."""
    file = _FileHandler(path(), maxBytes=_MAX_BYTES, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(format=_FORMAT, handlers=[file], force=True)
    logging.captureWarnings(True)
    logging.getLogger("host").setLevel(logging.INFO)


def note_machine(command: str) -> None:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    facts = (version("tablehost"), command, platform.python_version(), system, os.cpu_count())
    logging.getLogger(__name__).info("Tablehost %s, %s; Python %s; %s; %s cores", *facts)
