"""Waiting to be woken."""

import pytest

from host.dialogue.inputs import Closed, Notice
from host.dialogue.pads.start import StartTap
from host.dialogue.scene import StandbyShown
from host.dialogue.table import TableConfig
from host.games import registry
from host.session.definition import GameOptions
from host.session.standby import stand_by
from host.store import places
from scripts.bench.scripted import ScriptedTable
from tests.support import ten_seconds
from tests.support.scripted_table import played, said
from tests.support.typed_table import Typed, greeted, hosting, with_pads


def served(*heard, room=None):
    table = ScriptedTable()
    for at, words in heard:
        table.hears(words, at)

    config = TableConfig(places.room(room), idle_timeout=600)
    stand_by(table, registry.games(), GameOptions(players=("Ana", "Ben"), seed=119), lambda: config)
    return table


def test_nothing_said_in_an_idle_room_is_reported_or_stored(home):
    table = served(
        (1, "let's play"), (5, "the key is under the mat"), (9, "hey Horace, let's play")
    )
    assert [event["type"] for event in table.events] == ["waiting"]
    assert not home.exists()


@pytest.mark.parametrize(
    ("heard", "question"),
    [
        ([(1, "hey host, let's play")], "offer"),
        ([(1, "hey host"), (4, "let's play")], "offer"),
        ([(1, "okay host, let's play Four Pictures")], "wager"),
    ],
)
def test_it_wakes_and_after_ten_idle_minutes_saves_and_waits_again(heard, question):
    table = served(*heard)
    assert said(table, "ask", "question")[0] == question
    assert 600 < said(table, "waiting", "t")[1] < 620
    assert list(places.home().glob("saves/*.jsonl"))


@pytest.mark.parametrize(("answer", "asked"), [("yes", "Ben"), ("a new game", "Ana")])
def test_it_offers_the_rooms_own_last_game(answer, asked):
    greeted(TableConfig(places.room("den")), players=("Ana", "Ben"), seed=119).say("pass", Closed())
    heard = ((1, "hey host let's play"), (12, answer))
    assert said(served(*heard, room="attic"), "ask", "question")[0] == "offer"
    table = served(*heard, room="den")
    assert said(table, "ask", "question")[:2] == ["continue", "offer"]
    assert said(table, "ask", "player")[1] == asked


def test_the_words_for_going_on_with_a_stopped_game_do_wake_the_host():
    table = served((1, "hey host let's play"), (20, "stop the game"), (25, "yes"))
    call = said(table, "say", "text")[-1].partition("say: ")[2].removesuffix(" Goodbye!")
    assert said(served((1, call)), "ask", "question")[0] == "offer"


def test_a_dead_microphone_is_spoken_of_while_the_host_waits():
    table = Typed(lambda table: stand_by(table, registry.games(), GameOptions(), TableConfig))
    assert "nothing at all" in table.say(Notice.DEAF).reply


def with_a_screen(is_watched=True, **more):
    config = with_pads(idle_timeout=600, is_watched=lambda: is_watched, **more)
    options = GameOptions(players=("Ana", "Ben"), seed=119, track=8)
    return lambda table: stand_by(table, registry.games(), options, lambda: config)


def test_pages_are_given_the_rooms_own_wake_phrase():
    assert Typed(with_a_screen(wake="hey quizmaster")).shown(StandbyShown)[0].wake == (
        "hey quizmaster"
    )


def test_a_room_with_pads_says_how_to_wake_it_when_a_game_is_stopped():
    table = Typed(with_a_screen()).say(StartTap(item="new-game"), "stop the game", "yes")
    assert "say: hey host, continue our game" in table.reply


def test_a_tv_that_stays_on_keeps_a_room_awake_for_only_two_minutes_after_a_win():
    def play(table):
        ten_seconds.draw(game := ten_seconds.game_of(at=(21,)))
        ten_seconds.attempt(game, success=True)
        config = with_pads(idle_timeout=600, is_watched=lambda: True)
        hosting(game, ten_seconds.rigged(()), config=config)(table)

    table = played(play, {})
    assert said(table)[-1] == "Thanks for playing!"
    assert 120 <= table.now() < 140


@pytest.mark.parametrize("is_watched", [True, False])
def test_the_code_is_read_out_unasked_only_if_no_page_has_shown_it(is_watched):
    table = Typed(with_a_screen(is_watched=is_watched)).say("hey host, let's play")
    assert ("1, 2, 3, 4, 5" in table.reply) != is_watched
    assert "1, 2, 3, 4, 5" in table.say("what is the code").reply
