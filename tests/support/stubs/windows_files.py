"""Windows' short names and junctions, and its way of reading a narrow path."""

import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace

from host.base import native_paths


def as_windows_reads(path):
    return path.encode().decode("cp1252", "replace")


def install(patch, short_names=(), junctions=True):
    """`patch` is pytest's MonkeyPatch. `short_names` pairs long folder names with 8.3 ones."""

    def short_name(path, buffer, _):
        for long, short in short_names:
            path = path.replace(long, short)
        buffer.value = path
        return len(path)

    def junction(target, link):
        if not junctions:
            raise OSError("Local volumes are required to complete the operation")
        Path(link).symlink_to(target)

    kernel32 = SimpleNamespace(GetShortPathNameW=short_name)
    patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    patch.setitem(sys.modules, "_winapi", SimpleNamespace(CreateJunction=junction))
    patch.setattr(native_paths, "sys", SimpleNamespace(platform="win32"))
