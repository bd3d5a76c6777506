"""The pages in Chromium, with prompts/pages.toml replaced by a language with no Latin letters.

All that the test sends is in other letters too, so a Latin one can only come from a page's code.
"""

import json
import re
import tomllib
from contextlib import ExitStack
from string import ascii_letters

import pytest

from host.dialogue import events, scene
from host.dialogue.scene import (
    Button,
    CardFace,
    Choice,
    Count,
    Menu,
    MenuItem,
    MenuSection,
    OpenQuestion,
    PadPrompt,
    Place,
    Reveal,
    Status,
    Tile,
)
from host.screen import assets
from host.screen.server import Screen

pytestmark = pytest.mark.long
CYRILLIC = {ord(letter): 0x410 + at for at, letter in enumerate(ascii_letters)}
ANA, BEN = "Аня", "Женя"
SEATS = {"red": ANA, "green": BEN}
TILES = (Tile(label="Пуск"), Tile("red"), Tile("other", "!"), Tile(), Tile(label="Финиш"))
LONG = {"red": ANA, "green": "Ж" * 40, "yellow": "Ш" * 40}
PICTURES = (Choice("филин", "🦉"), Choice("мышь"))
MENU = Menu(1, (MenuSection("Игра", (MenuItem("1", "Стоп", "Почему?", "Точно?"),)),))


def standings(seats, winners):
    places = (Place(1, name, colour, 4, name in winners) for colour, name in seats.items())
    return scene.StandingsShown(tuple(places))


def waiting_for(*awaited):
    return scene.Prompted(question=OpenQuestion("Итак?", ("да",), awaited, answered=("red",)))


STEPS = (
    scene.SeatsShown(SEATS),
    scene.BoardShown(TILES, (Tile("red", label="Цвет"),)),
    events.Positions({ANA: 1, BEN: 0}, {ANA: "red", BEN: "green"}, 4),
    scene.StatusShown({"red": Status("Судья", ("1", "2"))}, {"red": "Тайна"}),
    scene.MenusShown({"red": MENU}),
    scene.TurnBegan(ANA),
    scene.DieRolled(3),
    scene.CardShown(CardFace("Три", "фрукты", items=("юг",))),
    scene.TaskShown("Задание"),
    waiting_for("green"),
    events.SandStarted(ANA, 10, None),
    scene.CountShown(Count(1, 3, ("инжир",))),
    scene.SandStopped(),
    scene.Prompted(),
    events.Verdict(ANA, True),
    events.Verdict(ANA, False),
    scene.CardShown(CardFace("Один", choices=PICTURES)),
    scene.RevealShown(Reveal({"red": "3"}, {"red": (0,), "green": (0,)}, (0,), summary="Итог")),
    standings(SEATS, ()),
    standings(SEATS, (ANA,)),
    standings(SEATS, (ANA, BEN)),
    scene.SeatsShown(LONG),
    standings(LONG, LONG.values()),
    waiting_for("green", "yellow"),
    scene.Prompted(chosen={"red": "да"}),
    scene.PadNotified("red", "Рано"),
    events.Heard("да", typed=True),
)
ALL_TEXT = """() => [
  document.documentElement.textContent,
  ...[...document.querySelectorAll("*")].flatMap((element) => [
    ...["aria-label", "aria-description", "aria-roledescription", "aria-valuetext", "alt", "title",
        "placeholder", "value", "label"].map((name) => element.getAttribute(name) ?? ""),
    ...["::before", "::after"].flatMap(
      (part) => getComputedStyle(element, part).content.match(/"[^"]*"/g) ?? []),
  ]),
].join("\\n")"""
"""Hidden elements, the title and generated content are included."""
NO_SOCKET = "window.WebSocket = class extends WebSocket { constructor(url) { super(`${url}s`); } }"


def translated(wording):
    return re.sub(r"(\{\w+\})|.", lambda found: found[1] or found[0].translate(CYRILLIC), wording)


@pytest.fixture
def words(tmp_path, monkeypatch):
    english = tomllib.loads(assets.WORDING.read_text("utf-8"))
    words = {id_: translated(wording) for id_, wording in english.items()}
    lines = [f"{id_} = {json.dumps(text)}" for id_, text in (words | {"lang": "ru"}).items()]
    (path := tmp_path / "pages.toml").write_text("\n".join(lines))
    monkeypatch.setattr(assets, "WORDING", path)
    monkeypatch.setattr(assets, "colour_name", translated)
    return words


def test_the_pages_hold_no_english_of_their_own(words):
    from scripts.bench.browser import chromium

    screen, seen, faults = Screen(0, lan=False), [], []
    with ExitStack() as server:
        server.enter_context(screen.running())
        with chromium() as browser:
            pages = table, pad, seatless = [browser.new_page() for _ in range(3)]

            def look():
                seen.extend(page.evaluate(ALL_TEXT) for page in pages)

            def show(event):
                """A caption follows it, to tell when the pages have drawn it."""
                screen.watch(event)
                screen.watch(events.Said(caption := f"№{len(seen)}."))
                for page in (table, pad) if pad.locator("#game").is_visible() else (table,):
                    page.locator("#captions").get_by_text(caption).wait_for()
                look()

            paths = ("/", f"/pad#{screen.code}", f"/pad#{screen.code}")
            for page, path in zip(pages, paths, strict=True):
                page.set_default_timeout(15_000)
                page.on("pageerror", lambda error: faults.append(error))
                page.goto(f"http://{screen.address}{path}")
                assert page.locator("html").get_attribute("lang") == "ru"
            show(scene.TableStarting())
            show(scene.StandbyShown("эй", (scene.Start("1", "Пуск", "Игра"),)))
            screen.watch(scene.StandbyShown("эй"))
            for page, name in ((pad, "Ж" * 40), (seatless, "Ш" * 40)):
                page.get_by_text(words["standby-call-or-tap"].format(wake="эй")).wait_for()
                page.fill("#arrival-name", name)
                page.press("#arrival-name", "Enter")
                page.locator("#arrived").wait_for()
                look()
            for page in (pad, seatless):
                page.click("#arrived-leave")
                page.locator("#arrival-form").wait_for()
            show(events.Woken())
            pad.get_by_text(words["standby-woken"]).wait_for()
            look()
            show(scene.StandbyEnded())
            show(STEPS[0])
            pad.get_by_role("button", name=ANA).click()
            pad.locator("#game").wait_for()
            seatless.get_by_text(words["seat-taken"].format(name=ANA)).wait_for()
            for event in STEPS[1:]:
                show(event)
            pad.click("#menu-button")
            pad.get_by_role("button", name="Стоп").click()
            show(scene.Prompted({"red": PadPrompt(1, "Итак?", (Button("да", "yes"),), "Слово")}))
            seatless.add_init_script(NO_SOCKET)
            seatless.reload()
            seatless.get_by_text(words["no-connection"]).wait_for()
            server.close()
            table.get_by_text(words["stopped"]).wait_for()
            look()

    text = "\n".join(seen).replace(f"{screen.address}/pad", "")
    assert (re.findall("[A-Za-z]+", text), faults) == ([], [])
    unseen = {
        id_
        for id_, wording in words.items()
        if not re.search(".+".join(map(re.escape, re.split(r"\{\w+\}", wording))), text)
    }
    # So every state of the pages was looked at, but for the invitation with --lan.
    assert unseen - {"lang"} == {"picture-letters", "invitation"}
    assert f"{words['picture-letters'][1]}{'мышь'[0].upper()}мышь" in text
