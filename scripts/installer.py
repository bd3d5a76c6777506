"""Run venv and pip, and turn a failure into its cause. This has only the standard library."""

import re
import subprocess
import sys
from pathlib import Path

from host.base.errors import Message, Trouble

# Vosk imports srt, which is pure Python and has no wheel.
NO_COMPILER = ("--only-binary", ":all:", "--no-binary", "srt")
# The lines of pip's output that the user sees.
_PROGRESS = re.compile(r"\s*(Downloading|Using cached|Installing collected packages)")
_LONGEST_LINE = 100  # Characters. pip names every package on one line.
# The first match wins: pip also reports "No matching distribution" when it cannot reach the index.
_CAUSES = {
    r"No space left|Errno 28\b|WinError 112\b|quota exceeded": (
        "the disk is full. Free 1 GB, in this folder and for temporary files"
    ),
    r"Permission denied|Read-only file system|WinError 5\b": (
        "a folder cannot be written to. Move Tablehost to a folder of your own"
    ),
    r"WinError 32\b": "a file is in use. Close any other Tablehost",
    r"WinError 206\b|Long Path": "a path is too long. Move Tablehost to a shorter one",
    r"ensurepip is not|No module named '?(ensurepip|venv)": (
        "this Python has no venv module. On Debian or Ubuntu, install python3-venv"
    ),
    r"No module named pip": "the .venv folder is damaged. Delete it",
    r"ssl module in Python is not available": "this Python has no TLS. Install another",
    r"CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError": (
        "the package index's certificate is not trusted. Check the computer's date, "
        "sign in to the network if it asks, or set PIP_CERT to your network's certificate"
    ),
    r"ProxyError|(?i:connect to proxy)": "the proxy does not let us through. Check HTTPS_PROXY",
    r"too many \d+ error|HTTP error (429|5\d\d)": "the package index is failing. Wait a little",
    r"NewConnectionError|NameResolutionError|(?i:connection (broken|reset|refused|aborted))"
    r"|timed out|TimeoutError|IncompleteRead|incomplete-download|SSLError": (
        "the package index cannot be reached. Check the connection"
    ),
    r"DO NOT MATCH THE HASHES|Wheel .* is invalid": (
        "a download is damaged or is not the one we locked. Try another network"
    ),
    r"No matching distribution found for (\S+)": (
        "the package index has no wheel of {0} for this computer and this Python. "
        "Use a Python that docs/install.md names, with pip's usual index"
    ),
}


def explain(output: str) -> Message:
    for pattern, cause in _CAUSES.items():
        if found := re.search(pattern, output):
            return Message("setup-failed-mendable", cause=cause.format(*found.groups()))
    last = output.strip().rpartition("\n")[2] or "it was stopped, perhaps for lack of memory"
    return Message("setup-failed", cause=last)


def make_venv(folder: Path) -> None:
    # If that environment is active, our own executable is about to be deleted.
    python = getattr(sys, "_base_executable", sys.executable)
    _run(python, "-m", "venv", "--clear", folder)


def install(python: Path, *arguments: "str | Path") -> None:
    # Python compiles what it imports, which is a small part of what is installed.
    options = ("--disable-pip-version-check", "--no-input", "--no-deps", "--no-compile")
    _run(python, "-u", "-m", "pip", "install", *options, *arguments)


def _run(*command: "str | Path") -> None:
    lines = []
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if _PROGRESS.match(line):
                print(line.strip()[:_LONGEST_LINE], file=sys.stderr, flush=True)
    if process.returncode:
        raise Trouble(explain("".join(lines)))
