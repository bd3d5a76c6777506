"""Whisper's notes are no words."""

import pytest

from host.hearing.recognisers.whisper.notes import without_notes
from host.hearing.utterance import Word


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("(inaudible)", []),
        ("[BLANK_AUDIO]", []),
        ("Cat, [unintelligible speech] dog.", [("Cat,", 0), ("dog.", 3)]),
        ("Unintelligible speech. Yes.", [("Yes.", 2)]),
        ("cow, inaudible, pig", [("cow,", 0), ("pig", 2)]),
        (">> No. (dog barks", [("No.", 1)]),
        ("*laughs* Pass.", [("Pass.", 1)]),
        (
            "C++, speech & 2 * 3",
            [("C++,", 0), ("speech", 1), ("&", 2), ("2", 3), ("*", 4), ("3", 5)],
        ),
    ],
)
def test_notes_go_and_the_words_keep_their_times(written, kept):
    words = tuple(Word(text, at) for at, text in enumerate(written.split()))
    assert [(word.text, word.start) for word in without_notes(words)] == kept
