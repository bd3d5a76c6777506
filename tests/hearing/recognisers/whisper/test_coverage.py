"""What a transcript pays for speech that it leaves out."""

import numpy as np
import pytest

from host.audio.samples import silence
from host.hearing.expectation import Expectation, Urgency
from host.hearing.recognisers.whisper.coverage import Coverage
from host.hearing.utterance import Word
from tests.support.sounds import hum


def test_a_spelt_word_covers_all_of_its_letters():
    coverage = Coverage(hum(4), Expectation())
    assert coverage.at_the_edges((Word("C-L-A-R-K", 0.3, span=3.0),)) == 0
    assert coverage.at_the_edges((Word("Clark", 0.3),)) == pytest.approx(9.6)


@pytest.mark.parametrize(
    ("between", "urgency", "costs"),
    [
        (hum(3), Urgency.ATTEMPT, True),
        (silence(3), Urgency.ATTEMPT, False),
        (hum(3) / 4, Urgency.ATTEMPT, False),
        (hum(3), Urgency.ANSWER, False),
    ],
    ids=["words", "a pause", "talk behind", "no attempt"],
)
def test_only_loud_sound_between_two_words_of_an_attempt_costs(between, urgency, costs):
    coverage = Coverage(np.concatenate([hum(0.5), between, hum(0.5)]), Expectation(urgency=urgency))
    assert (coverage.before(3.5, (Word("dog"),)) > 0) == costs
