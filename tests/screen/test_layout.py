"""The pages in Chromium, driven by events alone."""

import queue
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

import host
from host.dialogue import events, scene
from host.dialogue.inputs import PadCommand, PadText, SitDown, Tap
from host.dialogue.scene import Button, PadPrompt
from host.screen.server import Screen
from tests.support import scenes
from tests.support.inspection import misfits, nameless_buttons, violations

pytestmark = pytest.mark.long

STYLESHEETS = sorted(Path(host.__file__).parent.glob("games/*/page.css"))
TVS = ((1920, 1080), (3840, 2160), (1280, 720))
PHONES = ((568, 320), (320, 568))
LAST_MARK = "JSON.parse(receivedFrames.at(-1) ?? '{}').shared?.statuses['']?.role"


class Room:
    def __init__(self, bench, browser, stack):
        self.view = bench.view
        self.screen = Screen(0, lan=False, stylesheets=STYLESHEETS)
        self.server = stack.enter_context(ExitStack())
        # Playwright has an event loop running on this thread.
        with ThreadPoolExecutor() as thread:
            thread.submit(self.server.enter_context, self.screen.running()).result()
        self._context = stack.enter_context(browser.new_context(reduced_motion="reduce"))
        self._context.add_init_script(bench.RECORD_FRAMES)
        self._context.set_default_timeout(15_000)
        self._inputs, self._marks = queue.SimpleQueue(), count()
        self.screen.send_inputs_to(self._inputs.put)
        self._status = scene.StatusShown({})
        self.errors, self.faults = [], {}

    def open(self, path, size):
        page = self._context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(f"http://{self.screen.address}{path}")
        return page

    def show(self, page, *shown):
        """A status for an empty seat, which no page draws, tells when the rest has been drawn."""
        for event in shown:
            self.screen.watch(event)
            if isinstance(event, scene.StatusShown):
                self._status = event
        mark, status = f"{next(self._marks)}", self._status
        self.screen.watch(replace(status, statuses={**status.statuses, "": scene.Status(mark)}))
        deadline = time.monotonic() + 15
        while page.evaluate(LAST_MARK) != mark:
            assert self.errors == []
            assert time.monotonic() < deadline

    def sit(self, pad):
        pad.locator("#names button").first.click()
        pad.locator("#game").wait_for()
        assert isinstance(self.next_input(), SitDown)

    def next_input(self):
        return self._inputs.get(timeout=10)

    def inspect(self, page, name, sizes, *, may_scroll=False):
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            self.faults[name, width] = misfits(page, name, may_scroll=may_scroll)

    def audit(self, page, name, sizes):
        self.inspect(page, name, sizes)
        self.faults[name, "axe"] = violations(page) + nameless_buttons(page)


@pytest.fixture
def room(bench, chromium):
    with ExitStack() as stack:
        yield (room := Room(bench, chromium, stack))
        assert room.errors == []


def assert_no_faults(room):
    found = [f"{where}: {faults}" for where, faults in room.faults.items() if faults]
    assert not found, "\n".join(found)


def test_every_phase_fits_a_tv_and_passes_axe(room):
    table = room.open("/", TVS[-1])
    room.show(table)
    room.audit(table, "empty", TVS)
    room.show(table, scenes.seating(scenes.LONG_NAMES))
    for name, shown in scenes.scenes(scenes.LONG_NAMES).items():
        room.show(table, *shown)
        room.inspect(table, name, [(320, 256)], may_scroll=True)
        room.audit(table, name, TVS)
    room.server.close()
    table.get_by_text("The host has stopped").wait_for()
    room.audit(table, "stopped", TVS)
    assert_no_faults(room)


