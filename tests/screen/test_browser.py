"""Real games in real browsers, with nobody at the computer."""

import pytest

from tests.support.evening import Evening

pytestmark = pytest.mark.long

BOLD = "<b>Red</b>"
SOLO = ("four-pictures", "--players", "Ana,Ben,Cleo", "--seed", "7")
STANDING_UP = ("ten-seconds", "--players", "Ana,Ben", "--seed", "11")
DRUM = """() => {
  window.pressed = { count: 0, uncount: 0, yes: 0 };
  window.drum = setInterval(() => {
    const isCounting = document.querySelector(".counting");
    const kind = isCounting ? (pressed.count > 3 ? "uncount" : "count") : "yes";
    const button = document.querySelector(`#options .${kind}`);
    if (button) pressed[kind] += 1;
    button?.click();
  }, 200);
}"""
"""A finger that drums on through the horn, without ever counting to the target."""


def is_won(shared):
    return shared["standings"]


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_whole_evening_from_an_empty_table(bench, browser):
    with (
        getattr(bench, browser)() as launched,
        bench.screened("--seed", "1", "--track", "12") as game,
    ):
        evening = Evening(bench, launched, game, inspects=True)
        evening.sit(BOLD, "Granpda", "Cleo").inspect("names")
        evening.choose("Granpda", "own-rename", "Grandpa")
        evening.tv.locator("#players").get_by_text("Grandpa").wait_for()
        for label in ("Four Pictures", "Cleo"):
            evening.tap("Cleo", label)
        evening.play(until=is_won)
        evening.inspect("won")
        assert evening.tv.inner_text("#winners").endswith(("wins!", "win!"))
        assert {"wager", "leaning", "Solo"} <= evening.inspected

        for label in ("other settings", "Ten Seconds", "Grandpa", "twenty", "short"):
            evening.tap(BOLD, label)
        evening.play(until=lambda shared: shared["sand"])
        assert (evening.shared()["sand"]["seconds"], evening.shared()["title"]) == (
            20,
            "Ten Seconds",
        )
        evening.play(until=is_won)
        assert {"accept", "attempt"} <= evening.inspected
        assert not evening.tv.get_by_text("Red", exact=True).count()
        assert evening.leaks() == []

        evening.tap("Cleo", "no")
        for page in (evening.tv, *evening.pads.values()):
            page.get_by_text("The host has stopped").wait_for()
        assert (game.process.wait(30), evening.errors) == (0, [])


def test_taps_at_the_same_instant(bench, chromium):
    def secrets():
        return [evening.own(name)["secret"] for name in evening.pads]

    with bench.screened("four-pictures", "--players", "Ana,Ben,Cleo,Dan", "--seed", "7") as game:
        evening = Evening(bench, chromium, game).sit("Ben", "Cleo")
        evening.together(evening.button("Ben", "2"), evening.button("Cleo", "5"))
        evening.until(lambda: all(secrets()))
        assert secrets() == ["Your wager: 2", "Your wager: 5"]

        evening.together(*(pad.locator("#quick button").last for pad in evening.pads.values()))
        evening.until(lambda: any(evening.own(name)["notice"] for name in evening.pads))
        evening.until(lambda: not all(secrets()))
        game.catch_up()
        assert [each["text"] for each in game.of("say")].count("Undone.") == 1
        assert any(secrets())


def test_a_press_that_crosses_a_pause_answers_nothing(bench, chromium):
    with bench.screened(*STANDING_UP) as game:
        evening = Evening(bench, chromium, game).sit("Ana", "Ben")
        ana = evening.pads["Ana"]
        evening.button("Ana", "accept").hover()
        ana.mouse.down()
        evening.pads["Ben"].locator("#quick").get_by_text("Pause").click()
        evening.button("Ana", "go on").hover()
        ana.mouse.up()
        evening.tap("Ben", "go on")
        evening.tap("Ana", "pass")
        evening.told("Passed to Ben.")
        game.catch_up()
        heard = [(each["speaker"], each["text"]) for each in game.of("heard")]
        assert heard == [("Ben", "Pause"), ("Ben", "go on"), ("Ana", "pass")]


def test_a_count_that_crosses_the_horn_is_no_ruling(bench, chromium):
    with bench.screened(*STANDING_UP, "--talk", "brief", timed=True) as game:
        evening = Evening(bench, chromium, game).sit("Ana", "Ben")
        evening.pads["Ben"].evaluate(DRUM)
        for label in ("accept", "no", "ready"):
            evening.tap("Ana", label)
        evening.until(lambda: evening.pads["Ben"].evaluate("pressed.yes > 10"))
        assert evening.shared()["verdicts"] == {}
        evening.pads["Ben"].evaluate("clearInterval(drum)")
        evening.tap("Ben", "no")
        assert game.until("verdict")["success"] is False


def test_a_tap_during_a_spoken_reveal_waits_for_its_end(bench, chromium, kitchen):
    with bench.screened(*SOLO, "--talk", "brief", room=kitchen) as game:
        evening = Evening(bench, chromium, game).sit("Ana", "Ben", "Cleo")
        evening.play(until=lambda shared: shared["reveal"])
        evening.pads["Ana"].locator("#quick").get_by_text("Pause").click()
        evening.until(lambda: "In a moment" in "".join(bench.frames(evening.pads["Ana"])))
        evening.tv.locator("#pictures .right .pick").nth(1).wait_for()
        assert "George Ferris" in evening.tv.inner_text("#reason")
        next(event for event in game if event.get("question") == "paused")
        assert [event["text"] for event in game.of("say")][-6:] == [
            "Ben wagered 5 and Cleo wagered 5.",
            "Ben and Cleo chose Ferris wheel.",
            "It's Ferris wheel.",
            "Ben to 5 and Cleo to 5.",
            "Ana tapped: Pause.",
            "Paused. Tap Go on when you're ready.",
        ]
        assert [event["success"] for event in game.of("verdict")] == [True, True]


def test_pads_keep_their_seats_through_a_reload_and_a_resume(bench, chromium):
    with bench.screened(*STANDING_UP) as game:
        evening = Evening(bench, chromium, game).sit("Ana", "Ben")
        evening.pads["Ana"].reload()
        evening.tap("Ana", "pass")
        evening.told("Passed to Ben.")
    evening.pads["Ben"].get_by_text("not answering").wait_for()
    with bench.screened(command="resume") as resumed:
        assert (resumed.port, resumed.code) == (game.port, game.code)
        evening.game = resumed
        evening.told("Welcome back")
        evening.button("Ben", "accept").wait_for()

        evening.pads.pop("Ben").close()
        evening.until(lambda: evening.view(evening.pads["Ana"])["taken"] == ["red"])
        evening.sit("Ben").told("Another phone has taken Ben's seat.")
        evening.tap("Ben", "accept")
        evening.tap("Ben", "ready")
        assert resumed.until("go")["player"] == "Ben"
