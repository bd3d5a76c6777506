"""No attempt is lost to a fault of the microphone or the recogniser."""

import pytest

from host.dialogue.inputs import Notice
from host.hearing.utterance import Attempt, Utterance
from tests.support.ten_seconds import seated


def test_a_hasty_reading_does_not_win():
    said = (Utterance.of_text("June, May, April, March"),)
    assert seated().say("accept", Attempt(said, provisional=True)).verdicts != [("Ana", True)]
    assert seated().say("accept", Attempt(said)).verdicts == [("Ana", True)]


def test_the_silence_of_a_dead_microphone_goes_to_the_referee():
    assert seated().say("accept", Attempt(knocks=0, over=True)).verdicts == [("Ana", False)]
    assert seated().say("accept", Attempt(knocks=0, over=True, deaf=True)).asked[1] == "referee"


@pytest.mark.parametrize("notice", Notice)
def test_no_attempt_is_lost_to_a_fault_of_ours(notice):
    table = seated().say("accept", notice)
    assert (table.verdicts, len(table.all("go")), table.asked) == ([], 2, ("Ana", "attempt"))
    assert "Ana goes again" in table.reply


def test_after_a_fault_the_card_is_read_and_the_question_asked_again():
    table = seated().say(Notice.BACK)
    assert "it's back. For 3 spaces" in table.reply
    assert table.reply.endswith("Ana, accept or pass?")
