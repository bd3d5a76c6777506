"""Queueing, holding and clearing what the host plays."""

import numpy as np
import pytest

from host.audio.playlist import Clip, Playlist


def test_the_playlist_waits_for_a_line_and_keeps_its_cues_when_cleared():
    playlist, reached = Playlist(1000), []
    playlist.add(line := Clip(None, line="Hello"))
    playlist.add(Clip.cue(lambda: reached.append("asked")))
    assert not playlist.pull(10).any()
    line.fill(np.full(100, 0.5, np.float32))
    assert playlist.pull(10).all()
    assert ([clip.line for clip in playlist.clear()], reached) == (["Hello"], [])
    assert not playlist.pull(20)[10:].any()
    assert reached == ["asked"]


@pytest.mark.parametrize(("sentence", "silent"), [("Hello", True), ("", False)])
def test_a_sentence_can_be_held_and_loses_nothing_but_the_hourglass_cannot(sentence, silent):
    playlist = Playlist(1000)
    playlist.add(Clip(np.full(100, 0.5, np.float32), sentence=sentence))
    playlist.pull(10)
    playlist.hold(0.7)
    assert playlist.pull(30)[10:].any() != silent
    playlist.hold(0)
    assert np.count_nonzero(playlist.pull(200)) == (89 if silent else 60)


def test_the_gap_before_a_sentence_can_be_made_longer_and_the_sentence_loses_nothing():
    playlist = Playlist(1000)
    for sentence in ("One.", "Two."):
        playlist.add(Clip(np.full(100, 0.5, np.float32), gap=0.2, sentence=sentence))
    assert not playlist.lengthen_gap(0.3), "a reply is never kept waiting"
    playlist.pull(50)
    assert not playlist.lengthen_gap(0.3), "nor is a sentence broken off"
    playlist.pull(200)
    assert playlist.lengthen_gap(0.3)
    assert not any(playlist.pull(10).any() for _ in range(30))
    assert playlist.pull(100).all()
    assert not playlist.lengthen_gap(0.3), "an answer may be coming"


def test_no_gap_is_made_before_the_hourglass():
    playlist = Playlist(1000)
    playlist.add(Clip(np.full(100, 0.5, np.float32), sentence="Go!"))
    playlist.add(Clip(np.full(100, 0.5, np.float32), gap=0.2))
    playlist.pull(150)
    assert not playlist.lengthen_gap(0.3)
