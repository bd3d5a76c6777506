"""Questions about the game, giving up, and another go."""

import pytest

from host.games import registry
from host.hearing.utterance import Attempt
from host.language.script import Script
from host.session.definition import GameOptions
from tests.support.ten_seconds import ANIMALS, BOX, CARDS, EIGHT_ANIMALS, MONTHS, seated
from tests.support.typed_table import Typed, greeted, practice
from tests.support.utterances import decoded

THEME = next(id_ for id_, card in CARDS.items() if len(getattr(card, "themes", ())) > 1)


def after(attempt):
    return seated(cards=[THEME], task=ANIMALS).say("accept", attempt)


def test_a_miss_teaches_two_terms_that_were_not_said():
    assert "Only 2 of 8. You could have had lion or tiger." in after("cat, dog").reply
    assert (
        "You could have had"
        not in seated(cards=[THEME], task=ANIMALS).say("be brief", "accept", "cat").reply
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how many did I get", "I counted 2 of 8 for Ana."),
        ("how many did Cleo get", "There has been no attempt"),
        ("which ones counted", "These counted: cat and dog."),
        ("what could I have said", "I'd have taken lion, tiger, elephant or horse."),
        ("what did I get wrong", "Ana didn't manage it. I counted 2 of 8"),
        ("how many has Ana got right", "Ana has got 0 of 1."),
        ("who came second", "First: Ben, on 2. Second: Ana, on 1. Third: Cleo, on Start."),
        ("who is behind Ana", "Next behind Ana: Cleo, by 1."),
    ],
)
def test_questions_about_what_has_happened(question, answer):
    assert after("cat, dog").say(question).reply.startswith(answer)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how long have I got", "Ana gets 10 seconds."),
        ("do I have to", "No, you can pass it to Ben."),
        ("what happens if I fail", f"If Ana does it, that's {CARDS[MONTHS].value} forward."),
        ("what's a bonus", "A bonus card adds 2 spaces"),
        ("what was the answer", "There has been no attempt"),
        ("give me a clue", "That's a secret"),
        ("what letter", "I tell you that just before the countdown."),
    ],
)
def test_questions_about_the_card_are_answered_and_the_offer_is_put_again(question, answer):
    table = seated().say(question)
    assert (table.reply.startswith(answer), table.asked) == (True, ("Ana", "offer")), table.reply


def test_the_last_answer_is_told_unless_the_same_card_is_in_play_again():
    table = seated(cards=[MONTHS, THEME], rolls=[2, 3]).say("accept", "", "what was the answer")
    assert table.reply.startswith("It was June, May, April, March.")
    table = seated(rolls=[2, 3]).say("accept", "", "what was the answer")
    assert table.reply.startswith("That's a secret")


@pytest.mark.parametrize("line", ["I give up", "cat, dog, oh, I give up", "ugh, I give up!"])
def test_giving_up_ends_an_attempt_with_no_question_to_the_referee(line):
    assert after(line).verdicts == [("Ana", False)]


def test_giving_up_aloud_stops_the_sand_unless_more_follows():
    def heard(text):
        return Attempt((decoded({text: 0.9}),), knocks=0)

    assert after(heard("cat, I give up")).verdicts == [("Ana", False)]
    assert after(f"I give up, no, {EIGHT_ANIMALS}").verdicts == [("Ana", True)]


def test_another_go_after_a_verdict_needs_the_referee():
    table = after("cat").say("try again")
    assert table.reply == "Cleo, may Ana have another go?"
    assert table.say("no").positions["Ana"] == 1
    table.say("try again", "yes", EIGHT_ANIMALS)
    assert (table.verdicts[-1], table.positions["Ana"]) == (("Ana", True), 2 + CARDS[THEME].value)


def test_practice_answers_questions_too():
    table = Typed(lambda table: practice(table, GameOptions(seed=1))).say("ready", "I give up")
    assert "didn't manage it" in table.say("what just happened").reply


def test_the_lobby_answers_for_both_games_and_the_lengths_are_the_boards():
    reply = greeted(game=None).say("how long does it take").reply
    assert f"over {BOX.board.short} spaces, and a full one over {BOX.board.full}" in reply
    assert Script(registry.games()["four-pictures"].prompts).line("tell-game-length") in reply


@pytest.mark.parametrize("players", [(), ("Ana", "Ben")])
def test_the_games_are_compared_in_the_lobby_and_in_a_game(players):
    reply = greeted(players=players, seed=3).say("what's the difference").reply
    assert ("Ten Seconds is a race." in reply, "Four Pictures is a quiz." in reply) == (True, True)


def test_try_again_while_the_sand_runs_is_about_that_attempt():
    table = seated(rolls=[2, 3]).say("accept", "", "accept")
    assert table.say("hey host, try again").asked == ("Ben", "attempt")


def test_no_terms_are_taught_while_the_attempt_can_still_be_taken_again():
    table = after("dog, cat, cow, pig, hen, fox, owl, florp").say("what could I have said")
    assert table.reply.startswith("I'll tell you after the verdict.")
