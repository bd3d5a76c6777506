"""Set a checkout up to run. This has only the standard library to work with."""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from host.base import platforms  # noqa: E402
from host.base.errors import Trouble  # noqa: E402
from host.language.en.last_resort import render_or_fallback  # noqa: E402
from host.tables import aloud  # noqa: E402
from scripts import installer  # noqa: E402

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_INSTALLERS = {
    "apt-get": ("install", "-y", "-q", "-o", "DPkg::Lock::Timeout=300"),
    "dnf": ("install", "-y"),
    "pacman": ("-S", "--noconfirm", "--needed"),
    "zypper": ("install", "-y"),
}
_AXE_VERSION = "4.14.1"
_PORTAUDIO = {
    "apt-get": "libportaudio2",
    "dnf": "portaudio",
    "pacman": "portaudio",
    "zypper": "libportaudio2",
}


def _fail(message: str) -> NoReturn:
    aloud.tell(message)
    sys.exit(1)


def _succeeds(*command: "str | Path") -> bool:
    # Standard input and output belong to the game, which may be in a pipe.
    try:
        return not subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except OSError:
        return False


def install_system(packages: "dict[str, str]") -> bool:
    """Install by the first package manager that is here, given its names for what is wanted."""
    tool = next(filter(shutil.which, packages), None)
    if tool is None:
        return False
    as_root = () if os.geteuid() == 0 else ("sudo",)
    install = (*as_root, tool, *_INSTALLERS[tool], *packages[tool].split())
    password = " Type your password if it is asked for." if as_root else ""
    aloud.tell("Running: " + " ".join(install), f"Installing {packages[tool]}.{password}")
    os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
    if tool == "apt-get":
        _succeeds(*as_root, tool, "update", "-qq")
    return _succeeds(*install)


def _stamp(name: str, *inputs: Path) -> Path:
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, inputs)) + bytes(ROOT)).hexdigest()
    return VENV / f".{name}-{digest[:16]}"


def ensure_venv() -> None:
    """Make it, unless this Python has made it in this place."""
    maker = f"{sys.base_prefix} {sys.version_info[:2]} {sysconfig.get_platform()} {ROOT}"
    stamp = VENV / f".made-{hashlib.sha256(os.fsencode(maker)).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    if any(VENV.glob(".made-*")):
        aloud.tell("The .venv folder was moved, or made by another Python. Setting up again.")
    else:
        aloud.tell("Setting up. This happens once, and takes about a minute.")
    if importlib.util.find_spec("ensurepip") is None:
        install_system({"apt-get": f"python3.{sys.version_info.minor}-venv"})
    installer.make_venv(VENV)
    stamp.touch()


def _pip(stamp: Path, *arguments: "str | Path") -> None:
    if stamp.exists():
        return
    installer.install(PYTHON, *arguments)
    for earlier in VENV.glob(f"{stamp.name.rpartition('-')[0]}-*"):
        earlier.unlink()
    stamp.touch()


def prepare(*groups: str, sound: bool) -> None:
    try:
        platforms.require_supported(platforms.current())
        platforms.require_cpp_runtime()
        _prepare(groups, sound)
    except Trouble as trouble:
        _fail(render_or_fallback(trouble))
    except OSError as error:
        _fail(render_or_fallback(installer.explain(str(error))))


def _prepare(groups: "tuple[str, ...]", sound: bool) -> None:
    # Sound comes first, so that the rest can be told aloud.
    tried = _stamp("sound")
    if trying := sound and sys.platform == "linux" and not tried.exists():
        _prepare_sound()
    ensure_venv()
    if trying:
        tried.touch()
    for group in ("play", *groups):
        lock = ROOT / f"scripts/locks/{group}.txt"
        wheels = installer.NO_COMPILER if group == "play" else ()
        _pip(_stamp(group, lock), *wheels, "--require-hashes", "-r", lock)
    _pip(_stamp("project", ROOT / "pyproject.toml"), "--quiet", "-e", ROOT)


def _prepare_sound() -> None:
    if not shutil.which("espeak-ng"):
        install_system(dict.fromkeys(_INSTALLERS, "espeak-ng"))
    if not ctypes.util.find_library("portaudio") and not install_system(_PORTAUDIO):
        aloud.tell("PortAudio could not be installed. Install it by hand to play with sound.")


def prepare_system() -> None:
    """The system's packages for the long tests: the virtual room, its voice, and browsers."""
    _prepare_sound()
    plugins = Path("/usr/lib").glob("*/alsa-lib/libasound_module_pcm_pulse.so")
    if not (all(map(shutil.which, ("pulseaudio", "pacat"))) and any(plugins)):
        install_system({"apt-get": "pulseaudio pulseaudio-utils libasound2-plugins"})
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        install_system({"apt-get": "chromium"})
    if not any(map(shutil.which, ("firefox-esr", "firefox"))):
        install_system({"apt-get": "firefox-esr"})
    if not shutil.which("npm"):
        install_system({"apt-get": "npm"})


def prepare_satellite() -> None:
    """The real wyoming-satellite, in an environment of its own."""
    lock, folder = ROOT / "scripts/locks/satellite.txt", VENV / "satellite"
    if not (stamp := _stamp("satellite", lock)).exists():
        try:
            installer.make_venv(folder)
            installer.install(folder / "bin/python", "--quiet", "--require-hashes", "-r", lock)
        except Trouble as trouble:
            _fail(render_or_fallback(trouble))
        stamp.touch()


def prepare_browser() -> None:
    """axe-core, to check the pages."""
    if not (stamp := _stamp(f"axe-{_AXE_VERSION}")).exists():
        options = ("--quiet", "--no-save", "--ignore-scripts", "--no-audit", "--prefix", VENV)
        if not _succeeds("npm", "install", *options, f"axe-core@{_AXE_VERSION}"):
            _fail("Cannot install axe-core: npm is missing, or failed as it says above.")
        stamp.touch()


def become(*arguments: str) -> None:
    """Hand over to the environment's Python."""
    aloud.finish()
    command = [str(PYTHON), "-P", *arguments]
    if sys.platform == "win32":
        # The console sends Ctrl-C to the child too, which stops in its own time. A
        # KeyboardInterrupt here would have `call` kill it after a quarter of a second.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    prepare_system()
