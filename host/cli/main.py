"""The `tablehost` command. Whatever goes wrong ends in one message."""

import atexit
import importlib
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from host.base import platforms
from host.base.errors import BadInput, Message, Trouble
from host.language.en.last_resort import render_or_fallback
from host.language.wording import WordingUnusable
from host.tables import aloud

_log = logging.getLogger(__name__)


def run() -> NoReturn:
    """`main`, as a whole process."""
    status: list[int] = []
    # Registered before the libraries load, so that it runs after their own clean-ups.
    atexit.register(_exit_if_threads_remain, status)
    status.append(main())
    sys.exit(status[0])


def _exit_if_threads_remain(status: list[int]) -> None:
    """Python would unwind them, and that aborts the process if one is inside a model."""
    if status and threading.active_count() > 1:
        logging.shutdown()
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        os._exit(status[0])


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
        # A command may raise it again with a message of its own.
        given = interruption.args[0] if interruption.args else Message("command-stopped")
        _tell(given)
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
    with log.telling_notices():
        return getattr(importlib.import_module(f"host.cli.commands.{name}"), name)(options) or 0


def _report(error: Exception) -> int:
    cause: BaseException | None = error
    while cause and not isinstance(cause, KeyboardInterrupt):
        cause = cause.__cause__ or cause.__context__
    if cause:
        # Some libraries turn a Ctrl-C during their import into an error of their own.
        _tell(Message("command-stopped"))
        return 0
    if logging.getLogger().handlers and not isinstance(error, BadInput):
        _log.error("stopped", exc_info=error)
    if isinstance(error, Trouble | WordingUnusable):
        _tell(error)
        return error.status
    _tell(Message("command-crashed", kind=type(error).__name__, cause=error))
    return 1


def _tell(message: Message | Exception) -> None:
    aloud.tell(render_or_fallback(message))
