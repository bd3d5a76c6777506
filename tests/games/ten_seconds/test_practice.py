"""Practice for one player."""

import pytest

from host.hearing.utterance import Attempt
from host.session.definition import GameOptions
from host.store.players import people
from tests.support.typed_table import Typed, practice
from tests.support.utterances import going_on, spoken


def practised(right):
    options = GameOptions(players=("Ana",), seed=5)
    table = Typed(lambda table: practice(table, options))
    for card in range(10):
        table.say("ready", "")
        if table.asked[1] == "referee":
            table.say("no")
        if card < right:
            table.say("that counts")
    return table


def test_in_practice_needs_can_be_set_and_the_last_card_overruled():
    table = practised(0).say("that counts")
    assert people.best("Ana") == table.all("score")[-1]["points"] > 0
    table.say("yes", "give Ana twenty seconds", "skip this card", "ready")
    assert table.all("go")[-1]["seconds"] == 20


def test_practice_keeps_a_personal_best():
    first, worse, better = (practised(right) for right in (3, 1, 6))
    (score,) = first.all("score")
    assert (len(first.verdicts), "best yet" in first.reply) == (10, True)
    assert first.say("no").ended
    assert f"Your best is {score['points']}, Ana." in worse.reply
    assert people.best("Ana") == better.all("score")[0]["points"] > score["points"] > 0


def test_in_practice_a_skipped_card_comes_back_and_scores_nothing():
    table = Typed(lambda table: practice(table, GameOptions(seed=5)))
    card = table.reply.partition("For ")[2]
    assert "was skipped" in table.say("skip this card", "that counts").reply
    assert table.say("undo").reply == f"Undone. For {card}"
    assert "Your score is 0." in table.say("what's the score").reply


@pytest.mark.parametrize(
    ("whole", "asked", "won"),
    [("yes, I mean no", "ready", False), ("yes if you like", "referee", True)],
)
def test_in_practice_a_revised_verdict_is_replaced(whole, asked, won):
    table = Typed(lambda table: practice(table, GameOptions(seed=5)))
    table.say("ready", Attempt(knocks=0, over=True, deaf=True))
    table.say(first := spoken("yes"), going_on(first, whole))
    assert (table.asked[1], table.verdicts[-1][1]) == (asked, won)
