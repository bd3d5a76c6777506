"""Send what ALSA and PortAudio print to the log.

They write to the C library's `stderr`, and many builds of PortAudio have no hook to change that.
So that variable is pointed at a pipe. File descriptor 2 stays as it is, and with it Python's own
standard error and that of every child process.
"""

import ctypes
import logging
import os
import platform
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_log = logging.getLogger(__name__)

_UNBUFFERED = 2
"""C's _IONBF."""
_REPEATS_AFTER = 60.0
"""Seconds before a line is logged again. Each search for a lost device prints the same dozens."""


@contextmanager
def logged() -> Iterator[None]:
    """For one thread at a time. It does nothing on Windows or with musl."""
    if (redirection := _redirection()) is None:
        yield
        return
    stderr, pipe = redirection
    before, stderr.value = stderr.value, pipe
    try:
        yield
    finally:
        stderr.value = before


@cache
def _redirection() -> tuple[ctypes.c_void_p, int] | None:
    """C's `stderr` variable, and a C stream that leads to the log."""
    if sys.platform == "win32":
        return None
    name = "stderr" if platform.libc_ver()[0] == "glibc" else "__stderrp"
    libc = ctypes.CDLL(None)
    try:
        stderr = ctypes.c_void_p.in_dll(libc, name)
    except ValueError:
        return None
    reading, writing = os.pipe()
    # The audio thread prints too, and must never wait for the log.
    os.set_blocking(writing, False)
    libc.fdopen.restype = ctypes.c_void_p
    if not (pipe := libc.fdopen(writing, b"w")):
        return None
    libc.setvbuf(ctypes.c_void_p(pipe), None, _UNBUFFERED, ctypes.c_size_t(0))
    threading.Thread(target=_copy_to_log, args=(reading,), daemon=True).start()
    return stderr, pipe


def _copy_to_log(descriptor: int) -> None:
    recent: dict[str, float] = {}
    with open(descriptor, encoding="utf-8", errors="replace") as pipe:
        for line in filter(None, map(str.strip, pipe)):
            now = time.monotonic()
            recent = {text: at for text, at in recent.items() if at > now - _REPEATS_AFTER}
            if line not in recent:
                recent[line] = now
                _log.info("%s", line)
