"""Single keys."""

from host.dialogue.answers.keys import RESERVED
from host.dialogue.table import TableConfig
from tests.support.interpreter import BOOK, meant
from tests.support.scripted_table import played, said
from tests.support.ten_seconds import game_of, rigged
from tests.support.typed_table import Typed, hosting


def keyed(*cards):
    return Typed(hosting(game_of(), rigged(cards), config=TableConfig(single_keys=True)))


def test_no_binding_is_hidden_by_a_key_that_steers_the_talk():
    assert set(BOOK.keys).isdisjoint({*RESERVED, "/"})


def test_every_key_means_what_its_label_would_if_it_were_said():
    for binding in BOOK.keys.values():
        for group in BOOK.groups:
            meaning = binding.answers.get(group, binding.command)
            assert not meaning or meant(binding.says, group) == meaning, (binding, group)


def test_the_keys_of_a_question_are_told_the_first_time():
    table = keyed()
    assert table.reply.endswith("A for accept. P for pass.")
    assert (table.press("p").asked, "A for" in table.reply) == (("Ben", "offer"), False)
    assert "A for accept. P for pass. A accepts" in table.press("h").reply
    assert "does nothing" in table.press("7").reply


def test_the_arrows_step_through_what_was_said():
    table = keyed()
    steps = [table.press(key).reply for key in ("left", "left", "right", "right", "right")]
    assert steps[:3] == [
        "Ana, accept or pass?",
        "For 3 spaces: say the months backwards.",
        steps[0],
    ]
    assert steps[4] == "That was the latest line."


def test_space_counts_one():
    table = keyed("up-and-down").press("a", "enter", *" " * 5)
    assert table.verdicts == []
    assert table.press(" ").verdicts == [("Ana", True)]


def test_stop_talking_leaves_the_question_open():
    table = played(hosting(game_of(), rigged([])), {0: [(0.5, "stop talking"), (3, "pass")]})
    assert "Ana, accept or pass?" not in said(table)
    assert "Passed to Ben." in said(table)
