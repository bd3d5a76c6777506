"""Chromium under Orca on a virtual screen, to read what a blind player would hear.

For use by hand. `python -m scripts.bench.screen_reader` joins a game and prints what is said.
"""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from playwright.sync_api import Page

from scripts.bench.browser import chromium, chromium_path, screened

_PACKAGES = {
    "orca": "orca",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "dbus-daemon": "dbus-x11",
    "/usr/libexec/at-spi-bus-launcher": "at-spi2-core",
    "openbox": "openbox",
}
_START_SECONDS = 30  # For Orca's greeting, and for the window to take the focus.
_QUIET_SECONDS = 1.5  # Of silence, after which Orca is taken to have finished.
_KEY_MILLISECONDS = 150  # Between keys, so that Orca follows each change of focus.
_UTTERANCE_PREFIX = "SPEECH OUTPUT: '"

# Orca runs this from its settings folder. With no speech server it still logs every utterance.
_CUSTOMIZATIONS = """
import json, logging, os
from orca import settings

settings.speechServerFactory = ""
settings.speechFactoryModules = []
settings.enableBraille = settings.enableSound = settings.enableKeyEcho = False

class JsonLines(logging.Formatter):
    def format(self, record):
        return json.dumps(record.getMessage())

log = logging.getLogger("speech")
if not any(isinstance(each, logging.FileHandler) for each in log.handlers):
    handler = logging.FileHandler(os.environ["SPEECH_LOG"])
    handler.setFormatter(JsonLines())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
"""


class ScreenReader:
    def __init__(self, page: Page, env: dict[str, str], log: IO[str]) -> None:
        self.page = page
        self._env, self._log, self._unfinished = env, log, ""

    def press(self, *keys: str) -> None:
        """By X's names: `Tab`, `shift+Tab`, `Return`, `space`. Orca misses Playwright's keys."""
        self._xdotool("key", *keys)

    def type(self, text: str) -> None:
        self._xdotool("type", "--", text)

    def spoken(self, quiet: float = _QUIET_SECONDS, limit: float = 15) -> list[str]:
        """What was said since the last call. Waits for `quiet` seconds of silence, or `limit`.

        Speech takes no time here, so this includes what a later utterance would have cut short.
        """
        said: list[str] = []
        started = last = time.monotonic()
        while True:
            if more := self._read():
                said += more
                last = time.monotonic()
            if time.monotonic() >= min(last + quiet, started + limit):
                return said
            self.page.wait_for_timeout(50)

    def _read(self) -> list[str]:
        *lines, self._unfinished = (self._unfinished + self._log.read()).split("\n")
        texts = (
            message.removeprefix(_UTTERANCE_PREFIX).rpartition("'")[0].strip()
            for message in map(json.loads, lines)
            if message.startswith(_UTTERANCE_PREFIX)
        )
        return list(filter(None, texts))

    def _xdotool(self, action: str, *arguments: str) -> None:
        command = ["xdotool", action, "--delay", str(_KEY_MILLISECONDS), *arguments]
        subprocess.run(command, env=self._env, check=True)


def _require_packages() -> None:
    missing = [package for program, package in _PACKAGES.items() if not shutil.which(program)]
    if missing := missing + ([] if chromium_path() else ["chromium"]):
        raise FileNotFoundError(f"The screen reader needs: apt-get install {' '.join(missing)}")


def _private_environment(folder: Path) -> dict[str, str]:
    """With no way to the user's own desktop, buses or settings."""
    return {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "HOME": str(folder),
        "XDG_RUNTIME_DIR": str(folder),
        "GSETTINGS_BACKEND": "memory",
        "ACCESSIBILITY_ENABLED": "1",
        "SPEECH_LOG": str(folder / "speech.jsonl"),
    }


@contextmanager
def _process(*command: str, env: dict[str, str]) -> Iterator[subprocess.Popen[str]]:
    """In a process group of its own, so that the services that it starts end with it."""
    with subprocess.Popen(
        command,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            # Xvfb removes its socket only when it is asked to stop.
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(2)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _first_line(process: subprocess.Popen[str]) -> str:
    if not (process.stdout and (line := process.stdout.readline().strip())):
        raise RuntimeError(f"This did not start: {process.args!r}")
    return line


def _wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {_START_SECONDS} s for {what}")
        time.sleep(0.05)


@contextmanager
def screen_reader(size: tuple[int, int] = (500, 900)) -> Iterator[ScreenReader]:
    """A blank page in a window of that size. Orca allows each user one at a time."""
    _require_packages()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        env = _private_environment(folder)

        def start(*command: str) -> subprocess.Popen[str]:
            return stack.enter_context(_process(*command, env=env))

        screen = ("-screen", "0", f"{size[0]}x{size[1]}x24")
        xvfb = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen)
        env["DISPLAY"] = f":{_first_line(xvfb)}"
        bus = start("dbus-daemon", "--session", f"--address=unix:dir={folder}", "--print-address")
        env["DBUS_SESSION_BUS_ADDRESS"] = _first_line(bus)
        start("openbox")

        log, settings = Path(env["SPEECH_LOG"]), folder / "orca"
        log.touch()
        settings.mkdir()
        (settings / "orca-customizations.py").write_text(_CUSTOMIZATIONS, "utf-8")
        orca = start("orca", "--user-prefs", str(settings))
        _wait_for(lambda: log.stat().st_size or orca.poll() is not None, "Orca to speak")
        if orca.poll() is not None:
            raise RuntimeError(f"Orca did not start: {_first_line(orca)}")

        flags = ("--force-renderer-accessibility", "--start-maximized")
        browser = stack.enter_context(chromium(*flags, headless=False, env=env))
        page = browser.new_context(no_viewport=True).new_page()
        page.set_default_timeout(15_000)
        reader = ScreenReader(page, env, stack.enter_context(log.open(encoding="utf-8")))
        _wait_for(lambda: reader.spoken(), "Orca to find Chromium's window")
        # The address bar has the keyboard until then.
        page.bring_to_front()
        reader.spoken()
        yield reader


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEHOST_HOME"] = home
        with (
            screen_reader() as orca,
            screened("ten-seconds", "--players", "Ana,Ben", "--seed", "1") as game,
        ):
            orca.page.goto(f"{game.url}/pad#{game.code}")
            print("on loading:", orca.spoken())
            for key in ("Tab", "Return", "Tab", "Return"):
                orca.press(key)
                print(f"{key}:", orca.spoken())


if __name__ == "__main__":
    main()
