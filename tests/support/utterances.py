"""Spoken utterances, and their revisions."""

import math
import time
from dataclasses import replace

from host.hearing.recognisers.whisper.priors import PRIORS
from host.hearing.utterance import Hypothesis, Utterance, Word


def spoken(text, at=None, *, revises=False):
    start = time.monotonic() if at is None else at
    return replace(Utterance.of_text(text), start=start, end=start, typed=False, revises=revises)


def going_on(first, text):
    return replace(spoken(text, first.start, revises=True), end=first.end + 1e-6)


def decoded(probabilities):
    """As Whisper would give it, from each text's unbiased probability."""
    return Utterance(
        tuple(
            Hypothesis(tuple(map(Word, text.split())), share, math.log(share), PRIORS)
            for text, share in probabilities.items()
        )
    )
