"""Single keys, and what pads may and may not do in a game."""

from dataclasses import replace

import pytest

from host.games.ten_seconds.cards import Task
from host.speech import Utterance
from host.talk import phrasebook
from host.talk.four_pictures.host import Host
from host.talk.table import NEWCOMER, Fittings
from tests import test_four_pictures as trivia
from tests.rigging import ANIMALS, EIGHT_ANIMALS, Typed, game_of, greeted, hosting, rigged, seated
from tests.test_by_ear import played, said
from tests.test_understanding import meant


def keyed(*cards):
    return Typed(hosting(game_of(), rigged(cards), fittings=Fittings(keyed=True)))


def test_every_key_stands_for_something_that_is_understood():
    assert all(meant(text, "offer") for text in phrasebook.phrasebook().keys.values())


def test_the_keys_of_a_question_are_told_the_first_time():
    table = keyed()
    assert table.reply.endswith("A for accept. P for pass.")
    assert (table.press("p").asked, "A for" in table.reply) == (("Ben", "offer"), False)
    assert "A for accept. P for pass. A accepts" in table.press("h").reply
    assert "does nothing" in table.press("7").reply


def test_the_arrows_step_through_what_was_said():
    table = keyed()
    steps = [table.press(key).reply for key in ("left", "left", "right", "right", "right")]
    assert steps[:3] == [
        "Ana, accept or pass?",
        "For 3 spaces: say the months backwards.",
        steps[0],
    ]
    assert steps[4] == "That was the latest line."


def test_space_counts_one():
    table = keyed("up-and-down").press("a", "enter", *" " * 5)
    assert table.verdicts == []
    assert table.press(" ").verdicts == [("Ana", True)]


def test_stop_talking_leaves_the_question_open():
    table = played(hosting(game_of(), rigged([])), {0: [(0.5, "stop talking"), (3, "pass")]})
    assert "Ana, accept or pass?" not in said(table)
    assert "Passed to Ben." in said(table)


def test_a_group_answer_takes_as_many_keys_as_pictures():
    table = trivia.asked("two").press("1", "2", "3")
    assert table.verdicts == []
    assert table.press("2").verdicts == [("Ben", True), ("Cleo", True)]


def test_a_pad_answers_only_for_its_own_player():
    table = seated(cards=["themes-1"], task=ANIMALS)
    for seat, text in [("green", "pass"), ("red", "undo"), ("red", "Ben is leaving")]:
        assert table.tap(seat, text).reply == ""
    assert table.tap("red", "accept").tap("red", EIGHT_ANIMALS).verdicts == [("Ana", True)]


@pytest.mark.parametrize(("seat", "text"), [("green", EIGHT_ANIMALS), ("red", "Ben is leaving")])
def test_in_an_attempt_a_pad_gives_only_its_own_terms(seat, text):
    table = seated(cards=["themes-1"], task=ANIMALS).say("accept").tap(seat, text)
    assert (("Ana", True) in table.verdicts, len(table.positions)) == (False, 3)


def test_pads_wager_in_any_order_and_not_for_one_another():
    table = trivia.asked("one").tap("yellow", "green 5").tap("red", "1").tap("yellow", "2")
    assert table.asked == ("Ben", "wager")
    table.tap("yellow", "4").say("3", "owl")
    assert trivia.after_reveal(table)[1:] == [3, 2]


def test_pads_pick_before_anyone_says_an_answer_aloud():
    fittings = Fittings(pads=lambda: {"yellow"})
    game, dealer = trivia.game_of(4), trivia.dealer(trivia.ROLL["solo"])
    tap = replace(Utterance.of_text("mosquito", 60), seat="yellow")
    script = {1: [(0, "green one, yellow two, blue three")], 2: [(0, tap)]}
    table = played(hosting(game, dealer, Host, "four-pictures", fittings), script)
    assert said(table, "ask", "question")[1] == "solo"
    assert said(table, "ask", "player")[1] == "Cleo"
    assert "ready" in said(table, "ask", "question")[2:]
    assert "mosquito" not in said(table, "heard")


def test_only_the_attempting_pad_can_stop_the_sand():
    table = seated(cards=["themes-1"], task=ANIMALS).say("accept")
    assert "Paused" not in table.tap("green", "pause").reply
    table = seated(cards=["themes-1"], task=ANIMALS).say("accept")
    assert table.tap("red", "repeat").verdicts == [("Ana", False)]
    assert "Paused" in seated().say("accept").tap("red", "pause").reply


def test_a_pad_that_sits_down_is_announced_and_after_the_horn_if_need_be():
    assert seated().tap(NEWCOMER, "Ben").reply == "Ben is on a pad."
    assert "Welcome, Zeb" in seated(rolls=[2, 3]).say("accept").tap(NEWCOMER, "Zeb").reply


def test_a_change_of_seats_does_not_end_a_pause():
    table = seated().say("accept", "pause", "give Ana twenty seconds").tap(NEWCOMER, "Zeb")
    assert (table.asked[1], len(table.all("go"))) == ("paused", 1)
    assert table.say("go on").all("go")[-1]["seconds"] == 20


@pytest.mark.parametrize(
    ("tell", "answer", "shown"),
    [
        ("From thirty down to twenty-eight.", "30, 29, 28", True),
        ("Your word is cat.", "T, A, C", False),
        ("Nine, four, one.", "1, 4, 9", False),
        ("Milk, ice cream.", "milk, ice cream", False),
    ],
)
def test_a_task_stays_on_the_screen_unless_it_gives_itself_away(tell, answer, shown):
    table = seated(cards=["doubling"], task=Task(tell=tell, answer=answer)).say("accept")
    assert [scene["task"] for scene in table.all("scene") if "task" in scene][-1] == (
        tell if shown else None
    )


def test_after_an_undo_the_screen_shows_the_card_that_is_asked_about():
    table = greeted(game="four-pictures", players=("Ana", "Ben")).say("1")
    table.say(table.options[0], "undo")
    shown = [scene["card"] for scene in table.all("scene") if scene.get("card")][-1]
    assert [name for name, _ in shown["pictures"]] == table.options


def test_a_newcomer_joins_from_a_pad():
    table = greeted().tap(NEWCOMER, "Ana").tap(NEWCOMER, "Stop the game")
    assert table.options == ["Ana", "Stop the game"]
