"""Hearing's own estimate of an answer, held against the interpreter's."""

import pytest

from host.games.four_pictures.answers.group import group_answers
from host.hearing.matching import best_match, expects_answer
from host.hearing.recognisers.whisper.priors import is_clear_answer
from host.language.interpreter import AnswerSet
from tests.support.interpreter import BOOK, interpreter_for, interpreter_of
from tests.support.utterances import decoded

PICTURES = ("owl", "bat", "fox", "sea lion")


def match(interpreter, probabilities):
    return best_match(decoded(probabilities).hypotheses, interpreter.expectation)


@pytest.mark.parametrize("group", ["yes-no", "offer", "wager", "ready", "partner", "bonus"])
def test_it_finds_an_answer_in_every_phrase_that_the_interpreter_does(group):
    interpreter = interpreter_for(group)
    expected = interpreter.expectation
    for said in expected.labels:
        heard = decoded({" ".join(said): 0.9})
        found, meaning = best_match(heard.hypotheses, expected), interpreter.read(heard).meaning
        assert (found and found.is_command) == (meaning and meaning.command), said


@pytest.mark.parametrize(
    ("probabilities", "is_clear"),
    [
        ({"Pass.": 0.55}, True),
        ({"Pass.": 0.45}, False),
        ({"Pass.": 0.3, "I pass.": 0.3}, True),
        ({"Pass.": 0.3, "Accept.": 0.3}, False),
        ({"Yes.": 0.65}, False),
        ({"Yes.": 0.75}, True),
        ({"Yeah, I'll pass.": 0.55}, True),
        ({"Give it to Ben.": 0.55}, True),
        ({"Accept, pass.": 0.9}, False),
        ({"Pass the salt.": 0.9}, False),
        ({"Um.": 0.9}, False),
        ({"Repeat.": 0.9}, False),
        ({}, False),
    ],
)
def test_what_the_fast_model_may_decide_alone(probabilities, is_clear):
    assert is_clear_answer(match(interpreter_for("offer"), probabilities)) == is_clear


@pytest.mark.parametrize(
    ("text", "is_whole"), [("We say the owl.", True), ("The owl.", False), ("Not.", None)]
)
def test_the_parts_of_a_compound_answer_add_up(text, is_whole):
    found = match(interpreter_of(group_answers(BOOK, PICTURES, 1), "group"), {text: 0.9})
    assert (found and found.is_whole) == is_whole


def test_where_only_commands_are_expected_no_answer_is():
    commands = interpreter_of(AnswerSet(), "attempt")
    assert not expects_answer(commands.expectation)
    assert expects_answer(interpreter_for("offer").expectation)
