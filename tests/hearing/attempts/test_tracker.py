"""Recognising an attempt while it goes on."""

from types import SimpleNamespace

import numpy as np
import pytest

from host.hearing.attempts.tracker import AttemptTracker
from host.hearing.expectation import Expectation, RecognitionTask
from host.hearing.frames import Frame
from host.hearing.speakers.syllables import SyllableTracker
from host.hearing.utterance import Hypothesis, Word


def attempted(*, hurried):
    """Two words, a second apart. Gives the news, and how many frames each reading took."""
    read = []

    def recognise(samples, _):
        read.append(len(samples) // 512)
        return (Hypothesis((Word("word"),) * round(samples.sum() / 512 / 12)),)

    attempt = AttemptTracker(
        SimpleNamespace(recognise=recognise), Expectation(), 0, 3, (), SyllableTracker(lambda: None)
    )
    loud = [10 <= at < 22 or 50 <= at < 62 for at in range(94)]
    made = (Frame(at * 0.032, np.full(512, on), -60 + 40 * on, on) for at, on in enumerate(loud))
    return list(filter(None, (attempt.hear(each, hurried=hurried) for each in made))), read


def test_a_new_word_is_read_alone_first_and_the_verdict_does_not_depend_on_that():
    (news, read), (rushed, once) = attempted(hurried=False), attempted(hurried=True)
    told = [(sum(len(u.text.split()) for u in each.utterances), each.provisional) for each in news]
    assert told == [(1, False), (2, True), (2, False), (2, False)]
    assert (read, once, news[-1]) == ([24, 24, 68], [68], rushed[-1])


@pytest.mark.parametrize(
    ("log_probability", "seconds"), [(0.0, [4.6, 3.6]), (-2.0, [4.6, 3.6, 8.6])]
)
def test_a_list_with_an_unclear_word_is_recognised_again_as_a_whole(log_probability, seconds):
    read = []

    def recognise(samples, _):
        read.append(len(samples) * 0.032 / 512)
        return (Hypothesis((Word("word", 0.0, 0.0, log_probability),)),)

    expected, syllables = Expectation(task=RecognitionTask.TERMS), SyllableTracker(lambda: None)
    attempt = AttemptTracker(SimpleNamespace(recognise=recognise), expected, 0, 12, (), syllables)
    loud = [10 <= at < 270 and 10 <= at % 31 < 22 for at in range(376)]
    made = (Frame(at * 0.032, np.full(512, on), -60 + 40 * on, on) for at, on in enumerate(loud))
    *_, last = filter(None, (attempt.hear(each, hurried=True) for each in made))
    assert read == pytest.approx(seconds, abs=0.4)
    assert (last.over, len(last.utterances)) == (True, 1 if log_probability else 2)
