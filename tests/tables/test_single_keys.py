"""Which keys are words, which are commands, and which are dropped."""

import sys
from types import SimpleNamespace

import pytest
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from host.dialogue.inputs import Key
from host.tables import single_keys


class Typist:
    def __init__(self):
        self.now, self.delivered = 0.0, []
        self.keys = single_keys.SingleKeys(self.delivered.append, lambda: False)

    def type(self, text, after=0.3):
        """Each key comes `after` seconds from the last. Returns what they deliver."""
        self.delivered.clear()
        for letter in text:
            self.now += after
            self.keys.press(KeyPress(Keys.Enter if letter == "\r" else letter))
        return self.delivered


@pytest.fixture
def typist(monkeypatch):
    """Is being asked for words."""
    made = Typist()
    monkeypatch.setattr(single_keys, "time", SimpleNamespace(monotonic=lambda: made.now))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    made.keys.want_words(True)
    return made


def test_one_line_may_follow_another_at_once(typist):
    assert typist.type("fig\r") == ["fig"]
    typist.keys.want_words(True)
    assert typist.type("date\r") == ["date"]


@pytest.mark.parametrize(("is_attempt_next", "meant"), [(False, Key("p")), (True, "p")])
def test_the_rest_of_a_word_is_dropped_until_a_pause(typist, is_attempt_next, meant):
    typist.type("pine")
    assert typist.keys.take_unfinished() == "pine"
    assert typist.type("a") == []  # While the attempt is being judged.
    typist.keys.want_words(is_attempt_next)
    assert typist.type("pple pie\r", after=0.9) == []
    assert typist.type("p\r", after=1.1)[0] == meant


def test_a_letter_between_the_horn_and_the_next_question_swallows_no_keys(typist):
    typist.keys.take_unfinished()
    typist.type("w")
    typist.keys.want_words(False)
    assert typist.type("a", after=1.1) == [Key("a")]


def test_a_name_half_typed_goes_when_someone_says_it_instead(typist):
    typist.type("An")
    typist.keys.want_words(False)
    assert typist.type("a\r") == []
    assert typist.type("y", after=1.1) == [Key("y")]
    typist.keys.want_words(True)
    assert typist.type("Ben\r") == ["Ben"]


def test_a_command_begun_with_a_slash_outlasts_the_question(typist):
    typist.type("/un")
    typist.keys.want_words(False)
    assert typist.type("do\r") == ["undo"]


def test_a_key_after_the_horn_counts_at_once_if_nobody_was_typing(typist):
    typist.keys.take_unfinished()
    typist.keys.want_words(False)
    assert typist.type("y", after=0.01) == [Key("y")]
