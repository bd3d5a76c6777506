"""Paths for native libraries whose file calls take only ASCII on Windows.

eSpeak and Vosk are handed a path in UTF-8, and Windows reads it in the machine's own code page.
"""

import atexit
import ctypes
import importlib
import logging
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from host.base.errors import Trouble

_log = logging.getLogger(__name__)

_LONGEST_PATH = 32_768
"""Characters: the limit of Windows' wide file calls."""
_SHARED_FOLDERS = ("PROGRAMDATA", "PUBLIC")
"""Variables that name folders which any user may write to, and which hold no user's name."""


@cache
def ascii_folder(folder: Path) -> Path:
    """The same files, under a name that such a library can open for as long as we run."""
    if sys.platform == "win32":
        return _ascii_name(folder.absolute())
    return folder


def _ascii_name(folder: Path) -> Path:
    if found := _in_ascii(folder):
        return found
    # Short names can be switched off, and they keep the letters of the machine's own code page.
    places = (tempfile.gettempdir(), *map(os.environ.get, _SHARED_FOLDERS))
    for place in filter(None, (_in_ascii(Path(each)) for each in places if each)):
        try:
            return _alias(folder, place)
        except OSError as error:
            _log.warning("No ASCII name for %s can be made in %s: %s", folder, place, error)
    raise Trouble("path-not-ascii", folder=folder)


def _in_ascii(path: Path) -> Path | None:
    """The path or its short 8.3 form, if either is ASCII."""
    if str(path).isascii():
        return path
    short = ctypes.create_unicode_buffer(_LONGEST_PATH)
    windows = getattr(ctypes, "windll")  # noqa: B009
    length = windows.kernel32.GetShortPathNameW(str(path), short, _LONGEST_PATH)
    return Path(short.value) if length and short.value.isascii() else None


def _alias(folder: Path, place: Path) -> Path:
    """A junction, which needs no administrator. None can lead to a network drive: then a copy."""
    parent = Path(tempfile.mkdtemp(prefix="tablehost-", dir=place))
    # This removes a junction, and not what it leads to.
    atexit.register(shutil.rmtree, parent, ignore_errors=True)
    try:
        importlib.import_module("_winapi").CreateJunction(str(folder), str(parent / "link"))
        next((parent / "link").iterdir(), None)
    except OSError:
        return shutil.copytree(folder, parent / "copy")
    return parent / "link"