def test_a_waiting_room_fits_and_a_tap_begins_a_game(room):
    table, pad = room.open("/", TVS[-1]), room.open(f"/pad#{room.screen.code}", PHONES[-1])
    names = list(scenes.LONG_NAMES)
    starts = (
        scene.Start("saved-game", "Continue our game", f"A game: {', '.join(names)}"),
        scene.Start("new-game", "New game"),
        scene.Start("same-again", "Same as last time", "A game: Ana, Ben and Cleo"),
    )
    room.screen.watch(scene.StandbyShown("hey quizmaster", starts))
    for page in (table, pad):
        page.get_by_text("hey quizmaster, let's play").wait_for()
    room.audit(pad, "standby", PHONES)
    pad.fill("#arrival-name", names[0])
    pad.press("#arrival-name", "Enter")
    table.get_by_text(names[0]).wait_for()
    room.inspect(pad, "arrived", PHONES)
    pad.click("#invite")
    pad.get_by_text(f"Code {room.screen.code}").wait_for()
    room.inspect(pad, "invite", PHONES)
    room.audit(table, "standby", TVS[-1:])

    room.screen.watch(events.SoundChanged(working=False))
    for page, sizes in ((table, TVS[-1:]), (pad, PHONES)):
        page.get_by_text("The host has no sound").wait_for()
        room.inspect(page, "no-sound", sizes)
    room.screen.watch(events.SoundChanged(working=True))
    pad.locator("#starts:not(.guarded)").get_by_role("button", name="New game").click()
    assert room.next_input().item == "new-game"
    assert_no_faults(room)


def test_every_phase_fits_a_phone_and_passes_axe(room):
    pad = room.open("/pad", PHONES[-1])
    pad.locator("#code").wait_for()
    room.audit(pad, "code", PHONES)
    pad.keyboard.type(f"{room.screen.code}\n")
    room.show(pad, scenes.seating(scenes.LONG_NAMES))
    room.audit(pad, "seats", PHONES)
    room.sit(pad)
    for name, shown in scenes.scenes(scenes.LONG_NAMES).items():
        room.show(pad, *shown)
        room.inspect(pad, name, [(200, 380)], may_scroll=True)
        room.audit(pad, name, PHONES)
    for name, selectors in {
        "menu": ["#menu-button", "details:nth-child(2) summary"],
        "warning": ["[data-item=stop]"],
        "rename": ["#menu-cancel", "[data-item=rename]"],
        "transcript": ["#menu-cancel", "#transcript-button"],
    }.items():
        for selector in selectors:
            pad.click(selector)
        room.audit(pad, name, PHONES)
    room.server.close()
    pad.get_by_text("The host has stopped").wait_for()
    room.audit(pad, "stopped", PHONES)
    assert_no_faults(room)


@pytest.fixture
def pad(room):
    """Seated, with a clock that only the test moves."""
    page = room.open(f"/pad#{room.screen.code}", PHONES[-1])
    names = scenes.ORDINARY_NAMES
    room.show(page, scenes.seating(names), scene.MenusShown({"red": scenes.menu(names)}))
    room.sit(page)
    room.show(page, scene.TurnBegan(names[0]))
    # The new clock could not cancel the timer that sitting down has started.
    page.locator("#options:not(.guarded)").wait_for(state="attached")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


def asked(question_id, buttons=scenes.YES_NO, heading="Did they?", **more):
    return scene.Prompted({"red": PadPrompt(question_id, heading, buttons, **more)})


def point_at(pad, label):
    box = pad.locator("#options").get_by_role("button", name=label, exact=True).bounding_box()
    pad.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return box


def tap(pad, label):
    box = point_at(pad, label)
    pad.mouse.down()
    pad.mouse.up()
    return box


def test_a_press_meant_for_one_question_never_answers_the_next(room, pad):
    room.show(pad, asked(1))
    tap(pad, "Yes")
    assert pad.locator("#options [aria-disabled=true]").count() == 2
    pad.clock.run_for(450)
    pad.mouse.down()
    room.show(pad, asked(2))
    pad.clock.run_for(450)
    pad.mouse.up()
    pad.locator("#options button").first.focus()
    room.show(pad, asked(3))
    pad.keyboard.down("Enter")
    pad.clock.run_for(450)
    pad.locator("#options button").first.focus()
    pad.keyboard.down("Enter")
    pad.keyboard.up("Enter")
    tap(pad, "No")
    assert room.next_input() == Tap("red", 3, 1)


def test_after_counting_no_answer_is_taken_until_the_finger_rests(room, pad):
    room.show(pad, asked(1, scenes.COUNTING, stays_open=True))
    pad.clock.run_for(450)
    counter = tap(pad, "Count one")
    assert room.next_input() == Tap("red", 1, 0)
    room.show(pad, scene.Prompted())
    room.show(pad, asked(2))
    for _ in range(4):
        pad.clock.run_for(900)
        yes = tap(pad, "Yes")
    pad.clock.run_for(1250)
    tap(pad, "No")
    assert room.next_input() == Tap("red", 2, 1)
    assert counter["y"] + counter["height"] <= yes["y"]


