"""Recognising an attempt while it goes on."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.hearing.attempts.tracker import AttemptTracker
from host.hearing.expectation import Expectation, RecognitionTask
from host.hearing.frames import Frame
from host.hearing.speakers.syllables import SyllableTracker
from host.hearing.utterance import Hypothesis, Word
from tests.support.sounds import hum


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


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(1, 25), st.sampled_from([-60, -32, -28, -20])), max_size=40),
    st.sampled_from([0.0, -2.0]),
)
def test_any_sound_is_recognised_in_pieces_that_exist_and_ends_in_a_verdict(runs, log_probability):
    def recognise(samples, _):
        assert len(samples) >= 3 * 512
        return (Hypothesis((Word("word", 0.3, 0.0, log_probability),)),)

    expected, syllables = Expectation(task=RecognitionTask.TERMS), SyllableTracker(lambda: None)
    attempt = AttemptTracker(SimpleNamespace(recognise=recognise), expected, 0, 9, (), syllables)
    levels = [level - abs(n - count / 2) for count, level in runs for n in range(count)]
    for at, level in enumerate([*levels, *[-60] * 330]):
        syllables.hear(frame := Frame(at * 0.032, hum(0.032), level, float(level > -50)))
        if (news := attempt.hear(frame)) and news.over:
            return
    pytest.fail("no verdict")
