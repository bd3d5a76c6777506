"""Speech that goes on after a wager or a pick was acted on."""

from tests.support import four_pictures
from tests.support.utterances import going_on, spoken


def test_a_revision_takes_back_every_wager_of_its_breath():
    table = four_pictures.asked("one", players=4)
    table.say(first := spoken("green one, yellow two"))
    assert table.asked == ("Dmitri", "wager")
    assert table.say(going_on(first, "green one yellow two is what they said")).asked[0] == "Ben"


def test_revising_an_answer_that_made_no_move_leaves_the_move_before_it():
    table = four_pictures.asked("one", players=4).say("3")
    table.say(first := spoken("six"), going_on(first, "six of one and half a dozen"))
    assert table.asked == ("Cleo", "wager")
