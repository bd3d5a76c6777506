"""Attempts that are judged by their sound."""

import pytest

from host.hearing.utterance import Attempt
from host.referee import noises
from tests.support.attempts import outcome, typed


@pytest.mark.parametrize(
    ("judge", "attempt", "result"),
    [
        (noises.Claps(20), Attempt(knocks=20), "won"),
        (noises.Claps(20), Attempt(knocks=18), "ask"),
        (noises.Claps(20), Attempt(knocks=6), "lost"),
        (noises.Claps(20), Attempt(knocks=3), "lost"),
        (noises.Claps(20), Attempt(knocks=2), "ask"),
        (noises.Claps(20), Attempt(knocks=0), "ask"),
        (noises.Claps(3), typed("clap clap clap"), "won"),
        (noises.Claps(3), typed("clap clap"), "lost"),
        (noises.Note(7), Attempt(knocks=0, note=7.1), "won"),
        (noises.Note(7), Attempt(knocks=0, note=6.9), "ask"),
        (noises.Note(7), typed(""), "ask"),
        (noises.Silence(), Attempt(knocks=0), "lost"),
        (noises.Silence(), Attempt(knocks=0, over=True), "won"),
        (noises.Silence(), Attempt(knocks=0, speech=1, over=True), "ask"),
        (noises.Silence(), typed(""), "won"),
        (noises.Silence(), typed("ha"), "lost"),
    ],
)
def test_noises(judge, attempt, result):
    assert outcome(judge, attempt) == result
