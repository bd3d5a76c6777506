"""What the host of Ten Seconds says, and how its verdicts are undone and overruled."""

import pytest

from host.dialogue.table import TableConfig
from host.hearing.utterance import Attempt, Utterance
from tests.support.ten_seconds import BOX, seated
from tests.support.typed_table import greeted

RIGHT = "June May April March"


def test_a_child_gets_the_easy_puzzles():
    table = seated(cards=["spell-a-word"]).say("Ana is seven", "accept")
    assert any(puzzle.tell in table.reply for puzzle in BOX.pools["spell-a-word"].easy)


def test_every_move_is_spoken_and_a_lead_once():
    table = seated(at=[0, 9])
    assert "Ana moves up to 5. Ben leads on 9. Ben rolls 2" in table.say("accept", RIGHT).reply
    assert "lead" not in table.say("accept", RIGHT).reply


def test_a_player_who_cannot_see_is_told_who_leads_after_every_move():
    table = seated(at=[0, 9]).say("Cleo is blind", "accept", RIGHT, "accept", RIGHT)
    assert "Ben moves up to 14. Ben leads on 14." in table.reply


def test_a_rule_is_explained_only_the_first_time():
    table = seated("Ana", "Ben", rolls=[1, 2])
    assert "own colour" in table.reply
    assert "Ben is on green: no passing." in table.say("").reply


def test_undo_takes_back_a_pass():
    assert seated().say("pass", "undo").asked == ("Ana", "offer")


def test_undo_takes_back_a_verdict_and_the_referee_decides_or_it_is_tried_again():
    table = seated().say("accept", "", "undo")
    assert (table.positions, table.asked) == ({"Ana": 2, "Ben": 0, "Cleo": 0}, ("Cleo", "referee"))
    assert table.say("yes").positions["Ana"] == 5
    assert table.say("undo", "try again").asked == ("Ana", "attempt")


def test_undo_never_rolls_or_draws_anew():
    table = greeted(seed=4, players=("Ana", "Ben", "Cleo"))
    while not table.verdicts:
        table.say(table.options[0] if table.options else "")
    card, positions = (
        table.reply.partition("For ")[2].partition(": ")[2].partition(".")[0],
        table.positions,
    )
    table.say("undo", "yes" if table.verdicts[0][1] else "no")
    assert card in table.reply
    assert table.positions == positions


def test_the_table_overrules_a_verdict_either_way():
    table = seated().say("accept", "", "add Dmitri")
    assert table.say("that counts").positions == {"Ana": 5, "Ben": 2, "Cleo": 0, "Dmitri": 0}
    assert table.say("that counts").positions["Ana"] == 5
    assert table.say("that doesn't count").positions["Ana"] == 1


@pytest.mark.parametrize("command", ["undo", "that doesn't count"])
def test_the_winning_verdict_can_be_taken_back(command):
    table = seated(finish=5).say("accept", RIGHT)
    assert table.all("end") == [{"type": "end", "winners": ["Ana"]}]
    assert table.say(command).positions["Ana"] < 5
    assert not table.ended


def test_a_command_in_place_of_an_attempt_costs_nothing():
    table = seated().say("accept", "where is everyone")
    assert (table.verdicts, table.asked) == ([], ("Ana", "attempt"))


def test_repeat_after_a_verdict_does_not_go_back_to_the_attempt():
    table = seated().say("accept", "June, May, April, March", "repeat")
    assert table.reply.startswith("Done")


def test_players_can_ask_for_their_colour_and_who_has_a_bonus():
    table = seated(bonuses=1)
    assert table.say("what colour is Ben").reply.startswith("Ben is green.")
    assert table.say("do I have a bonus").reply.startswith("There is a bonus card with Ana.")


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("how far to the finish", "Ana is on 5, with 19 to go."),
        ("who is next ahead", "Next ahead of Ana: Cleo, by 2."),
        ("who's ahead of Ben", "No one is ahead of Ben."),
        ("can I land on my colour", "If Ana rolls 2, that lands on red"),
        ("could Cleo land on her colour", "If Cleo rolls 2, that lands on yellow"),
        ("can Ben land on his own colour", "Ben is in the Showdown"),
        ("describe the board", "The track ends on space 24."),
    ],
)
def test_the_board_is_described(command, reply):
    assert reply in seated(at=(3, 21, 7)).say(command).reply


@pytest.mark.parametrize(
    ("wake", "call", "paused"),
    [
        (None, "hey host", True),
        (None, "Okay, host,", True),
        (None, "hello host", True),
        (None, "they host", False),
        ("hey Jeeves", "hey Jeeves", True),
        ("hey Jeeves", "okay host", False),
    ],
)
def test_every_wake_phrase_works_while_the_sand_runs(wake, call, paused):
    table = greeted(TableConfig(wake=wake), players=("Ana", "Ben"), seed=119).say("accept")
    table.say(Attempt((Utterance.of_text(f"Peru, {call} pause"),)))
    assert (table.asked[1] == "paused") == paused


@pytest.mark.parametrize(
    "card", [c for c in BOX.cards if getattr(c, "pool", "")], ids=lambda c: c.id
)
def test_no_numbers_are_counted_down_after_numbers_that_must_be_kept_in_mind(card):
    table = seated("Ana", "Ben", cards=[card.id]).say("accept")
    in_numbers = BOX.pools[card.pool].hard[0].answer[0].isdigit()
    assert table.reply.endswith("Ready, steady, go!" if in_numbers else "Three, two, one, go!")
