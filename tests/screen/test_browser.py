"""Whole games in headless Chromium, with the table screen and two pads."""

import json
import os
import sys
from pathlib import Path

import pytest

from host.games.four_pictures import deck

pytestmark = pytest.mark.long

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
BOLD = "<b>Red</b>"


@pytest.fixture(scope="module")
def bench():
    from scripts.bench import browser

    return browser


@pytest.fixture(scope="module")
def chromium(bench):
    with bench.chromium() as launched:
        yield launched


class Evening:
    """The screen, and a pad for each of the first two players. The third types."""

    def __init__(self, bench, chromium, game):
        self.game, self.checked, self.sent, self.faults = game, set(), {}, []
        self.pages = {"screen": game.page(chromium, "/", bench.TV, reduced_motion="reduce")}
        # As narrow as a phone at 200% zoom, nearly.
        for name, size in ((BOLD, bench.PHONE), ("Ben", (240, 480))):
            pad = self.pages[name] = game.page(chromium, "/pad", size)
            pad.get_by_label("Type the code").wait_for()
            self.check("code")
            pad.keyboard.type(f"{game.code}\n")
            pad.get_by_text("Who are you?").wait_for()
            self.check("seats")
            pad.get_by_label("join as a new player").fill(name)
            pad.keyboard.press("Enter")
            pad.locator("#prompt").wait_for()
        for name, page in self.pages.items():
            heard = self.sent[name] = []
            page.on("websocket", lambda ws, heard=heard: ws.on("framereceived", heard.append))
            page.on("pageerror", self.faults.append)
            page.on("request", lambda r: r.url.startswith(game.url) or self.faults.append(r.url))
            page.reload()
            page.locator("#game").wait_for()
        game.type("add Cleo")
        while "Cleo" not in game.until("say")["text"]:
            pass

    def check(self, phase):
        if phase in self.checked:
            return
        self.checked.add(phase)
        for at, (name, page) in enumerate(self.pages.items()):
            page.wait_for_timeout(30)
            if not page.evaluate("() => !!window.axe"):
                page.evaluate(AXE.read_text("utf-8"))
            found = page.evaluate("tags => axe.run({ runOnly: tags })", WCAG)
            assert found["passes"]
            assert [(v["id"], v["nodes"][0]["html"]) for v in found["violations"]] == [], (
                phase,
                name,
            )
            assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), phase
            assert not page.get_by_text("Red", exact=True).count()
            if folder := os.environ.get("TABLEHOST_SHOTS"):
                page.screenshot(path=f"{folder}/{phase}-{at}.png")

    def answer(self, ask, text):
        """By keyboard alone, on the pad of whoever is asked."""
        pad = self.pages.get(ask["player"] or "Ben")
        if pad is None or not text:
            self.check(ask["question"] + "-typed")
            self.game.type(text)
            return
        control = pad.locator("#options").get_by_role("button", name=text, exact=True)
        control = control if ask["options"] else pad.get_by_label("Type one")
        control.wait_for()
        self.check(ask["question"])
        if not ask["options"]:
            control.fill(text)
        control.press("Enter")

    def play(self, choose):
        for event in self.game:
            if event["type"] == "end":
                self.pages["screen"].get_by_text("Game over").wait_for()
                self.check("won")
                assert self.faults == []
                return event["winners"]
            if event["type"] == "ask":
                self.answer(event, choose(event))
        raise AssertionError(self.game.transcript())


def test_ten_seconds_from_an_empty_table_to_a_winner(bench, chromium):
    def choose(ask):
        return game.solution() if ask["question"] == "attempt" else ask["options"][0]

    with bench.screened("ten-seconds", "--seed", "119", "--track", "14") as game:
        evening = Evening(bench, chromium, game)
        (winner,) = evening.play(choose)
        assert evening.pages["screen"].locator("#text").inner_text() == f"{winner} wins!"
    assert {"youngest", "offer", "attempt", "won"} <= evening.checked
    assert game.of("verdict")[0] | {"t": 0, "at": 0} == {
        "type": "verdict", "player": BOLD, "success": True, "t": 0, "at": 0
    }  # fmt: skip
    assert any('"terms": ["' in message for message in evening.sent["screen"])


def test_four_pictures_to_a_winner_and_no_answer_is_sent_before_its_reveal(bench, chromium):
    def card():
        shown = game.of("pictures")[-1]["pictures"]
        return next(each for each in deck.bundled().cards if each.pictures == shown)

    def choose(ask):
        if ask["question"] in ("wager", "group", "solo", "final"):
            whys = [card().fact(kind).why for kind in ("one", "two", "three", "solo")]
            evening.pages["screen"].get_by_text(list(card().pictures)[3]).first.wait_for()
            for messages in evening.sent.values():
                for view in (json.loads(message)["shared"] for message in messages):
                    shown = dict(view["card"]["pictures"]) if view["card"] else {}
                    assert shown != card().pictures or not view["answer"]
                assert not [why for why in whys if json.dumps(why)[1:-1] in "".join(messages)]
        return card().solo.answer[0] if ask["question"] == "final" else ask["options"][0]

    with bench.screened("four-pictures", "--seed", "1", "--track", "16") as game:
        evening = Evening(bench, chromium, game)
        assert evening.play(choose)
    assert {"wager", "group", "solo", "spotlight", "won"} <= evening.checked
    assert {"final", "final-typed"} & evening.checked
