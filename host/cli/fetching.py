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

from host import aloud
from host.store import models

T = TypeVar("T")

_log = logging.getLogger(__name__)

_CONVERTERS = {"whisper": "host.hearing.whisper.convert", "piper": "host.voice.split"}
_TOLD_EVERY = 20.0
"""Seconds between spoken reports of progress."""
_FIRST_WAIT = 15.0
_LONGEST_WAIT = 1800.0
"""Seconds between tries at a download. They double from the first to the longest."""


def _convert(module: str, downloads: Path, target: Path) -> None:
    """In a process of its own, which gives back the memory that it takes."""
    aloud.tell("Preparing the model…")
    command = [sys.executable, "-P", "-m", module, str(downloads), str(target)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(done.stderr.strip().rpartition("\n")[2] or "out of memory")


@contextmanager
def _progress(name: str) -> Iterator[Callable[[int], None]]:
    from tqdm import tqdm

    model = models.catalogue()[name]
    aloud.tell(f"Fetching {name} ({model.megabytes} megabytes). This happens once.")
    interval, told = 0.2 if sys.stderr.isatty() else 5, time.monotonic()
    with tqdm(desc=name, total=model.size, unit="B", unit_scale=True, mininterval=interval) as bar:

        def show(done: int) -> None:
            nonlocal told
            bar.update(done - bar.n)
            if done == model.size:
                bar.close()
            elif time.monotonic() > told + _TOLD_EVERY and not aloud.is_speaking():
                aloud.speak(f"{100 * done // model.size} percent.")
                told = time.monotonic()

        yield show


def fetch(name: str) -> Path:
    if (folder := models.folder_of(name)).is_dir():
        return folder
    from host.hearing import vosk

    module = _CONVERTERS.get(name.partition("-")[0])
    with _progress(name) as show:
        return models.ensure(name, partial(_convert, module) if module else vosk.unpack, show)


def until_fetched(job: Callable[[], T], on_failure: Callable[[Exception], None]) -> T:
    """Do it again for as long as it fails for want of a download."""
    wait = _FIRST_WAIT
    while True:
        try:
            return job()
        except models.NotFetched as error:
            _log.warning("%s", error)
            on_failure(error)
            time.sleep(max(wait, error.wait))
            wait = min(2 * wait, _LONGEST_WAIT)
