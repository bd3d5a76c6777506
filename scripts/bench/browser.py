"""A typed game with its table screen and pads, in headless Chromium."""

import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from scripts.bench.players import Sitting
from scripts.bench.speed import spread

TV, PHONE = (1280, 720), (375, 740)
_WATCH = """() => {
  window.moved = [];
  new MutationObserver(() => requestAnimationFrame(() => moved.push(Date.now())))
    .observe(document.getElementById("board"), { subtree: true, attributeFilter: ["style"] });
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


class Screened(Sitting):
    def __init__(self, process: subprocess.Popen[str]) -> None:
        super().__init__(process)
        threading.Thread(target=self.read, daemon=True).start()
        told = next(e["text"] for e in self if e["type"] == "say" and "The code is" in e["text"])
        self.url = "http://" + re.findall(r"open (\S+)/pad", told)[0]
        self.code = "".join(re.findall(r"\d", told.partition("The code is")[2]))

    def type(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def page(self, browser: Browser, path: str, size: tuple[int, int], **more: Any) -> Page:
        page = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **more
        ).new_page()
        page.set_default_timeout(15_000)
        page.goto(self.url + path)
        return page


@contextmanager
def screened(*arguments: str) -> Iterator[Screened]:
    command = [sys.executable, "-m", "host", "play", *arguments]
    command += ["--text", "--screen", "0", "--events", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        try:
            yield Screened(run)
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
