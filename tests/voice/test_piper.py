"""The real Piper voice."""

import pytest

from host.cli.fetching import fetch
from host.voice import piper

pytestmark = pytest.mark.long


def test_a_long_sentence_sounds_the_same_in_pieces_as_whole():
    voice = piper.Piper(fetch("piper-ljspeech"), deterministic=True)
    sentence = "For three spaces, say the months backwards from December to June."
    in_pieces = voice.render(sentence, 1.0)
    assert len(in_pieces) > 2 * 256 * piper.CHUNK_FRAMES
    whole = piper.Piper(fetch("piper-ljspeech"), deterministic=True, chunk_frames=10_000)
    assert in_pieces == pytest.approx(whole.render(sentence, 1.0), abs=1e-4)
