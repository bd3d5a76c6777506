"""Pads and the screen during an attempt."""

from itertools import groupby

import pytest

from host.dialogue.events import SandStarted
from host.dialogue.inputs import PadText, Tap
from host.dialogue.scene import CardShown, CountShown, StatusShown, TaskShown
from host.games.ten_seconds.rules.cards import Task
from host.hearing.utterance import Attempt
from scripts.bench.scripted import ScriptedTable
from tests.support.scripted_table import played, said
from tests.support.ten_seconds import ANIMALS, EIGHT_ANIMALS, SEVEN_ANIMALS, game_of, rigged, seated
from tests.support.typed_table import greeted, hosting, with_pads


@pytest.mark.parametrize(("seat", "text"), [("green", EIGHT_ANIMALS), ("red", "Ben is leaving")])
def test_in_an_attempt_a_pad_gives_only_its_own_terms(seat, text):
    table = seated(cards=["themes-1"], task=ANIMALS).say("accept").tap(seat, text)
    assert (("Ana", True) in table.verdicts, len(table.positions)) == (False, 3)


def attempting():
    return seated(cards=["themes-1"], task=ANIMALS, rolls=[2, 3], config=with_pads()).tap(
        "red", "accept"
    )


@pytest.mark.parametrize("seat", ["red", "green"])
def test_a_pause_waits_for_the_horn_and_its_pad_is_told_so(seat):
    table = attempting().choose(seat, "pause")
    assert (table.reply, table.notices(seat)) == ("", ["In a moment, after this attempt."])
    table.tap("red", EIGHT_ANIMALS)
    assert (table.verdicts, table.asked[1], len(table.all("go"))) == ([("Ana", True)], "paused", 1)


def test_a_command_in_an_attempt_is_never_a_term():
    table = attempting().choose("red", "repeat")
    assert "repeat" not in table.menu("red")
    assert (table.all("heard")[-1]["text"], table.verdicts) == ("accept", [])


def test_only_the_player_can_give_up():
    table = attempting()
    assert table.choose("green", "give-up").verdicts == []
    assert table.choose("red", "give-up").verdicts == [("Ana", False)]


class Sand(ScriptedTable):
    """Sends each input as the sand starts, and sounds the horn after them."""

    def __init__(self, *during):
        super().__init__()
        self._during, self.shown = during, []

    def report(self, event):
        super().report(event)
        self.shown.append(event)
        if isinstance(event, SandStarted) and len(said(self, "go")) == 1:
            for at, (seat, label) in enumerate(self._during, 1):
                prompt = self._pads[seat]
                is_button = label in prompt.options
                given = (
                    Tap(seat, prompt.question_id, prompt.options.index(label))
                    if is_button
                    else PadText(seat, prompt.question_id, label)
                )
                self.sends(given, self.now() + at / 10)
            self.sends(Attempt(over=True), self.now() + 10)


@pytest.mark.parametrize(
    ("taps", "counts"),
    [(["count one"], [0, 7, 8]), (["take one off", "take one off"], [0, 7])],
)
def test_the_referee_counts_on_top_of_what_the_host_has(taps, counts):
    table = Sand(("red", SEVEN_ANIMALS), *(("yellow", each) for each in taps))
    played(
        hosting(game_of(), rigged(["themes-1"], [2, 3], task=ANIMALS), config=with_pads()),
        {1: [(1, ("red", "accept"))]},
        table,
    )
    shown = [each.count.count for each in table.shown if isinstance(each, CountShown)]
    assert [count for count, _ in groupby(shown)] == counts
    assert said(table, "verdict", "success")[:1] == [counts[-1] == 8]


def test_a_count_that_crosses_the_horn_is_no_ruling():
    table = attempting()
    late = Tap("yellow", table.pads["yellow"].question_id, 0)
    table.tap("red", f"{SEVEN_ANIMALS}, snorkhound")
    assert table.asked == ("Cleo", "referee")
    assert (table.say(late).verdicts, table.asked) == ([], ("Cleo", "referee"))


def test_a_players_own_dispute_goes_to_the_referee():
    table = seated(rolls=[2, 3], config=with_pads()).tap("red", "accept").tap("red", "May")
    table.choose("red", "counts")
    assert (table.asked, table.verdicts) == (("Cleo", "referee"), [("Ana", False)])
    assert table.tap("yellow", "yes").verdicts[-1] == ("Ana", True)


def test_roles_and_bonus_cards_are_shown():
    statuses = (
        seated(config=with_pads(), bonuses=2).tap("red", "pass").shown(StatusShown)[-1].statuses
    )
    assert [each.role for each in statuses.values()] == ["Passed", "Has the card", ""]
    assert statuses["red"].tokens == ("+2", "+2")


@pytest.mark.parametrize(
    ("has_voice", "lines", "waits"),
    [(True, ["Ana can't hear"], True), (True, [], False), (False, [], True)],
    ids=["deaf", "hearing", "no voice"],
)
def test_a_task_that_must_be_read_stays_until_its_player_is_ready(has_voice, lines, waits):
    config = with_pads("red", has_voice=has_voice)
    task = Task(tell="Your word is cat.", answer="T, A, C")
    table = seated(cards=["doubling"] * 2, task=task, config=config).say(*lines, "accept")
    assert table.asked == ("Ana", "ready" if waits else "attempt")
    if waits:
        assert table.choose("green", "repeat").shown(TaskShown)[-1].text == task.tell
        assert table.tap("red", "ready").asked == ("Ana", "attempt")
    assert table.shown(TaskShown)[-1].text is None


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
    assert table.shown(TaskShown)[-1].text == (tell if shown else None)


def test_how_to_get_ready_leaves_the_screen_when_the_sand_starts():
    table = greeted(with_pads(), players=("Ana", "Ben"), seed=11).say("accept", "no")
    assert table.shown(TaskShown)[-1].text.startswith("Move your chair back")
    assert table.say("ready").shown(TaskShown)[-1].text is None


def test_after_an_undo_the_screen_shows_the_card_that_is_asked_about():
    table = greeted(game="four-pictures", players=("Ana", "Ben")).say("1")
    table.say(table.options[0], "undo")
    shown = table.shown(CardShown)[-1].card
    assert [each.name for each in shown.choices] == table.options
