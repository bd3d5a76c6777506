"""An answer inside or beside other talk, from made-up syllables and a scripted recogniser."""

from dataclasses import replace

import numpy as np
import pytest

from host.audio.samples import RATE
from host.hearing import frames
from host.hearing.answers import Answers
from host.hearing.endpointing import Endpointer
from host.hearing.frames import Frame
from tests.support.interpreter import interpreter_for
from tests.support.syllables import Heard, speakers, syllable, talk
from tests.support.utterances import decoded


class Kitchen:
    """Any short piece of its sound is the word, and any long one a sentence."""

    def __init__(self, syllables, known=None, word="yes", probability=0.9, tail=0.22):
        self._word, self.interpreter = {word: probability}, interpreter_for("yes-no")
        endpointer = Endpointer(self, lambda _: None)
        endpointer.expect(replace(self.interpreter.expectation, speakers=known or speakers("Ana")))
        answers, self.heard = Answers(self, endpointer, tracker := Heard(syllables)), []
        for start in np.arange(0, 12, frames.SECONDS):
            tracker.now = start + frames.SECONDS
            near = [each.level for each in syllables if -0.1 <= start - each.at <= tail]
            sound = np.ones(frames.SIZE, np.float32)
            said = answers.hear(Frame(start, sound, max(near, default=-60), float(bool(near))))
            self.heard += [said] if said else []

    def recognise(self, samples, _):
        return decoded(self._word if len(samples) < 1.2 * RATE else {"so we ate": 0.9}).hypotheses

    @property
    def answers(self):
        read = ((said, self.interpreter.read(said).meaning) for said in self.heard if said.final)
        return [(meaning.name, said.speaker) for said, meaning in read if meaning]


def over_talk(voice):
    return [*talk("stranger", 3, 4, -25), syllable(voice, 4.3), *talk("stranger", 4.7, 6, -25)]


@pytest.mark.parametrize(
    "syllables",
    [
        over_talk("Ana"),
        [*talk("Ben", 3, 6), syllable("Ana", 5.0)],
        [syllable("Ana", 3), *talk("Ben", 3.5, 6)],
        [*talk("Ben", 1, 25), syllable("Ana", 8.6)],
    ],
    ids=["over", "after", "before", "after talk that is too long to recognise"],
)
def test_the_asked_players_word_is_found_in_other_talk(syllables):
    assert Kitchen(syllables).answers == [("yes", "Ana")]


def test_an_answer_that_was_given_early_stands_when_someone_else_goes_on():
    heard = Kitchen([syllable("Ana", 3), *talk("Ben", 3.75, 3)]).heard
    assert [(s.text, s.final, s.revises, s.unchanged) for s in heard[:2]] == [
        ("yes", False, False, False),
        ("yes", True, True, True),
    ]


def test_a_clipped_word_is_not_given_before_it_is_known_whose_it_is():
    heard = Kitchen([syllable("Ben", 3)], tail=0.04).heard
    assert [(said.final, said.is_other) for said in heard] == [(False, True), (True, True)]


@pytest.mark.parametrize("then", [[], talk("Ben", 4.2, 4)])
def test_an_answer_between_silences_is_given_once(then):
    assert Kitchen([syllable("Ana", 3), *then]).answers == [("yes", "Ana")]


@pytest.mark.parametrize(
    ("syllables", "known"),
    [
        (over_talk("Ben"), speakers("Ana")),
        (over_talk("Ana"), speakers("Ana", known=("Ben", "Cleo"))),
        (over_talk("Ana"), speakers()),
        ([*talk("Ana", 3, 4, -28), syllable("Ana", 4.3), *talk("Ana", 4.7, 4, -28)], None),
    ],
    ids=["another's", "unknown", "no one asked", "stressed in their own sentence"],
)
def test_no_other_word_is_picked_out(syllables, known):
    assert Kitchen(syllables, known).answers == []


@pytest.mark.parametrize(("probability", "answers"), [(0.12, [("no", "Ana")]), (0.02, [])])
def test_the_asked_voice_makes_a_blurred_no_likelier(probability, answers):
    assert Kitchen(over_talk("Ana"), word="no", probability=probability).answers == answers


def test_nothing_is_learnt_from_a_word_with_other_talk_in_it():
    (said,) = (each for each in Kitchen(over_talk("Ana")).heard if each.text == "yes")
    assert said.voice is None
