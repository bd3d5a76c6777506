"""Fetch and prepare a model at the lowest priority, until standard input closes.

A failure is printed as JSON, with `cause`, its wording, and `wait`: the seconds that the server
has asked for.
"""

import ctypes
import importlib
import json
import os
import signal
import sys
import threading
from contextlib import suppress

CONVERTERS = {
    "whisper": "host.hearing.recognisers.whisper.convert",
    "minilm": "host.language.sentences.convert",
    "resemblyzer": "host.hearing.speakers.convert",
    "piper": "host.voice.split",
}
"""By the first word of a model's name: the module that prepares it."""
_WINDOWS_IDLE_PRIORITY = 0x40  # IDLE_PRIORITY_CLASS


def _lower_priority() -> None:
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), _WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(19)
    if sys.platform == "linux":
        # This also puts its use of the disk behind everyone else's.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(name: str) -> int:
    _lower_priority()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Imported only now, since that is much of the work. On Windows, loading a library can block
    # while another thread reads standard input.
    from host.base.errors import Trouble
    from host.cli import log
    from host.language.en.last_resort import render_or_fallback
    from host.store import models

    convert = importlib.import_module(CONVERTERS[name.partition("-")[0]]).convert
    threading.Thread(target=_end_with_parent, daemon=True).start()
    log.start()
    try:
        models.ensure(name, convert)
    except Trouble as error:
        wait = error.wait if isinstance(error, models.NotFetched) else 0
        print(json.dumps({"cause": render_or_fallback(error), "wait": wait}))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
