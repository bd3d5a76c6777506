"""Resolve the libraries for each platform, and compare with what `base.platforms` promises."""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from host.base import platforms
from host.base.platforms import Platform, dotted
from scripts.installer import NO_COMPILER

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "scripts/locks/play.txt"
_SYSTEMS = (
    ("linux", "x86_64", platforms.OLDEST_GLIBC),
    ("linux", "aarch64", platforms.OLDEST_GLIBC),
    ("win32", "x86_64", ()),
    ("darwin", "x86_64", platforms.OLDEST_MACOS),
    ("darwin", "aarch64", platforms.OLDEST_MACOS),
    ("darwin", "aarch64", platforms.NEW_MACOS),
)
_JUST_OUTSIDE = (
    Platform("linux", "x86_64", (3, platforms.PYTHONS[-1][1] + 1), platforms.OLDEST_GLIBC),
    Platform("linux", "x86_64", platforms.PYTHONS[0], (2, 17)),
    Platform("linux", "x86_64", platforms.PYTHONS[0]),
    Platform("win32", "aarch64", platforms.PYTHONS[-1]),
    Platform("darwin", "aarch64", platforms.PYTHONS[0], (platforms.OLDEST_MACOS[0] - 1, 0)),
)
_WORKERS = 4  # uv mostly waits for the index.


class Unresolved(Exception):
    """uv found no set of wheels."""


def _resolve(target: Platform, *requirements: str | Path) -> set[str]:
    """The pins that would be installed there, with no compiler."""
    glibc = "_".join(map(str, target.version))
    system = {
        "linux": f"manylinux_{glibc}" if glibc else "unknown-linux-musl",
        "darwin": "apple-darwin",
        "win32": "pc-windows-msvc",
    }[target.system]
    where = (f"--python-platform={target.processor}-{system}", "--python", sys.executable)
    with tempfile.TemporaryDirectory() as empty:
        install = (sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--target", empty)
        done = subprocess.run(
            [
                *install,
                *where,
                "--python-version",
                dotted(target.python),
                *NO_COMPILER,
                *requirements,
            ],
            cwd=ROOT,
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": dotted(target.version), "NO_COLOR": "1"},
            capture_output=True,
            text=True,
        )
    pins = set(re.findall(r"^ \+ (\S+)", done.stderr, re.MULTILINE))
    if done.returncode or not pins:
        raise Unresolved(done.stderr)
    return pins


def fault(target: Platform, lock: Path = LOCK) -> str | None:
    supported = platforms.obstacle(target) is None
    try:
        locked = _resolve(target, "--no-deps", "--require-hashes", "-r", lock)
        if not supported:
            return "it is refused, but has every wheel"
        needed = _resolve(target, "-r", "pyproject.toml", "-c", lock)
    except Unresolved as error:
        return str(error) if supported or "wheel" not in str(error) else None
    if locked != needed:
        return f"the lock lacks {sorted(needed - locked)}, and has {sorted(locked - needed)} spare"
    return None


def main() -> int:
    targets = [
        Platform(system, processor, python, version)
        for system, processor, version in _SYSTEMS
        for python in platforms.PYTHONS
    ]
    targets += _JUST_OUTSIDE
    with ThreadPoolExecutor(_WORKERS) as pool:
        faults = list(pool.map(fault, targets))
    for target, found in zip(targets, faults, strict=True):
        outcome = found or ("has no wheels, and is refused" if platforms.obstacle(target) else "ok")
        system = f"{target.system} {target.processor} {dotted(target.version)}".strip()
        print(f"{system}, Python {dotted(target.python)}: {outcome}")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
