"""The `tablehost` command. Whatever goes wrong ends in one message."""

import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence

from host import aloud, platforms
from host.errors import BadInput, Trouble

_log = logging.getLogger(__name__)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        _prepare()
        aloud.enable_for(words)
        platforms.require_cpp_runtime()
        return _run(words)
    except KeyboardInterrupt as interruption:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)
        aloud.enable_for(words)
        aloud.tell(str(interruption) or "Stopped.")
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain again as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if os.environ.get("TABLEHOST_DEBUG"):
            raise
        aloud.enable_for(words)
        return _report(error)
    return 0


def _prepare() -> None:
    # NumPy's threads would spin beside the models', for sums too small to gain from them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _run(arguments: Sequence[str]) -> int:
    # Imported here, so that Ctrl-C is caught while the libraries load.
    from host.cli import log

    log.start()
    from host.cli.arguments import parse

    options = parse(arguments)
    name = "play" if options.command in ("resume", "practice") else options.command
    if name in ("play", "serve", "doctor"):
        log.note_machine(options.command)
    return getattr(importlib.import_module(f"host.cli.{name}"), name)(options) or 0


def _report(error: Exception) -> int:
    cause: BaseException | None = error
    while cause and not isinstance(cause, KeyboardInterrupt):
        cause = cause.__cause__ or cause.__context__
    if cause:
        # Some libraries turn a Ctrl-C during their import into an error of their own.
        aloud.tell("Stopped.")
        return 0
    if logging.getLogger().handlers and not isinstance(error, BadInput):
        _log.error("stopped", exc_info=error)
    if isinstance(error, Trouble):
        aloud.tell(str(error))
        return error.status
    aloud.tell(
        f"Tablehost failed: {type(error).__name__}: {error}. "
        "For more, see the log that tablehost doctor names, or set TABLEHOST_DEBUG=1."
    )
    return 1
