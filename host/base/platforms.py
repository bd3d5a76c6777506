"""Where the libraries have wheels, and what to tell the user anywhere else.

This has only the standard library, because the set-up asks it before it installs anything.
`scripts/test --locks` checks these limits against the wheels that exist.
"""

import ctypes
import platform
import sys
import sysconfig
from dataclasses import dataclass

from host.base.errors import Message, Trouble

PYTHONS = ((3, 11), (3, 12), (3, 13), (3, 14))  # onnxruntime has wheels for these.
OLDEST_GLIBC = (2, 28)  # The wheels of onnxruntime, onnx and NumPy are manylinux_2_28.
OLDEST_MACOS = (13, 0)  # The wheels of onnx and of onnxruntime 1.23 ask for it.
LAST_PYTHON_FOR_OLD_MACS = (3, 13)  # onnxruntime 1.23, their last, has no later wheel.
NEW_MACOS = (14, 0)  # Later onnxruntime asks for this, on Apple silicon.
_CPP_RUNTIME = ("msvcp140.dll", "msvcp140_1.dll")  # onnxruntime links these; Python has neither.
_MASKED_MACOS = (10, 16)  # What any macOS from 11 on tells a Python built with an older SDK.
_PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64"}  # Each system has its own names.


@dataclass(frozen=True)
class Platform:
    system: str
    """As `sys.platform`."""
    processor: str
    python: tuple[int, int]
    version: tuple[int, ...] = ()
    """Of glibc on Linux, and of macOS. Empty where there is none, or it is not known."""
    bits: int = 64
    implementation: str = "CPython"
    free_threaded: bool = False


def current() -> Platform:
    system, processor, release = sys.platform, platform.machine(), ""
    if system == "win32":
        # An x64 Python on an Arm machine takes x64 wheels, so ask the build and not the machine.
        processor = sysconfig.get_platform().removeprefix("win-")
    elif system == "darwin":
        release = platform.mac_ver()[0]
    elif (libc := platform.libc_ver())[0] == "glibc":
        release = libc[1]
    version = tuple(int(part) for part in f"{release}.0".split(".")[:2] if part.isdigit())
    return Platform(
        system,
        _PROCESSORS.get(processor, processor),
        (sys.version_info[0], sys.version_info[1]),
        version if release and version != _MASKED_MACOS else (),
        64 if sys.maxsize > 2**32 else 32,
        platform.python_implementation(),
        bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    )


def obstacle(target: Platform) -> Message | None:
    """Why the libraries cannot be installed there, and the way out. None if they can."""
    return _system_obstacle(target) or _python_obstacle(target)


def require_supported(target: Platform) -> None:
    if reason := obstacle(target):
        raise Trouble("platform-unsupported", reason=reason)


def require_cpp_runtime() -> None:
    """On Windows, name a missing DLL before a library's import fails on it."""
    if sys.platform == "win32":
        for name in _CPP_RUNTIME:
            try:
                ctypes.WinDLL(name)
            except OSError as error:
                raise Trouble("cpp-runtime-missing", name=name) from error


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def _system_obstacle(target: Platform) -> Message | None:
    if target.system not in ("linux", "darwin", "win32"):
        return Message("platform-system", system=target.system)
    if target.bits != 64:
        return Message("platform-32-bit-linux" if target.system == "linux" else "platform-32-bit")
    if target.processor not in ("x86_64", "aarch64"):
        return Message("platform-processor", processor=target.processor)
    if target.system == "win32" and target.processor == "aarch64":
        return Message("platform-windows-on-arm")
    if target.system == "linux" and target.version < OLDEST_GLIBC:
        id_ = "platform-old-glibc" if target.version else "platform-no-glibc"
        return Message(id_, found=dotted(target.version), needed=dotted(OLDEST_GLIBC))
    if target.system == "darwin" and () < target.version < OLDEST_MACOS:
        return Message("platform-old-macos", found=dotted(target.version), needed=OLDEST_MACOS[0])
    return None


def _python_obstacle(target: Platform) -> Message | None:
    old_mac = target.system == "darwin" and (
        target.processor == "x86_64" or () < target.version < NEW_MACOS
    )
    newest = LAST_PYTHON_FOR_OLD_MACS if old_mac else PYTHONS[-1]
    found: Message | str
    if target.implementation != "CPython":
        found = target.implementation
    elif target.free_threaded:
        found = Message("python-free-threaded")
    elif not PYTHONS[0] <= target.python <= newest:
        id_ = "python-version-on-old-mac" if old_mac else "python-version"
        found = Message(id_, version=dotted(target.python), macos=OLDEST_MACOS[0])
    else:
        return None
    name = dotted(newest)
    command = (
        f"py -{name} scripts\\play" if target.system == "win32" else f"python{name} scripts/play"
    )
    return Message("platform-python", found=found, version=name, command=command)
