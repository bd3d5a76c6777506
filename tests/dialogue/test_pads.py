"""Whom a pad may answer for."""

from tests.support.ten_seconds import ANIMALS, EIGHT_ANIMALS, seated


def test_a_pad_answers_only_for_its_own_player():
    table = seated(cards=["themes-1"], task=ANIMALS)
    for seat, text in [("green", "pass"), ("red", "undo"), ("red", "Ben is leaving")]:
        assert table.tap(seat, text).reply == ""
    assert table.tap("red", "accept").tap("red", EIGHT_ANIMALS).verdicts == [("Ana", True)]
