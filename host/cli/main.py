"""The `tablehost` command. Whatever goes wrong ends in one message."""

import io
import os
import signal
import sys
from collections.abc import Sequence

from host.errors import Trouble


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        _prepare()
        _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt as interruption:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print(str(interruption) or "Stopped.", file=sys.stderr)
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain again as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if os.environ.get("TABLEHOST_DEBUG"):
            raise
        return _report(error)
    return 0


def _prepare() -> None:
    # NumPy's threads would spin beside the models', for sums too small to gain from them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _run(arguments: Sequence[str]) -> None:
    # Imported here, so that Ctrl-C is caught while the libraries load.
    from host.cli.arguments import parse

    options = parse(arguments)
    if options.command == "hear":
        from host.cli.hear import hear

        hear(options)
    elif options.command == "terms":
        from host.cli.terms import terms

        terms(options)
    else:
        from host.cli.play import play

        play(options)


def _report(error: Exception) -> int:
    cause: BaseException | None = error
    while cause and not isinstance(cause, KeyboardInterrupt):
        cause = cause.__cause__ or cause.__context__
    if cause:
        # Some libraries turn a Ctrl-C during their import into an error of their own.
        print("Stopped.", file=sys.stderr)
        return 0
    if isinstance(error, Trouble):
        print(error, file=sys.stderr)
        return error.status
    print(
        f"Tablehost failed: {type(error).__name__}: {error}. For more, set TABLEHOST_DEBUG=1.",
        file=sys.stderr,
    )
    return 1
