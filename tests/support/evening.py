"""A table screen and pads in a real browser, on a real game. Only the pads ever answer."""

import json
import time

from host.games.four_pictures import deck
from tests.support.inspection import misfits, violations

PHONES = ((320, 568), (568, 320), (375, 740))
PATIENCE = 60  # Seconds.
KINDS = ("one", "two", "three", "solo")


def card_of(shared):
    names = [choice["name"] for choice in (shared["card"] or {}).get("choices", ())]
    return next((card for card in deck.bundled().cards if list(card.pictures) == names), None)


def right_answer(shared):
    facts = map(card.fact, KINDS) if (card := card_of(shared)) else ()
    return next((fact.answer for fact in facts if fact.ask == shared["task"]), None)


class Evening:
    def __init__(self, bench, browser, game, *, inspects=False):
        self._bench, self._browser, self.game = bench, browser, game
        self._inspects, self.inspected = inspects, set()
        self.pads, self.errors = {}, []
        self.tv = self._open("/", bench.TV)

    def _open(self, path, size):
        page = self.game.page(self._browser, path, size, reduced_motion="reduce")
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda r: self.game.url in r.url or self.errors.append(r.url))
        return page

    def new_phone(self):
        pad = self._open(f"/pad#{self.game.code}", PHONES[len(self.pads) % len(PHONES)])
        pad.locator("#seats").wait_for()
        return pad

    def sit(self, *names):
        for name in names:
            pad = self.pads[name] = self.new_phone()
            pad.fill("#name", name)
            pad.press("#name", "Enter")
            pad.locator("#game").wait_for()
        return self

    def view(self, page):
        """A page that has just loaded may have none yet."""
        return self.until(lambda: self._bench.view(page))

    def shared(self):
        return self.view(self.tv)["shared"]

    def own(self, name):
        return self.view(self.pads[name])["own"]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, self._report()
            self.tv.wait_for_timeout(20)
        return found

    def _report(self):
        self.game.catch_up()
        views = {name: self._bench.view(pad) or {} for name, pad in self.pads.items()}
        prompts = {name: (view.get("own") or {}).get("prompt") for name, view in views.items()}
        return f"{self.game.transcript()[-2000:]}\n{prompts}\n{self.errors}"

    def button(self, name, label):
        shown = label[0].upper() + label[1:]
        return self.pads[name].locator("#options").get_by_role("button", name=shown, exact=True)

    def tap(self, name, label):
        """As soon as it is offered. It returns once the host has taken it."""
        before = self.until(lambda: self._offering(name, label))
        self.button(name, label).click()
        self.until(lambda: self.own(name)["prompt"] != before)

    def _offering(self, name, label):
        prompt = self.own(name)["prompt"]
        return prompt and label in [each["label"] for each in prompt["buttons"]] and prompt

    def choose(self, name, item, text=""):
        pad = self.pads[name]
        pad.click("#menu-button")
        section = pad.locator("details", has=pad.locator(f"[data-item={item}]"))
        if section.get_attribute("open") is None:
            section.locator("summary").click()
        pad.click(f"[data-item={item}]")
        if text:
            pad.fill("#menu-text", text)
            pad.click("#menu-confirm")

    def together(self, *buttons):
        """Press them all in the same millisecond, as nearly as timers allow."""
        for each in buttons:
            each.click(trial=True)
        at = 1000 * time.time() + 300 * len(buttons)
        for each in buttons:
            each.evaluate("(it, at) => void setTimeout(() => it.click(), at - Date.now())", at)

    def told(self, words):
        self.until(lambda: any(words in each["text"] for each in self.shared()["captions"]))

    def inspect(self, phase):
        if self._inspects and phase not in self.inspected:
            self.inspected.add(phase)
            for page in (self.tv, *self.pads.values()):
                assert (phase, misfits(page, phase) + violations(page)) == (phase, [])

    def play(self, until):
        """Play well, until the table screen's view meets that condition."""

        def step():
            for name in self.pads:
                shown = self.view(self.pads[name])
                if until(shown["shared"]):
                    return True
                self._answer(name, shown["shared"], shown["own"])
            return False

        def progress():
            before = self.shared()["captions"]
            return self.until(lambda: step() or (self.shared()["captions"] != before and 1))

        while progress() is not True:
            pass

    def _answer(self, name, shared, own):
        prompt, question = own["prompt"], shared["question"]
        if not prompt or own["seat"]["colour"] not in question["awaited"]:
            return
        labels = [each["label"] for each in prompt["buttons"] if each["is_enabled"]]
        choices = [each["label"] for each in prompt["buttons"] if each["kind"] == "choice"]
        if prompt["text_label"]:
            if shared["sand"]:
                self._attempt(name, prompt)
        elif prompt["style"] == "coins":
            self.inspect("wager")
            self.tap(name, labels[-1])
        elif choices:
            for label in right_answer(shared) or choices[:1]:
                self.inspect(shared["card"]["heading"])
                self.tap(name, label)
            if len(prompt["buttons"]) > len(choices):
                self.inspect("leaning")
                self.tap(name, "Lock it in")
        else:
            self.inspect("partner" if prompt["buttons"][0]["colour"] else labels[0])
            self.tap(name, labels[0])

    def _attempt(self, name, prompt):
        self.inspect("attempt")
        self.game.catch_up()
        self.pads[name].fill("#term", self.game.solution().rstrip(". ") or "done")
        self.pads[name].press("#term", "Enter")
        self.until(lambda: self.own(name)["prompt"] != prompt)

    def leaks(self):
        """Messages with a fact from before its reveal, or with a secret outside its own seat."""
        found = []
        for name, page in {"": self.tv, **self.pads}.items():
            for message in self._bench.frames(page):
                shared = (sent := json.loads(message)).get("shared")
                if shared is None:
                    continue
                if "Your wager:" in json.dumps(shared) or (sent.get("own") and not name):
                    found.append(message)
                if (card := card_of(shared)) and not (shared["reveal"] or {}).get("answer"):
                    whys = (json.dumps(card.fact(kind).why)[1:-1] for kind in KINDS)
                    found += [message for why in whys if why in message]
        return found
