"""Answering with single keys."""

from tests.support import four_pictures


def test_a_group_answer_takes_as_many_keys_as_pictures():
    table = four_pictures.asked("two").press("1", "2", "3")
    assert table.verdicts == []
    assert table.press("2").verdicts == [("Ben", True), ("Cleo", True)]