def test_an_open_prompt_keeps_its_focus_and_its_half_typed_text(room, pad):
    def prompt(question_id, is_chosen):
        buttons = (Button("owl", "choice", is_chosen=is_chosen),)
        return asked(question_id, buttons, text_label="Type one", stays_open=True)

    room.show(pad, prompt(1, False))
    pad.keyboard.type("fig,da")
    assert room.next_input() == PadText("red", 1, "fig,")
    pad.locator("#options button").focus()
    room.show(pad, prompt(1, True))
    assert pad.locator(":focus").get_attribute("aria-pressed") == "true"
    assert pad.input_value("#term") == "da"
    room.show(pad, events.SandStarted("Ana", 10, None))
    pad.clock.run_for(9900)
    assert room.next_input() == PadText("red", 1, "da")
    pad.fill("#term", "ki")
    room.show(pad, prompt(2, False))
    assert pad.input_value("#term") == ""


def test_a_command_names_the_menu_as_it_was_when_pressed(room, pad):
    def revised(revision):
        return scene.MenusShown({"red": scenes.menu(scenes.ORDINARY_NAMES, revision)})

    pad.locator("#quick button").last.hover()
    pad.mouse.down()
    room.show(pad, revised(2))
    pad.mouse.up()
    assert room.next_input() == PadCommand("red", "undo", 1, "")
    pad.click("#menu-button")
    pad.press("[data-item=quiet]", "Enter")
    assert room.next_input() == PadCommand("red", "quiet", 2, "")
    pad.click("[data-item=rename]")
    room.show(pad, revised(3), asked(1))
    pad.keyboard.type("Anna\n")
    assert room.next_input() == PadCommand("red", "rename", 3, "Anna")
    assert pad.locator(":focus").get_attribute("id") == "question"


def test_a_prompt_that_the_host_also_says_is_read_out_once(room, pad):
    def live_text():
        regions = pad.locator("#captions, #prompt[aria-live=polite]").all()
        return " ".join(region.aria_snapshot() for region in regions)

    room.show(pad, events.Said("Ana, accept or pass?"))
    room.show(pad, asked(1, heading="Accept or pass?"))
    assert live_text().lower().count("accept or pass") == 1
    room.show(pad, asked(2, heading="Are you ready?"))
    room.show(pad, events.Said("Ana, are you ready?"))
    assert live_text().lower().count("are you ready") == 1
    room.show(pad, events.Said("Ana, tap Steady when you are."), asked(3, heading="Steady?"))
    assert live_text().count("Steady") == 1
    room.show(pad, events.Said("Three, two, one, go!"), asked(4, (), "Wait", stays_open=True))
    assert "Wait" not in live_text()


def test_captions_are_not_read_out_again_when_the_menu_closes(room, pad):
    room.show(pad, events.Said("Old."))
    pad.click("#menu-button")
    pad.keyboard.press("Escape")
    room.show(pad, events.Said("New."))
    assert pad.locator("#captions p:not([aria-live=off])").all_text_contents() == ["Host New."]


def test_a_pad_does_not_give_its_player_what_others_are_asked(room, pad):
    question = scene.OpenQuestion("Choose in secret", awaited=("green",))
    room.show(pad, scene.Prompted(question=question))
    assert pad.locator("#question").inner_text().split("\n")[-1] == "Waiting for Ben"
    assert "secret" not in pad.text_content("#question")


def test_a_pad_with_no_storage_keeps_its_seat_after_a_sleep(room):
    pad = room.open("/", PHONES[-1])
    pad.add_init_script("""for (const store of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, store, { get() { throw new Error(); } });""")
    pad.goto(f"http://{room.screen.address}/pad#{room.screen.code}")
    room.show(pad, scenes.seating(scenes.ORDINARY_NAMES))
    room.sit(pad)
    pad.evaluate("() => { receivedFrames.length = 0; dispatchEvent(new Event('online')); }")
    room.show(pad)
    assert room.view(pad)["own"]["seat"]["name"] == "Ana"
