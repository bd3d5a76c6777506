"""Set-up and the any-time commands, typed."""

import pytest

from host.store import learnt
from tests.rigging import ANIMALS, BOX, SEVEN_ANIMALS, greeted, seated

RIGHT = "June May April March"


def test_set_up_asks_four_things_and_uses_the_answers():
    table = greeted().say("Ana, Ben and 李明", "green", "twenty", "a short one")
    assert [ask["question"] for ask in table.all("ask")[:4]] == [
        "names",
        "youngest",
        "seconds",
        "length",
    ]
    assert "First to space 12 wins. Ben begins." in table.reply
    assert list(table.positions) == ["Ana", "Ben", "李明"]
    while not table.all("go"):
        table.say(table.options[0])
    assert table.all("go")[0]["seconds"] == 20


def test_names_may_come_one_at_a_time():
    table = greeted().say("Ana")
    assert "two to six" in table.reply
    assert table.say("that's everyone", "Ben", "Cleo").asked == (None, "names")
    assert table.say("that's everyone").options == ["Ana", "Ben", "Cleo"]


def test_seven_players_are_refused():
    table = greeted().say("Ana, Ben, Cleo, Dmitri, Eve, Farouk, Gus")
    assert "six can play at most" in table.reply
    assert table.asked == (None, "names")


@pytest.mark.parametrize(
    ("second", "warning"), [("Ana", "Two players are called"), ("Hannah", "sound alike")]
)
def test_names_that_clash_are_caught_and_a_colour_serves(second, warning):
    table = greeted().say(f"Anna and {second}".replace("Anna and Ana", "Ana and Ana"))
    assert warning in table.reply
    assert table.say("never mind").options[1] == "Green"


@pytest.mark.parametrize(
    "lines",
    [
        ["green is Kwame"],
        ["not Ben, Kwame"],
        ["change a name", "green", "K W A M E"],
        ["change Ben to Kwame"],
    ],
)
def test_a_wrong_name_can_be_corrected(lines):
    assert greeted().say("Ana and Ben", *lines).options == ["Ana", "Kwame"]


def test_undo_in_set_up_goes_back_one_question():
    table = greeted().say("Ana and Ben", "Ben")
    assert [table.say("undo").asked[1] for _ in range(2)] == ["youngest", "names"]


def test_a_child_gets_the_easy_puzzles():
    table = seated(cards=["spell-a-word"]).say("Ana is seven", "accept")
    assert any(puzzle.tell in table.reply for puzzle in BOX.pools["spell-a-word"].easy)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("repeat", "say the months backwards"),
        ("where am I", "Ana is on 2, with 22 to go."),
        ("where is Ben", "Ben is on 9, with 15 to go."),
        ("where is everyone", "Ben is on 9, Ana is on 2 and Cleo is on Start."),
        ("who is winning", "Ben leads on 9."),
        ("whose turn is it", "It's Ana's turn."),
        ("what can I say", "Ana, say accept or pass."),
        ("explain the rules", "First to space 24 wins."),
        ("explain the sounds", "Time is up."),
        ("faster", "Faster."),
        ("quieter", "Quieter."),
        ("undo", "nothing to undo"),
        ("that counts", "haven't judged"),
        ("flibble", "didn't catch"),
    ],
)
def test_a_command_is_answered_and_the_question_stands(command, reply):
    table = seated(at=[0, 9]).say(command)
    assert reply in table.reply
    assert [(ask["player"], ask["question"]) for ask in table.all("ask")] == [("Ana", "offer")] * 2


def test_every_move_is_spoken_with_who_leads():
    reply = seated(at=[0, 9]).say("accept", RIGHT).reply
    assert "Ana moves up to 5. Ben leads on 9. Ben rolls 2" in reply


def test_a_rule_is_explained_only_the_first_time():
    table = seated("Ana", "Ben", rolls=[1, 2])
    assert "own colour" in table.reply
    assert "Ben is on green, and must take it." in table.say("").reply


def test_a_pause_takes_no_answer_until_it_ends():
    table = seated().say("pause", "accept")
    assert table.asked == (None, "paused")
    assert table.say("go on").asked == ("Ana", "offer")


def test_stopping_asks_first():
    assert seated().say("stop the game", "no").asked == ("Ana", "offer")
    assert seated().say("stop the game", "yes").ended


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
    card, positions = table.reply.partition("For ")[2].partition(".")[0], table.positions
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


def test_a_player_joins_on_start_with_a_free_colour():
    table = seated().say("Ben is leaving", "add a player", "Dmitri")
    assert "You are green" in table.reply
    assert table.positions == {"Ana": 2, "Cleo": 0, "Dmitri": 0}


def test_whoever_leaves_hands_on_what_they_held():
    assert "Ben rolls" in seated().say("Ana is leaving").reply
    assert seated().say("pass", "Ben is leaving").asked == ("Cleo", "offer")
    table = seated("Ana", "Ben", "Cleo", "Dmitri", cards=["handshakes"])
    assert table.say("accept", "Ben", "Ben is leaving").options == ["Cleo", "Dmitri"]


def test_the_table_keeps_two_to_six_players():
    assert "needs 2 players" in seated("Ana", "Ben").say("Ben is leaving").reply
    assert "at most" in seated(*"ABCDEF").say("add a player").reply


def allowing_zorblat():
    table = seated(cards=["themes-1"] * 2, task=ANIMALS, rolls=[2, 3])
    return table.say("accept", f"{SEVEN_ANIMALS}, zorblat", "yes")


def test_a_term_that_was_allowed_counts_in_later_games():
    allowing_zorblat()
    later = seated(cards=["themes-1"], task=ANIMALS).say("accept", f"{SEVEN_ANIMALS}, zorblats")
    assert later.verdicts == [("Ana", True)]


@pytest.mark.parametrize("command", ["forget the word zorblat", "that doesn't count", "undo"])
def test_a_learnt_term_can_be_forgotten(command):
    table = allowing_zorblat()
    assert learnt.terms() == {"animals": ["zorblat"]}
    table.say(command)
    assert learnt.terms() == {}


def test_a_command_does_not_stack_on_itself_and_undo_cancels_it():
    assert seated().say("skip this card", "skip this card", "no").asked == ("Ana", "offer")
    assert seated().say("pass", "skip this card", "undo").asked == ("Ben", "offer")


def test_a_speaker_who_gives_only_the_others_names_is_asked_for_their_own():
    table = greeted().say("Mum, me and Dad")
    assert table.asked == (None, "name")
    assert "Mum is red, Cleo is green and Dad is yellow" in table.say("Cleo").reply


def test_repeat_after_a_verdict_does_not_go_back_to_the_attempt():
    table = seated().say("accept", "June, May, April, March", "repeat")
    assert table.reply.startswith("Done")


def test_players_can_ask_for_their_colour_and_who_has_a_bonus():
    table = seated(bonuses=1)
    assert table.say("what colour is Ben").reply.startswith("Ben is green.")
    assert table.say("do I have a bonus").reply.startswith("There is a bonus card with Ana.")
