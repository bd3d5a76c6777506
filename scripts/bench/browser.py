"""A game with its table screen and pads, in headless Chromium or Firefox."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import IO, Any, Literal

from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

from scripts.bench.players import Sitting
from scripts.bench.room import Room
from scripts.bench.speed import spread

TV, PHONE = (1280, 720), (375, 740)
_WATCH = """() => {
  window.moved = [];
  new MutationObserver(() => requestAnimationFrame(() => moved.push(Date.now())))
    .observe(document.getElementById("board"), { subtree: true, attributeFilter: ["style"] });
}"""
RECORD_FRAMES = """
  window.receivedFrames = [];
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", (message) => receivedFrames.push(message.data));
    }
  };
"""
_INVITATION = re.compile(r"(?P<host>[\d.]+):(?P<port>\d+)/pad\b.*?\bcode\D*(?P<code>\d[\d, ]*)")
_FIREFOX_OFFLINE: dict[str, str | float | bool] = {
    "network.proxy.type": 1,  # Manual.
    "network.proxy.socks_remote_dns": True,
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,  # No DNS over HTTPS.
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.peerconnection.enabled": False,
}
_FIREFOX_MISMATCH = (
    "This Playwright cannot drive this Firefox. Firefox ESR 153 needs Playwright 1.64: "
    "later ones send emulation.setMediaFeaturesOverride, which it lacks."
)

_driver: Playwright | None = None
_users = 0


def chromium_path() -> str | None:
    return _first_installed("chromium", "chromium-browser", "google-chrome")


def firefox_path() -> str | None:
    return _first_installed("firefox-esr", "firefox")


def _first_installed(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def _playwright() -> Iterator[Playwright]:
    """A thread can run only one, so browsers that are open together share it."""
    global _driver, _users
    driver = _driver = _driver or sync_playwright().start()
    _users += 1
    try:
        yield driver
    finally:
        _users -= 1
        if not _users:
            _driver = None
            driver.stop()


@contextmanager
def chromium(*flags: str, **options: Any) -> Iterator[Browser]:
    """The options are those of Playwright's `launch`."""
    if not (path := chromium_path()):
        raise FileNotFoundError("Chromium is not installed. Debian's package is chromium.")
    args = ["--disable-gpu", "--disable-quic", *flags]
    with (
        _playwright() as driver,
        closing(driver.chromium.launch(executable_path=path, args=args, **options)) as browser,
    ):
        yield browser


@contextmanager
def firefox(*, reduced_motion: bool = False) -> Iterator[Browser]:
    """The system's own, over WebDriver BiDi.

    A page's `reduced_motion`, `color_scheme` and `forced_colors` are ignored. Each screenshot
    injects a style that the page's security policy blocks, which comes as a `pageerror`.
    """
    if not (path := firefox_path()):
        raise FileNotFoundError("Firefox is not installed. Debian's package is firefox-esr.")
    with _playwright() as driver, socket.socket() as refuser:
        # All but loopback goes to this proxy, which is bound and never listens.
        refuser.bind(("127.0.0.1", 0))
        prefs = _FIREFOX_OFFLINE | {"ui.prefersReducedMotion": int(reduced_motion)}
        host, port = refuser.getsockname()
        for scheme in ("http", "ssl", "socks"):
            prefs |= {f"network.proxy.{scheme}": host, f"network.proxy.{scheme}_port": port}
        browser = driver.firefox.launch(
            channel="moz-firefox", executable_path=path, firefox_user_prefs=prefs
        )
        with closing(browser):
            try:
                browser.new_context().close()
            except Error as error:
                raise RuntimeError(_FIREFOX_MISMATCH) from error
            yield browser


def frames(page: Page) -> list[str]:
    """The socket's messages since the page last loaded. Firefox has no event for them."""
    return list(page.evaluate("receivedFrames"))


def view(page: Page) -> Any:
    """The latest."""
    return page.evaluate("JSON.parse(receivedFrames[receivedFrames.length - 1] ?? 'null')")


class Screened(Sitting):
    """A game with a screen, whose events have been read as far as its invitation."""

    def __init__(self, process: subprocess.Popen[str], keyboard: IO[str] | None = None) -> None:
        super().__init__(process)
        self._keyboard = keyboard or process.stdin
        threading.Thread(target=self.read, daemon=True).start()
        lines = (event["text"] for event in self if event["type"] == "say")
        if not (told := next(filter(None, map(_INVITATION.search, lines)), None)):
            raise RuntimeError(f"The game ended with no invitation:\n{self.transcript()}")
        self.url = f"http://{told['host']}:{told['port']}"
        self.port = int(told["port"])
        self.code = "".join(re.findall(r"\d", told["code"]))

    def type(self, line: str) -> None:
        print(line, file=self._keyboard, flush=True)

    def page(self, browser: Browser, path: str, size: tuple[int, int], **more: Any) -> Page:
        page = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **more
        ).new_page()
        page.set_default_timeout(60_000)
        page.add_init_script(RECORD_FRAMES)
        page.goto(self.url + path)
        return page


@contextmanager
def _terminal() -> Iterator[tuple[IO[str], int]]:
    """A pty: the end to type at, and the end for a program to read."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    with os.fdopen(ours, "w", encoding="utf-8") as keyboard, os.fdopen(theirs, "rb"):
        # Nobody reads the echo, which would fill the pty.
        modes = termios.tcgetattr(theirs)
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(theirs, termios.TCSANOW, modes)
        yield keyboard, theirs


@contextmanager
def screened(
    *arguments: str,
    command: Literal["play", "resume"] = "play",
    port: int = 0,
    timed: bool = False,
    room: Room | None = None,
) -> Iterator[Screened]:
    """Run a game with a screen, and kill it afterwards. Port 0 is any that is free.

    A typed game waits for nothing but answers, unless it is `timed`: then the sand runs, and
    lines come at reading speed. In a `room`, it speaks and listens, and so is always timed.
    """
    line = [sys.executable, "-m", "host", command, *arguments, *(() if room else ("--text",))]
    line += ["--screen", str(port), "--events", "-"]
    env = room.env if room else None
    with (
        _terminal() if timed else nullcontext((None, subprocess.PIPE)) as (keyboard, stdin),
        subprocess.Popen(line, env=env, stdin=stdin, stdout=subprocess.PIPE, text=True) as run,
    ):
        try:
            yield Screened(run, keyboard)
        finally:
            run.kill()


def moves() -> dict[str, object]:
    """From typing the answer that moves a pawn, so saving it is timed too."""
    waits: list[float] = []
    with (
        chromium() as browser,
        screened("--players", "Ana,Ben", "--seed", "1", "--track", "200") as game,
    ):
        page = game.page(browser, "/", TV)
        page.wait_for_selector(".pawn")
        page.evaluate(_WATCH)
        ask = game.until("ask")
        while len(waits) < 40:
            time.sleep(0.8)
            typed, before = time.time(), len(game.of("positions"))
            game.type(ask["options"][0] if ask["options"] else "")
            ask = game.until("ask")
            if (
                game.of("positions")[-1]["positions"]
                != game.of("positions")[before - 1]["positions"]
            ):
                drawn = page.wait_for_function(f"() => moved.find(at => at >= {int(typed * 1000)})")
                waits.append(drawn.json_value() / 1000 - typed)
    return {
        "answer to the frame with the move": f"{spread(waits)}; worst {max(waits) * 1000:.0f} ms"
    }
