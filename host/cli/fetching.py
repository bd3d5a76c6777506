"""Get a model onto the disk while the user waits, and try a failed download again."""

import logging
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from host.base.backoff import Backoff
from host.cli.fetch_worker import CONVERTERS
from host.language.wording import worded
from host.store import models
from host.tables import aloud

T = TypeVar("T")

_log = logging.getLogger(__name__)

_SPOKEN_INTERVAL = 20.0  # Seconds between spoken reports of progress.
_TERMINAL_INTERVAL = 0.2  # Seconds between redrawings of the progress bar.
_PIPE_INTERVAL = 5.0  # The same in a pipe or a file, which keeps every one.
_FIRST_RETRY = 15.0  # Seconds before a failed download is tried again. It doubles each time.
_MAX_RETRY = 1800.0  # Seconds, at which the doubling stops.


def _convert(module: str, downloads: Path, target: Path) -> None:
    """In a process of its own, which gives back the memory that it takes."""
    aloud.tell(worded("model-preparing"))
    command = [sys.executable, "-P", "-m", module, str(downloads), str(target)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        if last_line := done.stderr.strip().rpartition("\n")[2]:
            raise OSError(last_line)
        raise models.PreparationFailed("model-out-of-memory")


@contextmanager
def _progress(name: str) -> Iterator[Callable[[int], None]]:
    from tqdm import tqdm

    model = models.catalogue()[name]
    aloud.tell(worded("model-fetching", name=name, megabytes=model.megabytes))
    interval = _TERMINAL_INTERVAL if sys.stderr.isatty() else _PIPE_INTERVAL
    told = time.monotonic()
    with tqdm(desc=name, total=model.size, unit="B", unit_scale=True, mininterval=interval) as bar:

        def show(done: int) -> None:
            nonlocal told
            bar.update(done - bar.n)
            if done == model.size:
                bar.close()
            elif time.monotonic() > told + _SPOKEN_INTERVAL and not aloud.is_speaking():
                aloud.speak(worded("model-progress", percent=100 * done // model.size))
                told = time.monotonic()

        yield show


def fetch(name: str) -> Path:
    if (folder := models.folder_of(name)).is_dir():
        return folder
    from host.hearing.recognisers import vosk

    module = CONVERTERS.get(name.partition("-")[0])
    with _progress(name) as show:
        return models.ensure(name, partial(_convert, module) if module else vosk.unpack, show)


def until_fetched(job: Callable[[], T], on_failure: Callable[[models.NotFetched], object]) -> T:
    """Do it again for as long as it fails for want of a download."""
    backoff = Backoff(_FIRST_RETRY, _MAX_RETRY)
    while True:
        try:
            return job()
        except models.NotFetched as error:
            _log.warning("%s", error)
            on_failure(error)
            time.sleep(max(backoff.next_wait(), error.wait))
